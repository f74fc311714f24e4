"""`stream-norm demo`: the worker on an embedded broker, with nothing to install."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from importlib.resources import as_file, files
from itertools import cycle
from typing import TYPE_CHECKING

import click

from stream_norm.cli import kafka_options as kafka
from stream_norm.cli.options import normalizer_options, setting
from stream_norm.cli.record_options import record_options
from stream_norm.normalizer import Normalizer
from stream_norm.posts.files.lines import Row
from stream_norm.posts.options import RecordOptions
from stream_norm.worker.logs import configure_logs
from stream_norm.worker.sending import open_feed, paced
from stream_norm.worker.settings import WorkerSettings

if TYPE_CHECKING:
    from stream_norm.web.feed import LiveFeed

_SAMPLE_RATE = 3


@click.command()
@click.option(
    "--input",
    "source",
    metavar="FILE",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Your own posts: one a line, or anything else that `stream-norm file` reads.",
)
@click.option("--once", is_flag=True, help="Exit when every post has come out.")
@click.option("-q", "--quiet", is_flag=True, help="Print the figures, but not the posts.")
@click.option(
    "--rate",
    type=kafka.Number(0, min_open=True),
    help=f"Posts a second.  [default: {_SAMPLE_RATE} for the endless samples, else no limit]",
)
@kafka.http_host
@setting(
    "--http-port",
    type=click.IntRange(0, 65535),
    help=f"Their port.  [default: {WorkerSettings.http_port}, or else any free one]",
)
@record_options
@normalizer_options
def command(
    source: str | None,
    once: bool,
    quiet: bool,
    rate: float | None,
    http_host: str,
    http_port: int | None,
    record_options: RecordOptions,
    make_normalizer: Callable[[], Normalizer],
) -> None:
    """Stream posts through the real worker and an embedded broker, until Ctrl-C."""
    from stream_norm.cli.demo_display import Display

    configure_logs("error", "text")
    # The embedded broker answers a fetch that found nothing only when its wait is over.
    wait = 0.005 if once else 0.02
    settings = WorkerSettings(records=record_options, http_host=http_host, fetch_wait_seconds=wait)
    with ExitStack() as stack:
        samples = files("stream_norm.resources") / "samples.txt"
        path = source or stack.enter_context(as_file(samples))
        file = stack.enter_context(open_feed(path, record_options))
        rows: Iterator[Row] = file.rows
        if not source and not once:
            rows, rate = cycle(rows), rate or _SAMPLE_RATE
        display = Display(file.name, quiet, None if once else _show_page(make_normalizer()))
        asyncio.run(display.run(settings, http_port, make_normalizer(), paced(rows, rate), once))
    if display.faults:
        raise SystemExit(1)


def _show_page(normalizer: Normalizer) -> "LiveFeed":
    from stream_norm.web.feed import LiveFeed
    from stream_norm.web.server import serve_in_background

    live = LiveFeed()
    click.echo(f"Page:    {serve_in_background(normalizer, live)}")
    return live
