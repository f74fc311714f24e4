"""A consumer that reads past what aiokafka cannot parse.

aiokafka raises in the middle of a fetch, again on every retry, and has no hook for this. So its
fetcher, whose version is pinned, is given the reader of record batches below.
"""

import struct
from collections.abc import Iterator
from typing import Any

from aiokafka import AIOKafkaConsumer
from aiokafka.consumer import fetcher
from aiokafka.record.default_records import DefaultRecord, _DefaultRecordBatchPy
from aiokafka.record.memory_records import MemoryRecords

from stream_norm.worker.connection import NO_TIMESTAMP, Connection

# A batch's first offset, and the length of all that follows these two.
_BATCH_START = struct.Struct(">qi")


class Unreadable(bytes):
    """The value of a record whose batch cannot be read.

    It is the whole batch as it came for the first such record, and empty for the others.
    """

    cause: str


def new_consumer(connection: Connection, **options: Any) -> AIOKafkaConsumer:
    """It reads only what is committed, and commits only when told to."""
    fetcher.MemoryRecords = _Batches
    return AIOKafkaConsumer(
        **connection.client_options(),
        enable_auto_commit=False,
        isolation_level="read_committed",
        **options,
    )


class _Batches:
    """The record batches that one fetch brought from one partition."""

    def __init__(self, data: bytes) -> None:
        self._batches = MemoryRecords(data)
        self._rest = memoryview(data)
        self.has_next = self._batches.has_next
        self.size_in_bytes = self._batches.size_in_bytes

    def next_batch(self) -> Any:
        batch = self._batches.next_batch()
        size = _BATCH_START.size + _BATCH_START.unpack_from(self._rest)[1]
        data, self._rest = self._rest[:size], self._rest[size:]
        # Neither the formats before Kafka 0.11 nor transaction markers have headers or posts.
        return batch if batch.producer_id is None or batch.is_control_batch else _Batch(batch, data)


class _Batch:
    is_control_batch = False

    def __init__(self, batch: Any, data: memoryview) -> None:
        self._batch = batch
        self._data = data
        self._intact = batch.validate_crc()
        self.producer_id = batch.producer_id
        self.is_transactional = batch.is_transactional
        self.base_offset = batch.base_offset
        self.next_offset = batch.next_offset

    def validate_crc(self) -> bool:
        """A damaged batch can be stepped over if its two counts of records agree."""
        count = self.next_offset - self.base_offset
        return bool(self._intact or count == _DefaultRecordBatchPy(self._data)._num_records)

    def __iter__(self) -> Iterator[Any]:
        if not self._intact:
            return self._unreadable("fails its checksum")
        try:
            try:
                return iter(list(self._batch))
            except UnicodeDecodeError:
                return self._with_mended_header_names()
        except Exception as error:  # each decompressor has errors of its own
            return self._unreadable(f"cannot be unpacked: {type(error).__name__}")

    def _with_mended_header_names(self) -> Iterator[Any]:
        batch = _DefaultRecordBatchPy(self._data)
        batch._maybe_uncompress()
        batch._buffer = _Lenient(batch._buffer)
        return iter(list(batch))

    def _unreadable(self, fault: str) -> Iterator[Any]:
        for offset in range(self.base_offset, self.next_offset):
            value = Unreadable(self._data if offset == self.base_offset else b"")
            value.cause = f"the record's batch {fault}"
            yield DefaultRecord(offset, NO_TIMESTAMP, 0, None, value, [])


class _Lenient(bytearray):
    """Its slices decode as the Java client decodes a header's name: a bad byte is U+FFFD."""

    def __getitem__(self, index: Any) -> Any:
        part = super().__getitem__(index)
        return _Lenient(part) if isinstance(index, slice) else part

    def decode(self, encoding: str = "utf-8", errors: str = "replace") -> str:
        return super().decode(encoding, errors)
