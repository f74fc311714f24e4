"""`stream-norm pack character`."""

from pathlib import Path

import click

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("folder", type=_FOLDER)
@click.option("--data", type=_FOLDER, help="Where the recipe's data is.  [default: FOLDER]")
def character(folder: Path, data: Path | None) -> None:
    """Train FOLDER/character.npz, which the next `pack build` puts into the pack."""
    from stream_norm.training.character.build import train_character

    path = train_character(folder, data or folder, report=lambda step: click.echo(step, err=True))
    click.echo(f"{path}  {path.stat().st_size / 1e3:.0f} kB")
