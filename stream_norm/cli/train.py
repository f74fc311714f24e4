"""`stream-norm train`: a pack of your own, from your posts."""

from pathlib import Path

import click

from stream_norm.cli.options import EXISTING_FILE
from stream_norm.cli.pack_folders import check_replaceable, shipped_folder
from stream_norm.cli.raw_posts import (
    RawPosts,
    progress,
    raw_post_options,
    threads_option,
)
from stream_norm.cli.signals import ending_cleanly
from stream_norm.errors import StreamNormError
from stream_norm.packs.pack import BUILT
from stream_norm.training.gold import read_gold


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The folder for the pack, which --pack then takes.",
)
@click.option("--overwrite", is_flag=True, help="Replace an earlier result in that folder.")
@click.option(
    "--gold",
    multiple=True,
    type=EXISTING_FILE,
    help="Labelled posts: `raw<TAB>gold` lines, with a blank line after a post. May be repeated.",
)
@threads_option
@raw_post_options
@ending_cleanly()
def command(
    output: Path,
    overwrite: bool,
    gold: tuple[Path, ...],
    source: RawPosts,
    threads: int,
) -> None:
    """Train a pack of your own on your posts.

    POSTS are files of unlabelled posts, as `stream-norm file` reads them. Training starts from
    the language's shipped pack, and needs no dictionary or other data.
    """
    from stream_norm.training.mining.review import check_unwritten, write_findings
    from stream_norm.training.own_pack.train import train_own_pack

    base = shipped_folder(source.language)
    if output.resolve() == base.resolve():
        raise StreamNormError(f"{output} holds the shipped pack: choose another --output")
    check_replaceable(output)
    if not overwrite:
        if (built := output / BUILT).exists():
            raise StreamNormError(f"{built} exists: choose another --output, or add --overwrite")
        check_unwritten(output)
    labelled = [post for path in gold for post in read_gold(path)]

    posts = source.texts()
    own = train_own_pack(base, posts, labelled, output, threads, progress)
    click.echo(f"To review: {write_findings(output, own.findings, own.pack, new_only=True)}")
    click.echo(f"Pack {own.pack.id}, from {own.posts:,} posts. Use it with --pack {output}")
