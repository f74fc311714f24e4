"""One membership of the consumer group: fetch, normalize, write, and only then commit."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress

from aiokafka import (
    AIOKafkaConsumer,
    ConsumerRebalanceListener,
    ConsumerRecord,
    TopicPartition,
    errors,
)

from stream_norm.errors import StreamNormError
from stream_norm.worker.batch import Batch
from stream_norm.worker.connection import KAFKA_FAULTS
from stream_norm.worker.consumer import new_consumer
from stream_norm.worker.dead_letters import REPLAYED
from stream_norm.worker.delivery import AtLeastOnce, Delivery, ExactlyOnce
from stream_norm.worker.failure_rate import FailureRate
from stream_norm.worker.health import PATIENCE_SECONDS, Health
from stream_norm.worker.metrics import Metrics
from stream_norm.worker.settings import WorkerSettings

Fetched = list[tuple[Batch, list[ConsumerRecord]]]
# Is given the batches that Kafka has just acknowledged.
Observer = Callable[[list[Batch]], None]

# How long leaving the group may take once all is drained.
LEAVE_SECONDS = 4
_COMMIT_SECONDS = 0.5
_WATCH_SECONDS = 1
_MOST_HELD_BYTES = 64 * 1024 * 1024

log = logging.getLogger(__name__)


class Relay(ConsumerRebalanceListener):  # type: ignore[misc]
    """Runs until `stop` is set or Kafka fails. A new relay goes on from the committed offsets."""

    def __init__(
        self,
        settings: WorkerSettings,
        normalize: Callable[[Fetched], Awaitable[None]],
        metrics: Metrics,
        health: Health,
        observer: Observer | None,
    ) -> None:
        self._settings = settings
        self._normalize = normalize
        self._metrics = metrics
        self._health = health
        self._observer = observer
        self._consumer = _consumer(settings)
        kind = ExactlyOnce if settings.exactly_once else AtLeastOnce
        self._delivery: Delivery = kind(settings, self._consumer, metrics)
        self._failures = FailureRate(settings.max_failure_rate, settings.failure_window)
        # Normalized, but not yet written.
        self._held: dict[TopicPartition, Batch] = {}
        # For each partition, the offset before which all is acknowledged.
        self._done: dict[TopicPartition, int] = {}
        self._committed: dict[TopicPartition, int] = {}
        self._commit_due = 0.0
        self._busy = asyncio.Lock()
        self._stuck = asyncio.Event()
        self._closing = False

    async def run(self, stop: asyncio.Event) -> None:
        jobs = (self._pump(), self._watch(), self._stop_on(stop), self._give_up_when_stuck())
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in finished:
                task.result()
        finally:
            self._closing = True
            self._health.joined = False
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._metrics.set_lag({})
            # A half-closed consumer would stay in the group, so only an exit may cut this short.
            with suppress(*KAFKA_FAULTS):
                async with asyncio.timeout(LEAVE_SECONDS if stop.is_set() else None):
                    await self._delivery.close()
                    await self._consumer.stop()

    async def _step(self, records: dict[TopicPartition, list[ConsumerRecord]]) -> None:
        """The order that loses nothing: normalize, write, await each acknowledgement, commit."""
        started = time.monotonic()
        fetched = [(await self._batch(place, part), part) for place, part in records.items()]
        if fetched:
            known = self._failure_counts()
            await self._normalize(fetched)
            self._failures.add(sum(map(len, records.values())), self._causes_since(known))
            if self._should_hold():
                return
        if self._held:
            known = self._failure_counts()
            self._health.writing_since = time.monotonic()
            try:
                delivered = await self._delivery.deliver(list(self._held.values()))
            finally:
                self._health.writing_since = None
            self._failures.add(0, self._causes_since(known))
            self._held = {}
            self._acknowledge(delivered, time.monotonic() - started)
        else:
            # Transaction markers and aborted records move the position without being fetched.
            for place in self._done:
                self._done[place] = await self._consumer.position(place)
        if time.monotonic() >= self._commit_due:
            await self._commit()

    async def _pump(self) -> None:
        self._consumer.subscribe([self._settings.input_topic], listener=self)
        await self._consumer.start()
        while True:
            records = await self._consumer.getmany(
                timeout_ms=250, max_records=self._settings.batch_size
            )
            async with self._busy:
                if not self._closing:
                    await self._step(records)

    async def _batch(self, place: TopicPartition, records: list[ConsumerRecord]) -> Batch:
        if place not in self._held:
            self._held[place] = Batch(place, records[0].offset, self._settings)
            self._done.setdefault(place, records[0].offset)
            self._committed.setdefault(place, records[0].offset)
        batch = self._held[place]
        batch.end = await self._consumer.position(place)
        return batch

    def _failure_counts(self) -> list[int]:
        return [len(batch.failures) for batch in self._held.values()]

    def _causes_since(self, counts: list[int]) -> list[str]:
        batches = zip(self._held.values(), counts, strict=True)
        failures = (failure for batch, count in batches for failure in batch.failures[count:])
        return [failure.summary for failure in failures if REPLAYED not in failure.record.headers]

    def _should_hold(self) -> bool:
        """While nearly all fails and more is waiting, read on: this may have to stop unwritten."""
        batches = self._held.values()
        records, failures = sum(batch.records for batch in batches), sum(self._failure_counts())
        if records >= self._settings.failure_window or not self._failures.too_high(
            failures, records
        ):
            return False
        size = sum(len(message.value or b"") for batch in batches for message in batch.messages)
        return size < _MOST_HELD_BYTES and any(
            (self._consumer.last_stable_offset(place) or 0)
            > (self._held[place].end if place in self._held else self._done.get(place, 0))
            for place in self._consumer.assignment()
        )

    def _acknowledge(self, batches: list[Batch], seconds: float) -> None:
        for batch in batches:
            self._done[batch.partition] = batch.end
            for failure in batch.failures:
                record = failure.record
                log.warning(
                    "dead letter from %s, partition %d, offset %d: %s",
                    *(record.topic, record.partition, record.offset, failure.summary),
                    extra={"kind": failure.reason},
                )
        if batches:
            self._metrics.count(batches, seconds)
            if self._observer:
                self._observer(batches)

    async def _commit(self) -> None:
        offsets = {p: offset for p, offset in self._done.items() if self._committed[p] != offset}
        if offsets:
            await self._delivery.commit(offsets)
            self._committed |= offsets
            self._commit_due = time.monotonic() + _COMMIT_SECONDS

    async def _drain(self) -> bool:
        """Finish the step under way and commit. False if Kafka did not allow that in time."""
        try:
            async with asyncio.timeout(self._settings.drain_timeout_seconds), self._busy:
                await self._commit()
                self._held, self._done, self._committed = {}, {}, {}
                self._closing = self._closing or self._health.stopping
        except (TimeoutError, errors.KafkaError):
            self._closing = True
            return False
        return True

    async def _stop_on(self, stop: asyncio.Event) -> None:
        await stop.wait()
        if not await self._drain():
            raise StreamNormError(
                "stopped before Kafka acknowledged the last batch: it will be read again"
            )

    async def _give_up_when_stuck(self) -> None:
        await self._stuck.wait()
        raise errors.KafkaTimeoutError("a batch was still unacknowledged at a rebalance")

    async def on_partitions_revoked(self, revoked: Collection[TopicPartition]) -> None:
        if self._closing:
            return
        if await self._drain():
            self._metrics.set_lag({})
            if self._settings.exactly_once:
                await self._delivery.close()
        else:
            self._stuck.set()

    async def on_partitions_assigned(self, assigned: Collection[TopicPartition]) -> None:
        self._health.joined = not self._closing
        self._health.input_heard = time.monotonic()
        self._metrics.rebalances.inc()
        numbers = ", ".join(str(place.partition) for place in sorted(assigned))
        log.info(
            "reading %s, partitions: %s",
            *(self._settings.input_topic, numbers or "none"),
        )

    async def _watch(self) -> None:
        """Ask for the end offsets, because a stalled worker fetches nothing that would say them."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if not self._health.joined:
                continue
            consumer = self._consumer
            # A worker with no partition still has to know that Kafka answers.
            places = consumer.assignment() or {TopicPartition(self._settings.input_topic, 0)}
            with suppress(*KAFKA_FAULTS):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    ends = await consumer.end_offsets(list(places))
                    self._health.input_heard = time.monotonic()
                    lags = {}
                    for place in places & consumer.assignment():
                        position = await consumer.position(place)
                        done = self._held[place].first if place in self._held else position
                        lags[place] = max(0, ends[place] - done)
                    self._metrics.set_lag(lags)


def _consumer(settings: WorkerSettings) -> AIOKafkaConsumer:
    session_ms = int(1000 * settings.session_timeout_seconds)
    rebalance_ms = int(1000 * settings.drain_timeout_seconds) + session_ms
    return new_consumer(
        settings.connection,
        group_id=settings.group,
        auto_offset_reset="earliest",
        fetch_max_wait_ms=int(1000 * settings.fetch_wait_seconds),
        fetch_max_bytes=8 * 1024 * 1024,
        session_timeout_ms=session_ms,
        heartbeat_interval_ms=min(1000, session_ms // 3),
        rebalance_timeout_ms=rebalance_ms,
        request_timeout_ms=rebalance_ms + 10_000,
        # A worker that waits for a stalled output fetches nothing, and stays in its group.
        max_poll_interval_ms=2**31 - 1,
        metadata_max_age_ms=30_000,
    )
