"""Read a text stream a line at a time, and the formats with one record a line."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import IO, Any

import orjson

from stream_norm.posts.decoding import too_large
from stream_norm.posts.errors import RecordError
from stream_norm.posts.events import compact_json
from stream_norm.posts.limits import MAX_RECORD_BYTES

# The line that a record starts on, and the record as JSON or the reason why there is none.
Row = tuple[int, bytes | RecordError]
# A line's number and text, with its line end.
Line = tuple[int, str]

COMPRESSIONS = ("gz", "bz2", "xz", "zst")
FORMATS = ("jsonl", "json", "csv", "tsv", "text")
_EXTENSIONS = {name: name for name in FORMATS} | {"ndjson": "jsonl", "tab": "tsv", "txt": "text"}


def split_name(name: str) -> tuple[str | None, str | None]:
    """The format and the compression that a file's name states."""
    extensions = PurePath(name).name.lower().split(".")[1:]
    compression = extensions.pop() if extensions and extensions[-1] in COMPRESSIONS else None
    return _EXTENSIONS.get(extensions[-1]) if extensions else None, compression


def read_line(stream: IO[str]) -> str:
    """The next line, or the start of one that is too long to be a record."""
    return stream.readline(MAX_RECORD_BYTES + 2)


def numbered_lines(head: list[str], stream: IO[str]) -> Iterator[Line]:
    """The lines in `head`, then the stream's. The rest of an overlong line is stepped over."""
    number = 0
    pending = head[::-1]
    while line := pending.pop() if pending else read_line(stream):
        number += 1
        yield number, line
        while len(line) > MAX_RECORD_BYTES and not line.endswith(("\n", "\r")):
            line = read_line(stream)


def json_lines(lines: Iterable[Line]) -> Iterator[Row]:
    """Each line as it stands: whoever parses it finds its faults."""
    for number, line in lines:
        if len(line) > MAX_RECORD_BYTES:
            yield number, too_large()
        elif line := line.strip():
            yield number, line.encode("utf-8", "surrogateescape")


def text_lines(lines: Iterable[Line], text_field: str, keep_blank: bool) -> Iterator[Row]:
    """Each line as a post."""
    for number, line in lines:
        if keep_blank or not line.isspace():
            yield number, as_json({text_field: line.rstrip("\r\n")})


def as_json(record: dict[str, Any]) -> bytes | RecordError:
    """A record made from the file's text, in which a byte that did not decode is a surrogate."""
    try:
        value = compact_json(record)
    except orjson.JSONEncodeError:
        return RecordError("invalid_encoding", "not UTF-8: set --encoding, such as cp1252")
    return value if len(value) <= MAX_RECORD_BYTES else too_large()
