"""`stream-norm pack`."""

from pathlib import Path

import click

from stream_norm.categories import CATEGORIES
from stream_norm.cli.options import comma_list
from stream_norm.packs.pack import BUILT, open_pack, shipped_packs

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group("pack")
def command() -> None:
    """List and build language packs."""


@command.command("list")
def list_packs() -> None:
    """Show the shipped packs."""
    for folder in shipped_packs().values():
        click.echo(_summary(folder))


@command.command()
@click.argument("folder", type=_FOLDER)
@click.option("--data", type=_FOLDER, help="Where the recipe's data is.  [default: FOLDER]")
@click.option("--disable-categories", callback=comma_list, help="Categories not to learn.")
def build(folder: Path, data: Path | None, disable_categories: list[str]) -> None:
    """Build FOLDER/pack from the recipe and word lists in FOLDER."""
    from stream_norm.training.build import build_pack

    for category in set(disable_categories).difference(CATEGORIES):
        raise click.BadParameter(f"no category {category!r}: choose from {', '.join(CATEGORIES)}")
    build_pack(folder, data or folder, disable_categories, lambda step: click.echo(step, err=True))
    click.echo(_summary(folder))


def _summary(folder: Path) -> str:
    pack = open_pack(folder)
    size = sum(path.stat().st_size for path in (folder / BUILT).iterdir())
    return f"{pack.id}  {len(pack.vocabulary.words):>9,} words  {size / 1e6:4.1f} MB  {folder}"
