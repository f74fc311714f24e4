"""Read a topic outside the worker: for `tail`, `replay` and the demo."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition

from stream_norm.errors import StreamNormError
from stream_norm.worker.connection import KAFKA_FAULTS, Connection, describe, raise_if_denied
from stream_norm.worker.consumer import new_consumer
from stream_norm.worker.topics import ensure_topics


@asynccontextmanager
async def open_topic(
    connection: Connection,
    topic: str,
    *,
    from_start: bool = True,
    wait: bool = False,
    **options: Any,
) -> AsyncIterator[AIOKafkaConsumer]:
    """A consumer of all the topic's partitions, which joins no group.

    With a `group_id` among the options, it starts at that group's committed offsets.
    """
    try:
        partitions = await ensure_topics(connection, topic, create=False, wait=wait)
        start = "earliest" if from_start else "latest"
        async with new_consumer(connection, auto_offset_reset=start, **options) as consumer:
            consumer.assign([TopicPartition(topic, number) for number in range(partitions[topic])])
            yield consumer
    except BrokenPipeError:
        raise
    except KAFKA_FAULTS as error:
        raise_if_denied(error)
        raise StreamNormError(f"cannot read topic {topic}: {describe(error)}") from None


async def follow(consumer: AIOKafkaConsumer) -> AsyncIterator[list[ConsumerRecord]]:
    """Records as they come, for ever."""
    while True:
        for records in (await consumer.getmany(timeout_ms=1000, max_records=1000)).values():
            yield records


async def to_the_end(consumer: AIOKafkaConsumer) -> AsyncIterator[list[ConsumerRecord]]:
    """The records that the topic holds now, a partition's at a time, and none that come later."""
    ends = await consumer.end_offsets(list(consumer.assignment()))
    while ends := {p: end for p, end in ends.items() if await consumer.position(p) < end}:
        consumer.pause(*consumer.assignment() - ends.keys())
        fetched = await consumer.getmany(*ends, timeout_ms=200, max_records=1000)
        for place, records in fetched.items():
            if wanted := [record for record in records if record.offset < ends[place]]:
                yield wanted
