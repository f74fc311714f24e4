"""`stream-norm phrase-table`: teach a Moses phrase table noisy spellings."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO

import click
from xopen import xopen

from stream_norm.cli.options import EXISTING_FILE, pack_option, primary_subtag
from stream_norm.cli.pack_folders import pack_for
from stream_norm.cli.signals import ending_cleanly
from stream_norm.errors import StreamNormError
from stream_norm.packs.entries import read_entries
from stream_norm.packs.pack import shipped_packs
from stream_norm.posts.files.output import open_output
from stream_norm.text.case import DEFAULT_SCRIPT
from stream_norm.training.phrase_table import LONGEST_LINE, MOST_VARIANTS, Augmenter, noisy_forms

_PATH = click.Path(dir_okay=False, allow_dash=True)


@click.command()
@click.argument("table", type=_PATH)
@click.option(
    "-o",
    "--output",
    type=_PATH,
    default="-",
    help="The table to write. Its name sets the compression.  [default: standard output]",
)
@click.option("--lang", required=True, help="The language of the source phrases.")
@click.option(
    "--lexicon",
    "lexicons",
    multiple=True,
    type=EXISTING_FILE,
    help="More `noisy -> standard` pairs, such as mined ones. May be repeated.",
)
@pack_option
@click.option(
    "--max-variants",
    type=click.IntRange(0),
    default=MOST_VARIANTS,
    show_default=True,
    help="The most variants of a phrase in which only a part is respelled.",
)
@click.option(
    "--encoding", default="utf-8", show_default=True, help="The encoding of TABLE and the output."
)
@ending_cleanly()
def command(
    table: str,
    output: str,
    lang: str,
    lexicons: tuple[Path, ...],
    pack: Path | None,
    max_variants: int,
    encoding: str,
) -> None:
    """Add noisy source variants to a Moses phrase table.

    TABLE is plain or compressed; `-` is standard input. Every line is kept, and a variant has the
    target and all the scores of its line.
    """
    lang = primary_subtag(lang)
    try:
        "".encode(encoding)
    except LookupError:
        raise StreamNormError(f"there is no text encoding named {encoding!r}") from None
    # A lexicon alone serves a language that has no pack.
    has_pack = pack or not lexicons or lang in shipped_packs()
    opened = pack_for(lang, pack) if has_pack else None
    script = opened.script if opened else DEFAULT_SCRIPT
    entries = [e for path in lexicons for e in read_entries(path) if e.language in (None, lang)]
    forms = {
        standard: [word for word in noisy if _can_encode(word, encoding)]
        for standard, noisy in noisy_forms(opened, entries, script).items()
    }
    augment = Augmenter(forms, script, max_variants)
    name = "standard input" if table == "-" else table
    with ExitStack() as stack:
        raw = sys.stdin.buffer if table == "-" else stack.enter_context(open(table, "rb"))
        out = stack.enter_context(open_output(output, raw))
        encode = codecs.getincrementalencoder(encoding)().encode
        try:
            for line in augment(_lines(raw, encoding)):
                out.write(encode(line))
            if not augment.read:
                raise StreamNormError("it holds no phrase")
        except StreamNormError as error:
            raise StreamNormError(f"{name}: {error}") from None
    click.echo(f"{augment.read:,} entries kept, {augment.added:,} added", err=True)


def _lines(raw: IO[bytes], encoding: str) -> Iterator[str]:
    reading = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    try:
        with io.TextIOWrapper(xopen(raw, "rb", threads=0), reading) as file:
            yield from iter(lambda: file.readline(LONGEST_LINE + 1), "")
    except UnicodeError:
        raise StreamNormError(f"it is not {encoding}: set --encoding, such as latin-1") from None
    except Exception as error:  # each decompressor has errors of its own
        raise StreamNormError(f"it cannot be read: {error}") from error


def _can_encode(word: str, encoding: str) -> bool:
    """In either case, since a variant takes the capitals of its phrase."""
    try:
        (word + word.upper()).encode(encoding)
    except UnicodeEncodeError:
        return False
    return True
