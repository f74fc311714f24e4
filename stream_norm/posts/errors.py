"""Why a record could not be read."""

from typing import Literal, get_args

from stream_norm.errors import StreamNormError

Reason = Literal[
    "invalid_json",
    "invalid_encoding",
    "invalid_row",
    "no_text",
    "invalid_field",
    "too_large",
    "too_deep",
    "text_too_long",
]
REASONS: tuple[str, ...] = get_args(Reason)


class RecordError(StreamNormError):
    """A record that cannot be read. The message is safe to log: it holds nothing of the record."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason

    def __reduce__(self) -> tuple[type["RecordError"], tuple[str, str]]:
        return type(self), (self.reason, str(self))
