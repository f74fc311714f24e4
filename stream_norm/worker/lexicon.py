"""The lexicon topic: one record an entry, and a tombstone to remove it."""

import logging
from collections.abc import Iterable
from contextlib import AsyncExitStack, suppress

import orjson
from aiokafka import AIOKafkaConsumer, ConsumerRecord
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from stream_norm.errors import StreamNormError
from stream_norm.packs.domain import entry_key
from stream_norm.packs.entries import ALL, Entry, checked_entry
from stream_norm.worker.connection import KAFKA_FAULTS, Connection, describe, raise_if_denied
from stream_norm.worker.reading import open_topic, to_the_end
from stream_norm.worker.sending import publish
from stream_norm.worker.topics import ensure_topics
from stream_norm.worker.writer import Message, Writer

SCHEMA_VERSION = 1
_CLEANUP, _COMPACT = "cleanup.policy", "compact"

log = logging.getLogger(__name__)


def record_key(entry: Entry) -> bytes:
    language, text = entry_key(entry)
    return f"{language or ALL}:{text}".encode()


def encode(entry: Entry) -> bytes:
    return orjson.dumps({"schema": SCHEMA_VERSION, **entry._asdict()})


def decode(key: bytes | None, value: bytes) -> Entry:
    try:
        fields = orjson.loads(value)
    except orjson.JSONDecodeError:
        raise StreamNormError("its value is not JSON") from None
    if not isinstance(fields, dict) or fields.get("schema") != SCHEMA_VERSION:
        raise StreamNormError(f"its value is not an object with `schema` {SCHEMA_VERSION}")
    text, *optional = (fields.get(name) for name in Entry._fields)
    if not isinstance(text, str) or not all(isinstance(item, str | None) for item in optional):
        raise StreamNormError("`text`, and any `replacement` or `language`, must be strings")
    entry = checked_entry(text, *optional)
    if key != record_key(entry):
        raise StreamNormError("its key is not `LANGUAGE:word`, with the word in lower case")
    return entry


class Lexicon:
    """What the topic says so far.

    Only a key's last record counts, even a bad one: after compaction a new reader sees no other,
    and all readers must agree.
    """

    def __init__(self) -> None:
        self.entries: dict[bytes, Entry] = {}
        self.bad_records = 0

    def add(self, records: Iterable[ConsumerRecord]) -> None:
        for record in records:
            self.entries.pop(record.key, None)
            if record.value is None:
                continue
            try:
                self.entries[record.key] = decode(record.key, record.value)
            except StreamNormError as error:
                self.bad_records += 1
                log.warning(
                    "skipped the entry at %s, partition %d, offset %d: %s",
                    *(record.topic, record.partition, record.offset, error),
                )

    async def catch_up(self, consumer: AIOKafkaConsumer) -> None:
        async for records in to_the_end(consumer):
            self.add(records)
        consumer.resume(*consumer.assignment())


async def ensure_lexicon_topic(connection: Connection, topic: str, *, create: bool) -> None:
    try:
        await ensure_topics(
            connection, topic, create=create, partitions=1, config={_CLEANUP: _COMPACT}
        )
    except KAFKA_FAULTS as error:
        raise_if_denied(error)
        raise StreamNormError(f"cannot find topic {topic}: {describe(error)}") from None


async def read_lexicon(connection: Connection, topic: str) -> Lexicon:
    lexicon = Lexicon()
    async with open_topic(connection, topic, fetch_max_wait_ms=50) as consumer:
        await lexicon.catch_up(consumer)
    return lexicon


async def write_lexicon(
    connection: Connection, topic: str, add: Iterable[Entry] = (), remove: Iterable[Entry] = ()
) -> None:
    """Return once Kafka has acknowledged every change."""
    values: dict[bytes, bytes | None] = {record_key(entry): encode(entry) for entry in add}
    values |= dict.fromkeys(map(record_key, remove))
    writer = Writer(connection)
    try:
        refused = await publish(writer, [Message(topic, *r, None, (), 0) for r in values.items()])
    finally:
        await writer.close()
    if refused:
        raise StreamNormError(
            f"topic {topic} refused {len(refused):,} of {len(values):,} changes: "
            f"{describe(refused[0][1])}"
        )


async def forgets_entries(connection: Connection, topic: str) -> bool:
    """Whether the topic is known to delete old records. Not every user may ask."""
    resource = ConfigResource(ConfigResourceType.TOPIC, topic, {_CLEANUP: None})
    with suppress(*KAFKA_FAULTS):
        async with AsyncExitStack() as stack:
            admin = AIOKafkaAdminClient(**connection.client_options())
            stack.push_async_callback(admin.close)
            await admin.start()
            [response] = await admin.describe_configs([resource])
            settings = response.to_object()["resources"][0]["config_entries"]
            return any(setting["config_value"] != _COMPACT for setting in settings)
    return False
