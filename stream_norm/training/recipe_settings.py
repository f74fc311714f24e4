"""Check the tables of a pack.toml, so that a slip is named before the build starts."""

import re
from collections.abc import Mapping
from types import UnionType
from typing import Any, get_args, get_origin

from stream_norm.errors import StreamNormError
from stream_norm.training.rule_lists import check_part

_NOUNS = {
    str: ("a string", "strings"),
    int: ("a whole number", "whole numbers"),
    bool: ("true or false", "booleans"),
    list: ("a list", "lists"),
    dict: ("a table", "tables"),
}


def check_table(table: Mapping[str, Any], types: Mapping[str, Any], name: str = "") -> None:
    """`types` has each setting's annotation."""
    for key, value in table.items():
        if key not in types:
            raise StreamNormError(
                f"unknown setting: {key}. {f'[{name}]' if name else 'The top of the file'} "
                f"takes {', '.join(types)}"
            )
        if not _fits(value, types[key]):
            raise StreamNormError(f"`{key}` must be {_described(types[key])}")


def check_patterns(config: Mapping[str, Any]) -> None:
    for key in ("sounds", "regional", "keep_in", "never_guessed"):
        for item in config.get(key, ()):
            if isinstance(item, list) and len(item) != 2:
                raise StreamNormError(f"`{key}` has {item}, which is not [pattern, replacement]")
            pattern = item if isinstance(item, str) else item[0]
            try:
                if key == "sounds":
                    check_part(pattern)
                re.compile(pattern).sub(item[1] if key == "regional" else "", "")
            except (re.error, IndexError) as error:
                raise StreamNormError(f"`{key}` has a bad pattern, {pattern}: {error}") from None


def _in_toml(annotation: Any) -> tuple[type, Any]:
    """The type of its TOML value, and the annotation of that value's items, if any."""
    if isinstance(annotation, UnionType):  # TOML has no None
        annotation = get_args(annotation)[0]
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is None:
        return annotation, None
    return (dict, arguments[1]) if origin is dict else (list, arguments[0])


def _fits(value: Any, annotation: Any) -> bool:
    kind, inner = _in_toml(annotation)
    items = value.values() if isinstance(value, dict) else value
    return type(value) is kind and (not inner or all(_fits(item, inner) for item in items))


def _described(annotation: Any, plural: bool = False) -> str:
    kind, inner = _in_toml(annotation)
    return _NOUNS[kind][plural] + (f" of {_described(inner, True)}" if inner else "")
