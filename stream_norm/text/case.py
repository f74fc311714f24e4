"""Read a word's case, and give it to the word's replacement."""

import re
from enum import IntEnum

_LONG_RUN = re.compile(r"(\D)\1\1\1+")


class Shape(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2
    MIXED = 3


def shape_of(word: str) -> Shape:
    """A word with one letter, a capital (`U`, `B4`), is TITLE: only its neighbours can tell."""
    if word.islower() or word == word.lower():
        return Shape.LOWER
    rest = word[1:]
    if rest == rest.lower():
        return Shape.TITLE
    return Shape.UPPER if word.isupper() else Shape.MIXED


def apply_shape(text: str, shape: Shape) -> str:
    if shape is Shape.UPPER:
        return text.upper()
    if shape is Shape.TITLE:
        return text[:1].upper() + text[1:]
    return text


def fold(word: str) -> str:
    """The form that a word is looked up by: lower case, plain apostrophe, runs cut to three."""
    word = word.lower().replace("’", "'")
    return _LONG_RUN.sub(r"\1\1\1", word) if _LONG_RUN.search(word) else word
