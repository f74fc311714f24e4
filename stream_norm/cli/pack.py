"""`stream-norm pack`."""

from pathlib import Path

import click

from stream_norm.categories import CATEGORIES
from stream_norm.cli.character import character
from stream_norm.cli.options import EXISTING_FOLDER, comma_list
from stream_norm.cli.pack_folders import check_replaceable
from stream_norm.cli.signals import ending_cleanly
from stream_norm.packs.pack import BUILT, read_manifest, shipped_packs


@click.group("pack", commands=[character])
def command() -> None:
    """List and build language packs."""


@command.command("list")
def list_packs() -> None:
    """Show the shipped packs."""
    for folder in shipped_packs().values():
        click.echo(_summary(folder))


@command.command()
@click.argument("folder", type=EXISTING_FOLDER)
@click.option("--data", type=EXISTING_FOLDER, help="Where the recipe's data is.  [default: FOLDER]")
@click.option("--disable-categories", callback=comma_list, help="Categories not to learn.")
@ending_cleanly()
def build(folder: Path, data: Path | None, disable_categories: list[str]) -> None:
    """Build FOLDER/pack from the recipe and word lists in FOLDER."""
    from stream_norm.training.build import build_pack
    from stream_norm.training.burmese import build_burmese
    from stream_norm.training.oversights import oversights
    from stream_norm.training.recipe import read_config, read_recipe

    for category in set(disable_categories).difference(CATEGORIES):
        raise click.BadParameter(f"no category {category!r}: choose from {', '.join(CATEGORIES)}")

    def report(step: str) -> None:
        click.echo(step, err=True)

    check_replaceable(folder)
    if read_config(folder).get("kind") == "burmese":
        build_burmese(folder, data or folder, report)
    else:
        pack = build_pack(folder, data or folder, disable_categories, report)
        for warning in oversights(read_recipe(folder), pack):
            report(f"Warning: {warning}")
    click.echo(_summary(folder))


def _summary(folder: Path) -> str:
    size = sum(path.stat().st_size for path in (folder / BUILT).iterdir())
    return f"{read_manifest(folder / BUILT)['id']}  {size / 1e6:4.1f} MB  {folder}"
