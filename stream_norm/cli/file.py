"""`stream-norm file`: normalize a file of posts."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import IO

import click

from stream_norm.cli.options import normalizer_options, warn_of_no_pack
from stream_norm.cli.record_options import record_options
from stream_norm.cli.signals import ending_cleanly
from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.posts.files.conversion import Conversion
from stream_norm.posts.files.formats import output_format
from stream_norm.posts.files.lines import FORMATS, split_name
from stream_norm.posts.files.output import file_status, open_output
from stream_norm.posts.files.reading import open_records
from stream_norm.posts.options import RecordOptions

_DRAW_SECONDS = 0.2
_PATH = click.Path(dir_okay=False, allow_dash=True)
_FORMAT = click.Choice(FORMATS, case_sensitive=False)


@click.command()
@click.argument("source", metavar="IN", type=_PATH)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=_PATH,
    default="-",
    help="The file to write. Its name sets the format and compression.  [default: standard output]",
)
@click.option("--lang", help="The language of every post.  [default: the record's, or detected]")
@click.option("--format", "read_as", type=_FORMAT, help="The format of IN.  [default: by its name]")
@click.option("--to", type=_FORMAT, help="The format to write.  [default: by OUT's name, or jsonl]")
@click.option("--encoding", default="utf-8", show_default=True, help="The encoding of IN.")
@click.option(
    "--processes",
    type=click.IntRange(1, 256),
    default=1,
    show_default=True,
    help="Processes to normalize in. The output keeps its order.",
)
@record_options
@normalizer_options
def command(
    source: str,
    output: str,
    lang: str | None,
    read_as: str | None,
    to: str | None,
    encoding: str,
    processes: int,
    record_options: RecordOptions,
    make_normalizer: Callable[[], Normalizer],
) -> None:
    """Normalize a file of posts.

    IN is JSON Lines, JSON, CSV, TSV or text with a post a line, plain or compressed; `-` is
    standard input. A bad record is reported with its line, the rest go on, and the exit status
    is 1.
    """
    warn_of_no_pack(lang, make_normalizer)
    to = to or split_name(output)[0] or "jsonl"
    counts: Counter[str] = Counter()
    with (
        ending_cleanly(),
        open_records(source, record_options, read_as, encoding, keep_blank=to == "text") as file,
        open_output(output, file.raw) as out,
        _progress(file.raw, shown=sys.stderr.isatty() and not out.isatty()) as show,
    ):
        if file.header and file.header.line > 1:
            print(f"{file.name}: the header is on line {file.header.line}", file=sys.stderr)
        form = output_format(to, file.header, record_options)
        # From text to text, line n stays line n.
        placeholder = b"\n" if file.format == to == "text" else b""
        conversion = Conversion(make_normalizer, record_options, lang, form, placeholder)
        out.write(form.start)
        between = b""
        with closing(conversion.run(file.rows, processes)) as chunks:
            for chunk in chunks:
                if chunk.output:
                    out.write(between + chunk.output)
                    between = form.between
                for fault in chunk.faults:
                    print(f"{file.name}, {fault}", file=sys.stderr)
                counts.update(chunk.counts, bad=len(chunk.faults))
                show(counts["post"])
        out.write(form.end)
        if counts["bad"] and counts["bad"] == counts.total():
            raise StreamNormError(f"{file.name}: no record could be read")
    click.echo(_summary(counts, form.holds_deletions), err=True)
    if counts["bad"]:
        sys.exit(1)


@contextmanager
def _progress(raw: IO[bytes], shown: bool) -> Iterator[Callable[[int], None]]:
    if not shown:
        yield lambda posts: None
        return
    from rich.console import Console
    from rich.progress import Progress

    size = status.st_size if (status := file_status(raw)) else None
    # With no thread to draw the bar, it is safe to fork.
    bar = Progress(
        console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    )
    task = bar.add_task("0 posts", total=size)
    due = 0.0

    def show(posts: int) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + _DRAW_SECONDS
            done = raw.tell() if size else 0
            bar.update(task, description=f"{posts:,} posts", completed=done, refresh=True)

    with bar:
        yield show


def _summary(counts: Counter[str], holds_deletions: bool) -> str:
    fates = {
        "post": ("post", "normalized"),
        "deletion": ("deletion notice", "passed on" if holds_deletions else "left out"),
        "skipped": ("non-post", "skipped"),
        "bad": ("bad record", "left out"),
    }
    return ", ".join(
        f"{counts[kind]:,} {noun}{'' if counts[kind] == 1 else 's'} {fate}"
        for kind, (noun, fate) in fates.items()
        if counts[kind] or kind == "post"
    )
