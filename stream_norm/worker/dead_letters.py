"""Dead letters: a record's own bytes, with Kafka Connect's error headers and a reason."""

import traceback
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath

from aiokafka import ConsumerRecord, errors

from stream_norm.errors import StreamNormError
from stream_norm.posts.errors import REASONS as RECORD_REASONS
from stream_norm.posts.errors import RecordError
from stream_norm.worker.consumer import Unreadable
from stream_norm.worker.writer import KEYED, Headers, Message

PROCESSING_ERROR = "processing_error"
OUTPUT_REFUSED = "output_refused"
UNREADABLE = "unreadable"
REASONS = (
    *(r for r in RECORD_REASONS if r != "invalid_row"),
    PROCESSING_ERROR,
    OUTPUT_REFUSED,
    UNREADABLE,
)

CONNECT = "__connect.errors."
_OURS = "stream_norm.error."
REASON = _OURS + "reason"
# Marks a dead letter that only points to its record, which was unreadable or was refused.
OMITTED = _OURS + "omitted"
# The record's timestamp, if the dead-letter topic would not take the letter with it.
_TIMESTAMP = _OURS + "timestamp"
# Marks a record that `replay` put back. It has failed before, so a second failure is no alarm.
REPLAYED = ("stream_norm.replayed", b"true")
_LONGEST_HEADER = 4000


@dataclass(slots=True)
class Failure:
    """Why a record has no event. `summary` is safe to log: it holds nothing of the record.

    `restamp` and `omit` say what the letter must leave out for its topic to take it.
    """

    record: ConsumerRecord
    reason: str
    summary: str
    details: dict[str, str]
    restamp: bool = False
    omit: bool = False

    @classmethod
    def of(cls, record: ConsumerRecord, error: Exception, *, refused: bool = False) -> "Failure":
        if unreadable := isinstance(record.value, Unreadable):
            error = errors.CorruptRecordException(record.value.cause)
        kind = type(error)
        details = {
            "exception.class.name": f"{kind.__module__}.{kind.__qualname__}",
            "exception.message": str(error),
            "exception.stacktrace": f"{kind.__name__}: {error}",
        }
        if refused:
            reason, stage, part = OUTPUT_REFUSED, "KAFKA_PRODUCE", "worker.writer.Writer"
            summary = f"the output topic refused the event: {kind.__name__}"
        elif unreadable:
            reason, stage, part = UNREADABLE, "KAFKA_CONSUME", "worker.consumer"
            summary = record.value.cause
        elif isinstance(error, RecordError):
            reason, stage, part = error.reason, "VALUE_CONVERTER", "posts.processor.Processor"
            summary = str(error)
        else:
            reason, stage, part = PROCESSING_ERROR, "TRANSFORMATION", "normalizer.Normalizer"
            place = traceback.extract_tb(error.__traceback__)[-1]
            summary = f"{kind.__name__} at {PurePath(place.filename).name}:{place.lineno}"
            details["exception.stacktrace"] = "".join(traceback.format_exception(error, limit=-12))
        details |= {"stage": stage, "class.name": f"stream_norm.{part}"}
        return cls(record, reason, summary, details)

    def give_way(self, topic: str, error: Exception) -> None:
        """Make the next letter one that `topic`, which refused the last, is likelier to take."""
        if isinstance(error, errors.InvalidTimestampError) and not self.restamp:
            self.restamp = True
        elif not self.omit:
            self.omit = True
        else:
            raise StreamNormError(
                f"topic {topic} refuses even an empty dead letter: {type(error).__name__}"
            )

    def letter(self, topic: str, group: str) -> Message:
        """The dead letter. With `omit`, it holds only the reason and the record's place."""
        record = self.record
        fields = {
            "topic": record.topic,
            "partition": str(record.partition),
            "offset": str(record.offset),
            "connector.name": group,
            "task.id": str(record.partition),
            **self.details,
        }
        if self.omit:
            del fields["exception.stacktrace"]
            fields["exception.message"] = self.summary
        headers: list[tuple[str, bytes | None]] = [
            (CONNECT + name, text[:_LONGEST_HEADER].encode(errors="replace"))
            for name, text in fields.items()
        ]
        headers.append((REASON, self.reason.encode()))
        if self.omit or self.reason == UNREADABLE:
            headers.append((OMITTED, b"true"))
            value = b"" if self.omit else bytes(record.value)
            return Message(topic, None, value, None, headers, record.partition, self)
        headers[:0] = _without_errors(record.headers)
        stamp = record.timestamp
        if self.restamp:
            headers.append((_TIMESTAMP, b"%d" % stamp))
            stamp = None
        return Message(topic, record.key, record.value, stamp, headers, record.partition, self)


def replayed(record: ConsumerRecord, topic: str, letter: ConsumerRecord) -> Message:
    """The record as it first came. It is the letter itself, or what the letter points to."""
    key, stamp, headers = record.key, record.timestamp, record.headers
    if headers and headers[-1] == KEYED and record is letter:
        key, headers = None, headers[:-1]
    with suppress(KeyError, TypeError, ValueError):
        stamp = int(dict(headers)[_TIMESTAMP])
    headers = [*(h for h in _without_errors(headers) if h != REPLAYED), REPLAYED]
    return Message(topic, key, record.value, stamp, headers, letter.partition, letter)


def _without_errors(headers: Headers) -> Headers:
    return [header for header in headers if not header[0].startswith((CONNECT, _OURS))]
