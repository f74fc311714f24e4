"""Options that several commands share."""

from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from stream_norm.normalizer import MIN_CONFIDENCE, Normalizer, primary

Command = Callable[..., Any]


def setting(flag: str, *names: str, **details: Any) -> Callable[[Command], Command]:
    """Define a setting once, as `--some-name` and as `STREAM_NORM_SOME_NAME`."""
    variable = "STREAM_NORM_" + flag.partition("/")[0].lstrip("-").replace("-", "_").upper()
    details.setdefault("show_default", True)
    return click.option(flag, *names, envvar=variable, show_envvar=True, **details)


def comma_list(_ctx: click.Context, _param: click.Parameter, value: str | None) -> list[str]:
    """An option callback that reads `a,b` as a list."""
    return [item.strip() for item in (value or "").split(",") if item.strip()]


EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
# For the commands that use one pack, and no normalizer.
pack_option = click.option(
    "--pack", type=EXISTING_FOLDER, help="Your own pack's folder.  [default: the shipped pack]"
)
_NORMALIZER_SETTINGS: dict[str, tuple[str, dict[str, Any]]] = {
    "languages": (
        "--languages",
        {
            "callback": comma_list,
            "help": "Languages to normalize, comma-separated.  [default: all]",
        },
    ),
    "lexicons": (
        "--lexicon",
        {
            "multiple": True,
            "type": EXISTING_FILE,
            "help": "A domain lexicon file. May be repeated.",
        },
    ),
    "packs": (
        "--pack",
        {
            "multiple": True,
            "type": EXISTING_FOLDER,
            "help": "Your own pack's folder. May be repeated.",
        },
    ),
    "style": (
        "--style",
        {
            "type": click.Choice(["standard", "expanded"]),
            "default": "standard",
            "help": "`expanded` spells out lol, omg and idk, and keeps gonna.",
        },
    ),
    "restore_case": (
        "--restore-case",
        {"is_flag": True, "help": "Also correct capitals, in packs that have learned to."},
    ),
    "min_confidence": (
        "--min-confidence",
        {
            "type": click.FloatRange(0, 1),
            "default": MIN_CONFIDENCE,
            "help": "Make no edit below this.",
        },
    ),
    "thorough": (
        "--thorough",
        {"is_flag": True, "help": "Ask the slow character model about new words too."},
    ),
    "disable_analyzers": (
        "--disable-analyzers",
        {"callback": comma_list, "help": "Analyzers to switch off, comma-separated."},
    ),
    "disable_categories": (
        "--disable-categories",
        {"callback": comma_list, "help": "Categories of edit to switch off, comma-separated."},
    ),
}


def warn_of_no_pack(lang: str | None, make_normalizer: Callable[..., Normalizer]) -> None:
    """A mistyped `--lang` would otherwise pass for posts that needed no change."""
    if lang and (code := primary_subtag(lang)) != "und":
        languages = make_normalizer(lexicons=(), prepare=False).languages
        if code not in languages:
            click.echo(
                f"Warning: no pack for {lang!r}, so only encodings are repaired. "
                f"--lang takes {', '.join(languages)}",
                err=True,
            )


def primary_subtag(tag: str) -> str:
    return primary(tag.strip())


def normalizer_options(command: Command) -> Command:
    """Add the normalizer's settings. The command receives them as `make_normalizer`.

    That is a picklable function of no arguments, so each process can build its own.
    """

    @wraps(command)
    def with_normalizer(**options: Any) -> Any:
        chosen = {name: options.pop(name) for name in _NORMALIZER_SETTINGS}
        return command(make_normalizer=partial(Normalizer, **chosen), **options)

    decorated: Command = with_normalizer
    for name, (flag, details) in reversed(_NORMALIZER_SETTINGS.items()):
        decorated = setting(flag, name, **details)(decorated)
    return decorated
