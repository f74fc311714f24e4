"""What the demo prints: each post before and after, and the figures so far."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING

import click
import numpy as np

from stream_norm.cli.event_text import before_and_after
from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.posts.errors import RecordError
from stream_norm.posts.files.lines import Row
from stream_norm.worker.batch import Batch
from stream_norm.worker.demo import Demo, embedded
from stream_norm.worker.endpoints import serve
from stream_norm.worker.metrics import latencies
from stream_norm.worker.processes import stop_on_signals
from stream_norm.worker.sending import chunks
from stream_norm.worker.settings import WorkerSettings

if TYPE_CHECKING:
    from stream_norm.web.feed import LiveFeed

_REPORT_SECONDS = 3


class Display:
    """`faults` counts the lines that could not be sent and the dead letters."""

    def __init__(self, name: str, quiet: bool, live: "LiveFeed | None") -> None:
        self.faults = 0
        self._name = name
        self._quiet = quiet
        self._live = live
        self._colour = sys.stdout.isatty()
        self._totals: Counter[str] = Counter()
        self._milliseconds: Counter[int] = Counter()
        self._first = self._last = 0.0

    async def run(
        self,
        settings: WorkerSettings,
        port: int | None,
        normalizer: Normalizer,
        rows: Iterator[Row],
        once: bool,
    ) -> None:
        async with AsyncExitStack() as stack:
            settings = await stack.enter_async_context(embedded(settings))
            demo = Demo(settings, normalizer, self._count, self._show)
            stop_on_signals(demo.worker.stop)

            async def listen(port: int) -> str:
                endpoints = serve(settings.http_host, port, demo.worker.status)
                return await stack.enter_async_context(endpoints)

            try:
                url = await listen(settings.http_port if port is None else port)
            except StreamNormError:
                if port is not None:
                    raise
                url = await listen(0)
            if not once:
                click.echo(f"Metrics: {url}/metrics")
                click.echo(f"Broker:  {settings.connection.brokers} (for `send` and `tail`)")
                click.echo("Press Ctrl-C to stop.\n")
            stack.callback(asyncio.create_task(self._report_often()).cancel)
            await demo.run(self._feed(rows), once=once)
        self._report()

    async def _feed(self, rows: Iterator[Row]) -> AsyncIterator[list[bytes]]:
        async for chunk in chunks(rows):
            self._first = self._first or time.monotonic()
            for line, value in chunk:
                if isinstance(value, RecordError):
                    self._fault(f"{self._name}, line {line}: {value}")
            yield [value for _, value in chunk if isinstance(value, bytes)]

    def _count(self, batches: list[Batch]) -> None:
        self._last = time.monotonic()
        self._milliseconds.update(np.ceil(1000 * latencies(batches)).astype(int).tolist())
        for batch in batches:
            posts = [outcome.post for outcome in batch.outcomes if outcome.post]
            if self._live:
                self._live.add(posts, latencies([batch]).tolist())
            self._totals.update(
                posts=len(posts),
                edits=sum(len(post.edits) for post in posts),
                words=sum(post.words for post in posts),
                oov=sum(post.oov for post in posts),
                dead=len(batch.failures),
            )
            for failure in batch.failures:
                self._fault(f"dead letter: record {failure.record.offset + 1}: {failure.summary}")

    def _show(self, events: list[bytes]) -> None:
        if events and not self._quiet:
            click.echo("\n".join(before_and_after(event, self._colour) for event in events))

    def _fault(self, message: str) -> None:
        self.faults += 1
        click.echo(message, err=True)

    async def _report_often(self) -> None:
        reported = 0.0
        while True:
            await asyncio.sleep(_REPORT_SECONDS)
            if self._last > reported:
                reported = self._last
                self._report()

    def _report(self) -> None:
        totals = self._totals
        figures = [f"{totals['posts']:,} post{'' if totals['posts'] == 1 else 's'}"]
        if totals["posts"]:
            figures += [
                f"{totals['posts'] / (self._last - self._first):,.0f} posts a second",
                f"latency p50 {self._percentile(0.5):,} ms, p99 {self._percentile(0.99):,} ms",
                f"OOV rate {totals['oov'] / max(totals['words'], 1):.1%}",
                f"{totals['edits']:,} edits",
            ]
        if totals["dead"]:
            figures.append(f"{totals['dead']:,} dead letter{'' if totals['dead'] == 1 else 's'}")
        click.secho(f"--- {' | '.join(figures)}", fg="cyan")

    def _percentile(self, share: float) -> int:
        values, counts = zip(*sorted(self._milliseconds.items()), strict=True)
        return int(np.quantile(values, share, weights=counts, method="inverted_cdf"))
