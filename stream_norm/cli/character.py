"""`stream-norm pack character`."""

from pathlib import Path

import click

from stream_norm.cli.options import EXISTING_FOLDER


@click.command()
@click.argument("folder", type=EXISTING_FOLDER)
@click.option("--data", type=EXISTING_FOLDER, help="Where the recipe's data is.  [default: FOLDER]")
def character(folder: Path, data: Path | None) -> None:
    """Train FOLDER/character.npz, which the next `pack build` puts into the pack."""
    from stream_norm.training.character.build import train_character

    path = train_character(folder, data or folder, report=lambda step: click.echo(step, err=True))
    click.echo(f"{path}  {path.stat().st_size / 1e3:.0f} kB")
