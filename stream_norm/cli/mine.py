"""`stream-norm mine`: find noisy words and new names in unlabelled posts."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from stream_norm.cli.options import pack_option
from stream_norm.cli.pack_folders import pack_for
from stream_norm.cli.raw_posts import (
    RawPosts,
    progress,
    raw_post_options,
    threads_option,
)
from stream_norm.cli.signals import ending_cleanly
from stream_norm.errors import StreamNormError
from stream_norm.training.corpus import HELD_OUT, part_of
from stream_norm.training.mined_pairs import write_mined

_FILE = click.Path(dir_okay=False, path_type=Path)
_FEW_POSTS = 100_000


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="mined",
    show_default=True,
    help="The folder for pairs.txt and new-names.txt.",
)
@click.option("--overwrite", is_flag=True, help="Replace those files if they are there.")
@pack_option
@click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    default=0.4,
    show_default=True,
    help="Write no pair below this.",
)
@click.option("--new-only", is_flag=True, help="Leave out the pairs that the pack makes already.")
@click.option(
    "--vectors",
    type=_FILE,
    help="A binary word2vec file: read if it is there, else written, for the next run.",
)
@threads_option
@click.option("--candidates", type=_FILE, help="Also write a mined.tsv, for building a pack.")
@click.option("--hold-out", is_flag=True, help="Skip the twentieth of the posts that packs skip.")
@raw_post_options
@ending_cleanly()
def command(
    output: Path,
    overwrite: bool,
    source: RawPosts,
    pack: Path | None,
    min_score: float,
    new_only: bool,
    vectors: Path | None,
    threads: int,
    candidates: Path | None,
    hold_out: bool,
) -> None:
    """Find noisy words and new names in unlabelled posts.

    POSTS are files as `stream-norm file` reads them; `-` is standard input. The results are
    domain lexicons to review, and then to load with --lexicon.
    """
    from stream_norm.training.mining.embeddings import stored_vectors, train_vectors
    from stream_norm.training.mining.miner import mine
    from stream_norm.training.mining.posts import write_corpus
    from stream_norm.training.mining.review import check_unwritten, write_findings

    opened = pack_for(source.language, pack)
    if not overwrite:
        check_unwritten(output)
    for path in filter(None, (vectors, candidates)):
        if path.resolve() in {Path(name).resolve() for name in source.files}:
            raise StreamNormError(f"{path} is also an input: write to another file")
        path.parent.mkdir(parents=True, exist_ok=True)
    output.mkdir(parents=True, exist_ok=True)

    posts = source.texts()
    if hold_out:
        posts = (post for post in posts if part_of(post) not in HELD_OUT)
    with TemporaryDirectory(prefix="stream-norm-") as scratch:
        corpus = write_corpus(posts, opened.script, Path(scratch), progress)
        if vectors:
            trained = stored_vectors(vectors, corpus, threads, progress)
        else:
            trained = train_vectors(corpus, threads, progress)
        findings = mine(corpus, trained, opened, progress, min_score)
    if candidates:
        write_mined(candidates, findings.candidates)
    click.echo(f"{corpus.posts:,} posts: {write_findings(output, findings, opened, new_only)}")
    if corpus.posts < _FEW_POSTS:
        progress(f"With fewer than {_FEW_POSTS:,} posts, expect few pairs and review them closely.")
