"""The `stream-norm` command. Subcommands are imported on use, to keep start-up short."""

from importlib import import_module
from typing import Any

import click

from stream_norm.errors import StreamNormError

# Each is the module of that name in this package, with a `command`.
COMMANDS = (
    "demo",
    "text",
    "file",
    "worker",
    "send",
    "tail",
    "replay",
    "serve",
    "lexicon",
    "pack",
    "eval",
    "mine",
    "train",
    "phrase-table",
)
_TRAINING_MODULES = {"gensim", "matplotlib", "scipy", "sklearn", "spylls", "wordfreq"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"stream_norm.cli.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except StreamNormError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(cause) from error
        except ModuleNotFoundError as error:
            if (error.name or "").partition(".")[0] not in _TRAINING_MODULES:
                raise
            raise click.ClickException(
                f'this command needs {error.name}: install the extra, pip install ".[train]"'
            ) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="stream-norm")
def main() -> None:
    """Normalize social-media posts: "thx, u r gr8" becomes "thanks, you are great"."""
