"""Put dead letters back on the input topic."""

from collections import Counter
from collections.abc import Collection
from contextlib import AsyncExitStack

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition

from stream_norm.errors import StreamNormError
from stream_norm.worker.connection import Connection
from stream_norm.worker.consumer import Unreadable
from stream_norm.worker.dead_letters import CONNECT, OMITTED, REASON, replayed
from stream_norm.worker.reading import open_topic, to_the_end
from stream_norm.worker.sending import publish
from stream_norm.worker.topics import ensure_topics
from stream_norm.worker.writer import Writer

GONE = "gone"


async def replay(
    connection: Connection,
    source: str,
    target: str,
    group: str,
    reasons: Collection[str],
    *,
    again: bool,
    dry_run: bool,
) -> Counter[str]:
    """Replay the dead letters that are there now, and count them by reason.

    Progress is kept for each choice of reasons, so that choosing some skips no others later.
    A letter whose record was left out and has since expired, or cannot be read, is counted as GONE.
    """
    counts: Counter[str] = Counter()
    group = "-".join([group, "replay", *sorted(set(reasons))])
    await ensure_topics(connection, target, create=False)
    async with AsyncExitStack() as stack:
        writer = Writer(connection, {target: "gzip"})
        stack.push_async_callback(writer.close)
        consumer = await stack.enter_async_context(open_topic(connection, source, group_id=group))
        if again:
            await consumer.seek_to_beginning()
        originals: dict[str, AIOKafkaConsumer] = {}
        async for letters in to_the_end(consumer):
            messages = []
            for letter in letters:
                headers = {k: (v or b"").decode(errors="replace") for k, v in letter.headers}
                reason = headers.get(REASON, "unknown")
                if reasons and reason not in reasons:
                    continue
                record = letter
                if OMITTED in headers:
                    if (topic := headers[CONNECT + "topic"]) not in originals:
                        opening = open_topic(connection, topic)
                        originals[topic] = await stack.enter_async_context(opening)
                    place = TopicPartition(topic, int(headers[CONNECT + "partition"]))
                    record = await _find(originals[topic], place, int(headers[CONNECT + "offset"]))
                if record and isinstance(record.value, Unreadable):
                    record = None
                counts[reason if record else GONE] += 1
                if record:
                    messages.append(replayed(record, target, letter))
            if dry_run:
                continue
            for message, error in await publish(writer, messages):
                raise StreamNormError(
                    f"topic {target} refuses the dead letter at partition {message.lane}, "
                    f"offset {message.origin.offset}: {type(error).__name__}"
                )
            last = letters[-1]
            await consumer.commit({TopicPartition(source, last.partition): last.offset + 1})
    return counts


async def _find(
    consumer: AIOKafkaConsumer, place: TopicPartition, offset: int
) -> ConsumerRecord | None:
    consumer.assign([place])
    consumer.seek(place, offset)
    async for records in to_the_end(consumer):
        return records[0] if records[0].offset == offset else None
    return None
