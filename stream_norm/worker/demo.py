"""The real worker on the embedded broker, with a feed in front and a reader behind."""

import asyncio
from collections import deque
from collections.abc import AsyncIterable, AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

from aiokafka import AIOKafkaConsumer

from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.posts.parts import by_size
from stream_norm.worker.app import Worker
from stream_norm.worker.batch import Batch
from stream_norm.worker.connection import Connection
from stream_norm.worker.embedded import EmbeddedBroker
from stream_norm.worker.reading import follow, open_topic
from stream_norm.worker.relay import Observer
from stream_norm.worker.sending import publish
from stream_norm.worker.settings import WorkerSettings
from stream_norm.worker.writer import Message, Writer

# The broker keeps 5 MiB a partition. Records are sent only while fewer bytes than this have not
# come out, which leaves room for events 80 times their size.
_WINDOW_BYTES = 64 * 1024


class Demo:
    """`observer` is given each acknowledged batch, and `show` the events read from the output."""

    def __init__(
        self,
        settings: WorkerSettings,
        normalizer: Normalizer,
        observer: Observer,
        show: Callable[[list[bytes]], None],
    ) -> None:
        self.settings = settings
        self.worker = Worker(settings, normalizer, self._acknowledged)
        self.sent = 0
        self._observer = observer
        self._show = show
        self._written = self._read = self._settled = 0
        # The records handled so far and the events written by then, for batches not yet read back.
        self._marks: deque[tuple[int, int]] = deque()
        self._progress = asyncio.Event()

    async def run(self, feed: AsyncIterable[list[bytes]], *, once: bool) -> None:
        """Run until the worker is stopped or, with `once`, until the feed has all come out."""
        settings = self.settings
        wait_ms = int(1000 * settings.fetch_wait_seconds)
        async with open_topic(
            settings.connection, settings.output_topic, fetch_max_wait_ms=wait_ms
        ) as consumer:
            working = asyncio.create_task(self.worker.run())
            tasks = [asyncio.create_task(j) for j in (self._feed(feed, once), self._tail(consumer))]
            finished, _ = await asyncio.wait([working, *tasks], return_when="FIRST_COMPLETED")
            for task in tasks:
                task.cancel()
            self.worker.stop()
            await working
        for task in finished:
            task.result()

    async def _feed(self, feed: AsyncIterable[list[bytes]], once: bool) -> None:
        while self.worker.health.problems():
            await asyncio.sleep(0.01)
        unsettled: deque[tuple[int, int]] = deque()
        async with AsyncExitStack() as stack:
            writer = Writer(self.settings.connection)
            stack.push_async_callback(writer.close)
            async for values in feed:
                for part, size in by_size(values, _WINDOW_BYTES // 4, len):
                    while unsettled and sum(n for _, n in unsettled) + size > _WINDOW_BYTES:
                        await self._settle(unsettled.popleft()[0])
                    topic = self.settings.input_topic
                    await publish(writer, [Message(topic, None, v, None, (), 0) for v in part])
                    self.sent += len(part)
                    unsettled.append((self.sent, size))
        await (self._settle(self.sent) if once else asyncio.Event().wait())

    async def _settle(self, records: int) -> None:
        while self._settled < records:
            self._progress.clear()
            await self._progress.wait()

    async def _tail(self, consumer: AIOKafkaConsumer) -> None:
        async for records in follow(consumer):
            if records[0].offset != self._read:
                raise StreamNormError("the embedded broker dropped events: too much came at once")
            self._read += len(records)
            self._show([record.value for record in records if record.value is not None])
            self._advance()

    def _acknowledged(self, batches: list[Batch]) -> None:
        [batch] = batches
        self._written += sum(m.topic == self.settings.output_topic for m in batch.messages)
        self._marks.append((batch.end, self._written))
        self._observer(batches)
        self._advance()

    def _advance(self) -> None:
        while self._marks and self._marks[0][1] <= self._read:
            self._settled = self._marks.popleft()[0]
            self._progress.set()


@asynccontextmanager
async def embedded(settings: WorkerSettings) -> AsyncIterator[WorkerSettings]:
    """Start a broker that has the worker's topics, and give the settings that reach it."""
    topics = (
        settings.input_topic,
        settings.output_topic,
        settings.dead_letter_topic,
        settings.lexicon_topic,
    )
    with EmbeddedBroker() as broker:
        for topic in topics:
            broker.create_topic(topic, 1)
        yield replace(settings, connection=Connection(broker.address))
