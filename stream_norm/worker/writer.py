"""Write messages to Kafka in whole record batches, in order, with an idempotent producer."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from aiokafka import AIOKafkaProducer, TopicPartition, errors
from aiokafka.producer.message_accumulator import BatchBuilder
from confluent_kafka import murmur2

from stream_norm.worker.connection import KAFKA_FAULTS, NO_TIMESTAMP, Connection

# The numbers of the codecs in Kafka's record format.
CODECS = {"none": 0, "gzip": 1, "snappy": 2, "lz4": 3, "zstd": 4}
Headers = Sequence[tuple[str, bytes | None]]
# Marks a record that had no key, and was given one because its topic is compacted.
KEYED = ("stream_norm.keyed", b"true")

_BATCH_BYTES = 512 * 1024
_LEAST_BATCH_BYTES = 1024
# A broker hangs up, with no error, on a request over 100 MiB. These two add up to less.
_ROUND_BYTES = 16 * 1024 * 1024
_MOST_MESSAGE_BYTES = 80 * 1024 * 1024
_LAST_REQUEST_SECONDS = 0.5

log = logging.getLogger(__name__)


class InvalidRecordError(errors.BrokerResponseError):  # type: ignore[misc]
    """A record with no key in a compacted topic, or one that a broker's own validation rejects.

    aiokafka lacks this code, and would report it as it does a passing fault of the broker.
    """

    errno = 87
    message = "INVALID_RECORD"


errors.kafka_errors[InvalidRecordError.errno] = InvalidRecordError
_TOO_LARGE = (errors.MessageSizeTooLargeError, errors.RecordListTooLargeError)
# Errors that a record itself can cause.
_REFUSALS = (*_TOO_LARGE, errors.InvalidTimestampError, InvalidRecordError)


@dataclass(slots=True, eq=False)
class Message:
    """A record to write. Those with no key and the same `lane` go to the same partition.

    `item` tells apart the messages that have one `origin`.
    """

    topic: str
    key: bytes | None
    value: bytes | None
    timestamp: int | None
    headers: Headers
    lane: int
    origin: Any = None
    item: int = 0


class WriteError(Exception):
    """Not all was written, and the writer must be closed before it is used again.

    `refused` are the messages that the broker will never take, and `unsent` the rest that it has
    not acknowledged. `fault` is an error that no message caused.
    """

    def __init__(
        self,
        unsent: list[Message],
        refused: list[tuple[Message, Exception]],
        fault: Exception | None,
    ) -> None:
        self.unsent = unsent
        self.refused = refused
        self.fault = fault


class Writer:
    """A producer that is opened on use. `compression` maps topics to codec names.

    `make_key` gives a key to a message that has none, once its topic has asked for keys.
    """

    def __init__(
        self,
        connection: Connection,
        compression: Mapping[str, str] | None = None,
        transactional_id: str | None = None,
        make_key: Callable[[Message], bytes] | None = None,
    ) -> None:
        self.producer: AIOKafkaProducer | None = None
        self._connection = connection
        self._compression = compression or {}
        self._transactional_id = transactional_id
        self._make_key = make_key
        # A topic's size limit and compaction cannot be read without admin rights, so are learned.
        self._compacted: set[str] = set()
        self._batch_bytes: dict[str, int] = {}
        # While looking for a refused message, the most to put in one batch.
        self._most_records: int | None = None

    async def open(self) -> AIOKafkaProducer:
        if self.producer is None:
            self.producer = AIOKafkaProducer(
                **self._connection.client_options(),
                enable_idempotence=True,
                transactional_id=self._transactional_id,
                metadata_max_age_ms=30_000,
            )
            try:
                await self.producer.start()
            except BaseException:
                await self.close()
                raise
        return self.producer

    async def close(self) -> None:
        """Drop the producer and whatever it still holds."""
        producer, self.producer = self.producer, None
        if producer is None:
            return
        # `stop` alone would wait for a stalled broker for ever, and go on sending meanwhile.
        sender = producer._sender.sender_task
        with suppress(*KAFKA_FAULTS):
            # Once cancelled, the sender waits for its requests. The next time, it cancels one.
            while sender and sender.cancel():
                await producer.client.close()
                await asyncio.wait([sender], timeout=_LAST_REQUEST_SECONDS)
            await producer.stop()

    async def write(self, messages: list[Message]) -> None:
        """Return once the broker has acknowledged every message, or raise WriteError."""
        try:
            producer = await self.open()
            queues = await _by_partition(producer, messages)
        except KAFKA_FAULTS as error:
            raise WriteError(messages, [], error) from None
        refused: list[tuple[Message, Exception]] = []
        fault, failed = None, False
        # Each round has one batch for each partition, so a failed batch is never overtaken.
        while queues and not failed:
            batches, keyed = self._round(queues), set(self._compacted)
            results = await asyncio.gather(
                *(self._send(producer, place, batch) for place, batch in batches.items())
            )
            for (place, batch), result in zip(batches.items(), results, strict=True):
                queue, count = queues[place], batch.record_count()
                if result is None:
                    del queue[:count]
                    continue
                failed = True
                if not isinstance(result, _REFUSALS):
                    fault = result
                elif place.topic not in keyed and self._lacks_keys(queue[:count], result):
                    self._compacted.add(place.topic)
                    log.warning("topic %s seems compacted: keyless records get keys", place.topic)
                elif count == 1:
                    refused.append((queue.pop(0), result))
                    if isinstance(result, InvalidRecordError):
                        self._compacted.discard(place.topic)
                elif isinstance(result, _TOO_LARGE):
                    self._shrink(place.topic, count)
                else:
                    self._most_records = count // 2
            queues = {place: queue for place, queue in queues.items() if queue}
        if failed:
            raise WriteError([m for queue in queues.values() for m in queue], refused, fault)
        self._most_records = None

    def _lacks_keys(self, messages: list[Message], error: Exception) -> bool:
        can_mend = self._make_key is not None and isinstance(error, InvalidRecordError)
        return can_mend and any(message.key is None for message in messages)

    def _round(
        self, queues: Mapping[TopicPartition, list[Message]]
    ) -> dict[TopicPartition, BatchBuilder]:
        batches, size = {}, 0
        for place, queue in queues.items():
            batches[place] = self._fill(place.topic, queue)
            if (size := size + batches[place].size()) > _ROUND_BYTES:
                break
        return batches

    def _shrink(self, topic: str, count: int) -> None:
        size = self._batch_bytes.get(topic, _BATCH_BYTES)
        if size > _LEAST_BATCH_BYTES:
            self._batch_bytes[topic] = size // 2
        else:
            self._most_records = count // 2

    def _fill(self, topic: str, queue: list[Message]) -> BatchBuilder:
        """A batch of the first messages. The very first is taken whatever its size."""
        batch = BatchBuilder(
            self._batch_bytes.get(topic, _BATCH_BYTES),
            CODECS[self._compression.get(topic, "none")],
            is_transactional=self._transactional_id is not None,
        )
        append = batch.append
        make_key = self._make_key if topic in self._compacted else None
        for m in queue[: self._most_records]:
            key, headers = m.key, [*m.headers]
            if make_key and key is None:
                key = make_key(m)
                headers.append(KEYED)
            stamp = None if m.timestamp == NO_TIMESTAMP else m.timestamp
            if append(timestamp=stamp, key=key, value=m.value, headers=headers) is None:
                break
        batch.close()
        return batch

    async def _send(
        self, producer: AIOKafkaProducer, place: TopicPartition, batch: BatchBuilder
    ) -> Exception | None:
        compressed = self._compression.get(place.topic, "none") != "none"
        try:
            if batch.size() > _MOST_MESSAGE_BYTES and not compressed:
                raise errors.MessageSizeTooLargeError
            await (await producer.send_batch(batch, place.topic, partition=place.partition))
        except KAFKA_FAULTS as error:
            fault: Exception = error
            return fault
        return None


async def _by_partition(
    producer: AIOKafkaProducer, messages: Iterable[Message]
) -> dict[TopicPartition, list[Message]]:
    """A key goes to the partition that the Java client would choose."""
    counts: dict[str, int] = {}
    queues: defaultdict[tuple[str, int], list[Message]] = defaultdict(list)
    for message in messages:
        topic, key = message.topic, message.key
        if topic not in counts:
            counts[topic] = len(await producer.partitions_for(topic))
        count = counts[topic]
        queues[topic, message.lane % count if key is None else murmur2(key, count)].append(message)
    return {TopicPartition(*place): queue for place, queue in queues.items()}
