"""Keep a worker's normalizer in step with the lexicon topic."""

import asyncio
import logging
import time
from contextlib import suppress

from aiokafka import AIOKafkaClient, AIOKafkaConsumer
from aiokafka.protocol.metadata import MetadataRequest
from mode import Service

from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.packs.entries import Entry
from stream_norm.worker.connection import describe
from stream_norm.worker.lexicon import Lexicon, ensure_lexicon_topic
from stream_norm.worker.metrics import Metrics
from stream_norm.worker.reading import open_topic
from stream_norm.worker.settings import WorkerSettings

# A change empties the normalizer's caches, so the next one waits this long and gathers others.
_PAUSE_SECONDS = 0.5
# How often to ask whether the topic has come or gone.
_LOOK_SECONDS = 0.5
_FETCH_BYTES = 8 * 1024 * 1024

log = logging.getLogger(__name__)


class LexiconService(Service):
    """Has read the whole topic by the time that it has started, and then follows it.

    It shares the event loop with the agent, so the lexicon never changes in the middle of a post.
    """

    logger = logging.getLogger("faust.lexicon")

    def __init__(self, settings: WorkerSettings, normalizer: Normalizer, metrics: Metrics) -> None:
        super().__init__()
        self._settings = settings
        self._topic = settings.lexicon_topic
        self._normalizer = normalizer
        self._applied: dict[bytes, Entry] = {}
        self._settled: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._updates = metrics.counter("lexicon_updates", "Times that the lexicon changed.")
        self._bad = metrics.counter("lexicon_bad_entries", "Lexicon records that were skipped.")
        size = metrics.gauge("lexicon_entries", "Entries in use from the lexicon topic.")
        size.set_function(lambda: len(self._applied))
        version = metrics.gauge("lexicon_version", "The events' `lexicon`, as a number.")
        version.set_function(lambda: int(normalizer.lexicon_version or "0", 16))
        self._connected = metrics.gauge("lexicon_connected", "1 while that topic is followed.")

    async def on_start(self) -> None:
        if self._settings.create_topics:
            # The lexicon is optional: a user who may not create its topic goes on without.
            with suppress(StreamNormError):
                await ensure_lexicon_topic(self._settings.connection, self._topic, create=True)
        self.add_future(self._run())
        await self._settled

    async def _run(self) -> None:
        """At the start, a topic that cannot be read is fatal. Later, the last entries stay."""
        while not self.should_stop:
            try:
                await self._wait_for_topic()
                async with open_topic(
                    self._settings.connection,
                    self._topic,
                    max_partition_fetch_bytes=_FETCH_BYTES,
                    metadata_max_age_ms=30_000,
                ) as consumer:
                    await self._follow(consumer)
            except Exception as error:
                if not self._settled.done():
                    self._settled.set_exception(error)
                    return
                cause = error if isinstance(error, StreamNormError) else describe(error)
                log.warning("the lexicon stays as it is for now: %s", cause)
            self._connected.set(0)
            await asyncio.sleep(_LOOK_SECONDS)

    async def _wait_for_topic(self) -> None:
        request = MetadataRequest([self._topic], allow_auto_topic_creation=False)
        client = AIOKafkaClient(**self._settings.connection.client_options())

        async def exists() -> bool:
            response = await client.send(client.get_random_node(), request)
            return bool(response.to_object()["topics"][0]["partitions"])

        try:
            await client.bootstrap()
            if await exists():
                return
            log.warning(
                "topic %s does not exist, or this user may not see it: "
                "live lexicon updates begin when it appears",
                self._topic,
            )
            self._settle()
            while not await exists():
                await asyncio.sleep(_LOOK_SECONDS)
        finally:
            await client.close()

    async def _follow(self, consumer: AIOKafkaConsumer) -> None:
        """Read the topic from its start, until it is deleted, made anew or repartitioned."""
        lexicon = Lexicon()
        await lexicon.catch_up(consumer)
        self._apply(lexicon)
        self._connected.set(1)
        self._settle()
        places = consumer.assignment()
        ends = {place: await consumer.position(place) for place in places}
        behind, due = False, 0.0
        while len(consumer.partitions_for_topic(self._topic) or ()) == len(places):
            wait = max(due - time.monotonic(), 0.001) if behind else _LOOK_SECONDS
            for place, records in (await consumer.getmany(timeout_ms=1000 * wait)).items():
                if records[0].offset < ends[place]:
                    return
                ends[place] = records[-1].offset + 1
                lexicon.add(records)
                behind = True
            if behind and time.monotonic() >= due:
                self._apply(lexicon)
                behind, due = False, time.monotonic() + _PAUSE_SECONDS

    def _apply(self, lexicon: Lexicon) -> None:
        self._bad.inc(lexicon.bad_records)
        lexicon.bad_records = 0
        if lexicon.entries != self._applied:
            self._applied = dict(lexicon.entries)
            self._normalizer.set_lexicon(self._applied.values())
            self._updates.inc()
            version = self._normalizer.lexicon_version or "none"
            log.info("lexicon %s, entries from %s: %d", version, self._topic, len(self._applied))

    def _settle(self) -> None:
        if not self._settled.done():
            self._settled.set_result(None)
