"""Records of one input partition, on their way to the output."""

import asyncio
import time
from collections.abc import Iterable
from operator import attrgetter

from aiokafka import ConsumerRecord, TopicPartition

from stream_norm.posts.garbage import release_frames
from stream_norm.posts.parts import by_size
from stream_norm.posts.processor import Outcome, Processor
from stream_norm.worker.dead_letters import Failure
from stream_norm.worker.settings import WorkerSettings
from stream_norm.worker.writer import Message

# The longest that normalizing keeps heartbeats and probes waiting, give or take one part.
_TURN_SECONDS = 0.1
_PART_BYTES = 32 * 1024
_value_size = attrgetter("serialized_value_size")


class Batch:
    """The records from offset `first` up to `end`, and what came of them.

    `outcomes` and `timestamps` run in parallel, and leave out the records in `failures`.
    """

    def __init__(self, partition: TopicPartition, first: int, settings: WorkerSettings) -> None:
        self.partition = partition
        self.first = self.end = first
        self.records = 0
        self.messages: list[Message] = []
        self.outcomes: list[Outcome] = []
        self.timestamps: list[int] = []
        self.failures: list[Failure] = []
        self._offsets: list[int] = []
        self._settings = settings

    async def add(self, records: Iterable[ConsumerRecord], processor: Processor) -> None:
        """Normalize the records. One that fails becomes a dead letter, and the rest go on."""
        topic, partition = self.partition
        turn_ends = time.monotonic() + _TURN_SECONDS
        for part, _ in by_size(records, _PART_BYTES, _value_size):
            sources = [{"topic": topic, "partition": partition, "offset": r.offset} for r in part]
            self._take(part, processor.process_many([record.value for record in part], sources))
            if time.monotonic() > turn_ends:
                await asyncio.sleep(0.001)
                turn_ends = time.monotonic() + _TURN_SECONDS

    def replace(self, message: Message, error: Exception) -> list[Message]:
        """Drop a message that the broker will never take, and return what goes in its place."""
        self.messages.remove(message)
        origin = message.origin
        if isinstance(origin, Failure):
            origin.give_way(message.topic, error)
            letter = origin.letter(message.topic, self._settings.group)
        elif any(failure.record is origin for failure in self.failures):
            return []
        else:
            letter = self._fail(Failure.of(origin, error, refused=True))
            kept = [index for index, offset in enumerate(self._offsets) if offset != origin.offset]
            self.outcomes = [self.outcomes[index] for index in kept]
            self.timestamps = [self.timestamps[index] for index in kept]
            self._offsets = [self._offsets[index] for index in kept]
        self.messages.append(letter)
        return [letter]

    def _take(
        self, records: list[ConsumerRecord], results: list[list[Outcome] | Exception]
    ) -> None:
        self.records += len(records)
        topic, lane = self._settings.output_topic, self.partition.partition
        for record, result in zip(records, results, strict=True):
            if isinstance(result, Exception):
                self.messages.append(self._fail(Failure.of(record, result)))
                release_frames(result)
                continue
            key, stamp, headers = record.key, record.timestamp, record.headers
            for item, outcome in enumerate(result):
                outcome.raw = None  # a platform's parsed record is many times its size
                self.outcomes.append(outcome)
                self.timestamps.append(stamp)
                self._offsets.append(record.offset)
                if outcome.kind != "skipped":
                    message = Message(topic, key, outcome.value, stamp, headers, lane, record, item)
                    self.messages.append(message)

    def _fail(self, failure: Failure) -> Message:
        self.failures.append(failure)
        return failure.letter(self._settings.dead_letter_topic, self._settings.group)


def key_by_place(message: Message) -> bytes:
    """A key that only a redelivered duplicate shares, so that compaction removes nothing else."""
    record = message.origin.record if isinstance(message.origin, Failure) else message.origin
    return f"{record.topic}:{record.partition}:{record.offset}:{message.item}".encode()
