"""Open a file of records, of any supported format and compression."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO

from xopen import xopen

from stream_norm.errors import StreamNormError
from stream_norm.posts.errors import RecordError
from stream_norm.posts.files.documents import json_document
from stream_norm.posts.files.headers import Header, find_header, is_header
from stream_norm.posts.files.lines import (
    Row,
    json_lines,
    numbered_lines,
    read_line,
    split_name,
    text_lines,
)
from stream_norm.posts.files.tables import table_rows
from stream_norm.posts.limits import MAX_RECORD_BYTES
from stream_norm.posts.options import RecordOptions

_HEADER_LINES = 30
_JSON_START = re.compile(r'\s*(?:(?:\[\s*)?\{\s*(?:"|$)|\[\s*(?:"|$))')
_NOT_TEXT = {
    ("\udcff\udcfe", "\udcfe\udcff"): "is UTF-16: set --encoding utf-16",
    ("PK\x03\x04", "\udcd0\udccf\x11"): "is a workbook or a ZIP archive: save or unpack it as CSV",
    ("PAR1\x15",): "is Parquet: export it as JSON Lines or CSV",
}


class _UnreadableError(StreamNormError):
    """The file's bytes cannot be decompressed or decoded."""


@dataclass
class RecordFile:
    """An open file. `header` is a table's; `raw` gives its bytes as they are stored."""

    name: str
    format: str
    rows: Iterator[Row]
    header: Header | None
    raw: IO[bytes]


@contextmanager
def open_records(
    path: Path | str,
    options: RecordOptions,
    format: str | None = None,
    encoding: str = "utf-8",
    *,
    keep_blank: bool = False,
) -> Iterator[RecordFile]:
    """Open a file. `keep_blank` makes a post of each blank line of plain text too."""
    name = "standard input" if path == "-" else str(path)
    with ExitStack() as stack:
        raw = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        header = None
        try:
            with _decoding():
                stream = stack.enter_context(_text_stream(raw, encoding))
                head = _read_head([], stream, 1)
                _check_is_text(head)
                format = format or _format(name, head)
                text_field = options.text_field or "text"
                if format == "text" or not "".join(head).strip():
                    rows = text_lines(numbered_lines(head, stream), text_field, keep_blank)
                elif format in ("csv", "tsv"):
                    lines = numbered_lines(head, stream)
                    top = list(islice(lines, len(head) + _HEADER_LINES))
                    separator = "\t" if format == "tsv" else ","
                    header = find_header([text for _, text in top], separator, options)
                    rows = table_rows(chain(top[header.line :], lines), header)
                elif _is_document(_read_head(head, stream, 2)):
                    rows = json_document("".join(head), stream, text_field)
                else:
                    rows = json_lines(numbered_lines(head, stream))
        except StreamNormError as error:
            raise StreamNormError(f"{name}: {error}") from None
        yield RecordFile(name, format, _until_unreadable(rows), header, raw)


def _text_stream(raw: IO[bytes], encoding: str) -> IO[str]:
    try:
        if codecs.lookup(encoding).name == "utf-8":
            encoding = "utf-8-sig"
    except LookupError:
        raise StreamNormError(f"there is no text encoding named {encoding!r}") from None
    return io.TextIOWrapper(xopen(raw, "rb", threads=0), encoding, "surrogateescape", newline="")


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except StreamNormError:
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise _UnreadableError(f"cannot be read: {error}") from error


def _until_unreadable(rows: Iterator[Row]) -> Iterator[Row]:
    """End with an error where a file is cut short or corrupt, keeping the rows before it."""
    line = 0
    try:
        with _decoding():
            for row in rows:
                line = row[0]
                yield row
    except _UnreadableError as error:
        yield line + 1, RecordError("invalid_encoding", f"the rest of the file {error}")


def _read_head(head: list[str], stream: IO[str], count: int) -> list[str]:
    """Extend `head` until it has `count` lines that are not blank, or an overlong one."""
    missing = count - sum(not line.isspace() for line in head)
    while missing and len(head[-1] if head else "") <= MAX_RECORD_BYTES:
        if not (line := read_line(stream)):
            break
        head.append(line)
        missing -= not line.isspace()
    return head


def _check_is_text(head: list[str]) -> None:
    for starts, cause in _NOT_TEXT.items():
        if head and head[0].startswith(starts):
            raise StreamNormError(f"the file {cause}")


def _format(name: str, head: list[str]) -> str:
    """Go by the name. Dumps and exports are also saved as .txt, so that is only a default."""
    stated = split_name(name)[0]
    if stated not in (None, "text") or not head:
        return stated or "text"
    if _JSON_START.match(head[-1]):
        return "json"
    return "csv" if is_header(head[-1]) else "text"


def _is_document(head: list[str]) -> bool:
    """Whether values span lines. Either kind of JSON is often saved under the other's name."""
    first, second, *_ = [line for line in head if not line.isspace()] + ["", ""]
    if not _JSON_START.match(first):
        return False
    if first.lstrip().startswith("["):
        return not (second and first.rstrip().endswith("]"))
    if first.rstrip().endswith("}") or len(first) > MAX_RECORD_BYTES:
        return False
    return not second.startswith("{")
