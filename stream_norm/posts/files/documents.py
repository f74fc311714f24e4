"""Stream a JSON document: the items of an array, or objects one after another."""

import json
import re
from collections.abc import Iterator
from typing import IO

from stream_norm.posts.decoding import too_deep, too_large
from stream_norm.posts.errors import RecordError
from stream_norm.posts.files.lines import Row
from stream_norm.posts.limits import MAX_RECORD_BYTES

_BLOCK = 1 << 16
_BETWEEN = re.compile(r"[\s,]*")
# Only where a value ends is wanted here: its text goes on unchanged.
_DECODER = json.JSONDecoder(strict=False, parse_int=len, parse_float=len)


def json_document(buffer: str, stream: IO[str], text_field: str) -> Iterator[Row]:
    """The records in `buffer` and the rest of the stream. A bare string is a post's text."""
    at, line, in_array, ended = 0, 1, False, False
    while True:
        gap = _BETWEEN.match(buffer, at)
        start = gap.end() if gap else at
        line += buffer.count("\n", at, start)
        at = start
        if buffer.startswith("]" if in_array else "[", at):
            at, in_array = at + 1, not in_array
            continue
        if ended and at == len(buffer):
            if in_array:
                yield line, RecordError("invalid_json", "the file ends before the array's `]`")
            return
        try:
            end = _DECODER.raw_decode(buffer, at)[1]
        except RecursionError:
            yield line, _last(too_deep())
            return
        except json.JSONDecodeError as error:
            if ended:
                cause = RecordError("invalid_json", f"not JSON: {error.msg.removesuffix(' at')}")
                yield line + buffer.count("\n", at, error.pos), _last(cause)
                return
            end = len(buffer)
        if end == len(buffer) and not ended:  # the value may go on in the next block
            if end - at > MAX_RECORD_BYTES:
                yield line, _last(RecordError("too_large", f"{too_large()}, or is not JSON"))
                return
            block = stream.read(max(_BLOCK, end - at))
            buffer, at, ended = buffer[at:] + block, 0, not block
            continue
        value = buffer[at:end]
        if value.startswith('"'):
            value = f"{{{json.dumps(text_field)}:{value}}}"
        yield line, value.encode("utf-8", "surrogateescape")
        line += value.count("\n")
        at = end


def _last(error: RecordError) -> RecordError:
    return RecordError(error.reason, f"{error}; the rest of the file was not read")
