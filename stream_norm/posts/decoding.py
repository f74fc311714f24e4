"""Parse a record's bytes as JSON, within the limits."""

import json
import re
from typing import Any

import orjson

from stream_norm.posts.errors import RecordError
from stream_norm.posts.limits import MAX_DEPTH, MAX_RECORD_BYTES

# Escaped backslashes and whole pairs are matched only so as to step over them.
_SURROGATE_ESCAPE = re.compile(
    r"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(u[dD][89a-fA-F][0-9a-fA-F]{2}))"
)


def decode(value: bytes, *, exact: bool = False) -> Any:
    """Parse one record. Only with `exact` do integers past 64 bits keep all their digits."""
    size = len(value)
    if size > MAX_RECORD_BYTES:
        raise too_large()
    try:
        record = _decode_slowly(value) if exact else orjson.loads(value)
    except orjson.JSONDecodeError:
        record = _decode_slowly(value)
    if size > 2 * MAX_DEPTH and value.count(b"{") + value.count(b"[") > MAX_DEPTH:
        _check_depth(record)
    return record


def too_large() -> RecordError:
    """The error for a record past the size limit."""
    return RecordError("too_large", f"the record is larger than {MAX_RECORD_BYTES:,} bytes")


def too_deep() -> RecordError:
    """The error for a record past the nesting limit."""
    return RecordError("too_deep", f"the record is nested more than {MAX_DEPTH} deep")


def _decode_slowly(value: bytes) -> Any:
    """Also read what orjson refuses: half an emoji, a byte order mark, NaN, a raw tab."""
    try:
        text = value.decode("utf-8-sig", "surrogatepass")
    except UnicodeDecodeError as error:
        raise RecordError("invalid_encoding", f"not UTF-8 at byte {error.start + 1}") from None
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    text = _SURROGATE_ESCAPE.sub(lambda match: r"\ufffd" if match[1] else match[0], text)
    try:
        return json.loads(text, strict=False, parse_float=_float)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        raise RecordError("invalid_json", f"not JSON: {cause}") from None
    except ValueError:
        raise RecordError("invalid_json", "a number has thousands of digits") from None
    except RecursionError:
        raise too_deep() from None


def _float(literal: str) -> float | int:
    """Keep the digits of a long id that a data frame wrote as `1234567890123456789.0`."""
    whole = literal.removesuffix(".0")
    return int(whole) if len(whole) > 15 and whole.isdigit() else float(literal)


def _check_depth(record: Any) -> None:
    level = [record] if isinstance(record, dict | list) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return
    raise too_deep()
