"""Dead letters: a record's own bytes, with Kafka Connect's error headers and a reason."""

import traceback
from dataclasses import dataclass
from pathlib import PurePath

from aiokafka import ConsumerRecord

from stream_norm.posts.errors import REASONS as RECORD_REASONS
from stream_norm.posts.errors import RecordError
from stream_norm.worker.writer import Headers, Message

PROCESSING_ERROR = "processing_error"
OUTPUT_REFUSED = "output_refused"
REASONS = (*(r for r in RECORD_REASONS if r != "invalid_row"), PROCESSING_ERROR, OUTPUT_REFUSED)

CONNECT = "__connect.errors."
_OURS = "stream_norm.error."
REASON = _OURS + "reason"
# Marks a dead letter that only points to its record, which the dead-letter topic refused.
OMITTED = _OURS + "omitted"
# Marks a record that `replay` put back. It has failed before, so a second failure is no alarm.
REPLAYED = ("stream_norm.replayed", b"true")
_LONGEST_HEADER = 4000


@dataclass(slots=True)
class Failure:
    """Why a record has no event. `summary` is safe to log: it holds nothing of the record."""

    record: ConsumerRecord
    reason: str
    summary: str
    details: dict[str, str]

    @classmethod
    def of(cls, record: ConsumerRecord, error: Exception, *, refused: bool = False) -> "Failure":
        kind = type(error)
        details = {
            "exception.class.name": f"{kind.__module__}.{kind.__qualname__}",
            "exception.message": str(error),
            "exception.stacktrace": f"{kind.__name__}: {error}",
        }
        if refused:
            reason, stage, part = OUTPUT_REFUSED, "KAFKA_PRODUCE", "worker.writer.Writer"
            summary = f"the output topic refused the event: {kind.__name__}"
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

    def letter(self, topic: str, group: str, *, omit: bool = False) -> Message:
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
        if omit:
            del fields["exception.stacktrace"]
            fields["exception.message"] = self.summary
        headers: list[tuple[str, bytes | None]] = [
            (CONNECT + name, text[:_LONGEST_HEADER].encode(errors="replace"))
            for name, text in fields.items()
        ]
        headers.append((REASON, self.reason.encode()))
        if omit:
            headers.append((OMITTED, b"true"))
            return Message(topic, None, b"", None, headers, record.partition, self)
        headers[:0] = without_errors(record.headers)
        return Message(
            topic, record.key, record.value, record.timestamp, headers, record.partition, self
        )


def without_errors(headers: Headers) -> Headers:
    """The headers that a dead letter's record came with."""
    return [header for header in headers if not header[0].startswith((CONNECT, _OURS))]
