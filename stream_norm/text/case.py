"""Read a word's case and script, and give them to the word's replacement."""

import re
from collections.abc import Callable, Mapping
from enum import IntEnum

_APOSTROPHE = re.compile("[’‘`´;]")
_LONG_RUN = re.compile(r"(\D)\1\1\1+")


class Shape(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2
    MIXED = 3


LOWER, TITLE, UPPER, MIXED = Shape  # ten times quicker to look up than an enum's members


def shape_of(word: str) -> Shape:
    """A word with one letter, a capital (`U`, `B4`), is TITLE: only its neighbours can tell."""
    if word.islower() or word == word.lower():
        return LOWER
    rest = word[1:]
    if rest == rest.lower():
        return TITLE
    return UPPER if word.isupper() else MIXED


def fold(word: str) -> str:
    """The form that a word is looked up by: lower case, plain apostrophe, runs cut to three."""
    word = word.lower()
    if not word.isalpha():
        word = _APOSTROPHE.sub("'", word)
    return _LONG_RUN.sub(r"\1\1\1", word) if _LONG_RUN.search(word) else word


class Script:
    """How a language's letters differ from Unicode's defaults.

    capitals: small letters with a capital of their own, such as Turkish i and ı.
    second: the small letters of a second script, and how the first spells each.
    """

    def __init__(
        self, capitals: Mapping[str, str] | None = None, second: Mapping[str, str] | None = None
    ) -> None:
        capitals, second = capitals or {}, second or {}
        self._up = str.maketrans(dict(capitals))
        self._small = str.maketrans({capital: small for small, capital in capitals.items()})
        self._across = str.maketrans({**second, **{k.upper(): v for k, v in second.items()}})
        self._back = {first: letter for letter, first in second.items()}
        self._spellings = re.compile("|".join(sorted(self._back, key=len, reverse=True)))
        # Lower case, in the first script.
        self.lower: Callable[[str], str] = self._lower if capitals or second else str.lower
        self.fold: Callable[[str], str] = self._fold if capitals or second else fold

    def _lower(self, word: str) -> str:
        return self.cased(word, LOWER).translate(self._across)

    def _fold(self, word: str) -> str:
        return fold(self._lower(word))

    def cased(self, word: str, shape: Shape) -> str:
        """The word in exactly this shape."""
        return self.raised(word.translate(self._small).lower(), shape)

    def raised(self, text: str, shape: Shape) -> str:
        """The text with the capitals that this shape adds."""
        if shape is UPPER:
            return text.translate(self._up).upper()
        if shape is TITLE:
            return text[:1].translate(self._up).upper() + text[1:]
        return text

    def written_like(self, text: str, original: str) -> str:
        """A lower-case text in the script, and with the apostrophe, of the original."""
        if self._back and original.translate(self._across) != original:
            text = self._spellings.sub(lambda match: self._back[match[0]], text)
        return text.replace("'", "’") if "’" in original else text


DEFAULT_SCRIPT = Script()
