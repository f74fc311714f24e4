"""Find and check a record's fields."""

import re
from functools import lru_cache
from typing import Any

from stream_norm.posts.errors import RecordError

_JSON_TYPES = {
    type(None): "null",
    bool: "a boolean",
    int: "a number",
    float: "a number",
    str: "a string",
    list: "an array",
    dict: "an object",
}
_PRIMARY_SUBTAG = re.compile(r"\s*([a-z]{2,3})(?![a-z])")
# `q..` is private use, which X gives to posts of only links, hashtags or mentions.
_NO_LANGUAGE = re.compile(r"und|zxx|mul|mis|art|nan|q[a-t][a-z]")
_RETIRED_CODES = {"in": "id", "iw": "he", "ji": "yi"}


def json_type(value: Any) -> str:
    """Name a value's type for an error message."""
    return _JSON_TYPES[type(value)]


def find(record: Any, path: str) -> Any:
    """The value under a name or a dotted path, or None."""
    if type(record) is dict and path in record:
        return record[path]
    for step in path.split("."):
        if type(record) is dict:
            record = record.get(step)
        elif type(record) is list and step.isdecimal() and int(step) < len(record):
            record = record[int(step)]
        else:
            return None
    return record


def string(value: Any, name: str) -> str:
    """The value of the text field `name`, which must be a string."""
    if type(value) is not str:
        raise RecordError("invalid_field", f"`{name}` is {json_type(value)}, not a string")
    return value


def identifier(value: Any) -> str | None:
    """An id as a string, so that no consumer rounds it."""
    if value is None or type(value) is str:
        return value or None
    if type(value) is int:
        return str(value)
    if type(value) is float:
        return None if value != value else repr(value).removesuffix(".0")
    if type(value) is dict and len(value) == 1:  # MongoDB's {"$oid": ...}, Avro's {"long": ...}
        return identifier(*value.values())
    raise RecordError("invalid_field", f"the id is {json_type(value)}, not a string or a number")


def may_be_rounded(value: Any) -> bool:
    """Whether this holds a float too large for its digits to be exact."""
    if type(value) is float:
        return abs(value) >= 2**53
    if type(value) is dict:
        return any(map(may_be_rounded, value.values()))
    return type(value) is list and any(map(may_be_rounded, value))


def language(tag: Any) -> str | None:
    """The primary subtag of `en-US` or `["en", "de"]`; None if it names no language."""
    if type(tag) is list and tag:
        tag = tag[0]
    return _primary_subtag(tag[:16]) if type(tag) is str else None


@lru_cache(maxsize=1024)
def _primary_subtag(tag: str) -> str | None:
    match = _PRIMARY_SUBTAG.match(tag.lower())
    if not match or _NO_LANGUAGE.fullmatch(match[1]):
        return None
    return _RETIRED_CODES.get(match[1], match[1])
