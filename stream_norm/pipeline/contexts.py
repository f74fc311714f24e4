"""Readings that the words around settle, from the language's contexts.txt."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from stream_norm.packs.keys import unaccent
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import KNOWN
from stream_norm.pipeline.decisions import Choice

_WINDOW = 60  # characters on each side


class Context(NamedTuple):
    """Where a reading holds. Each side is None if anything will do."""

    before: Callable[[str], object] | None
    after: Callable[[str], object] | None
    only_accents: bool  # then it holds only among words that have none


class Contexts:
    def __init__(self, pack: Pack, lines: Sequence[Sequence[str]]) -> None:
        self._flags = pack.vocabulary.flags
        self._lower = pack.script.lower
        self._lines = lines
        self.words = {word for word, *_ in lines if word.isalnum()}
        patterns = dict.fromkeys(f"(?:{word})" for word, *_ in lines if word not in self.words)
        self.any_pattern = re.compile("|".join(patterns)).fullmatch if patterns else None

    def readings(self, key: str, choices: Iterable[Choice]) -> Iterator[tuple[str, Context]]:
        """What each line for this word, or for `word>candidate`, would make of it."""
        subjects = [key, *[f"{key}>{choice.text}" for choice in choices]]
        patterned = self.any_pattern and any(map(self.any_pattern, subjects))
        if not patterned and key not in self.words:
            return
        for word, reading, before, after in self._lines:
            if word == key or word not in self.words:
                for match in filter(None, map(_compile(word).fullmatch, subjects)):
                    text = match.expand(reading) if "\\" in reading else reading
                    if text == key or all(self._flags(part) & KNOWN for part in text.split()):
                        yield text, _context(before, after, unaccent(text) == key != text)
                        break

    def settle(
        self, readings: Sequence[tuple[Choice, Context]], text: str, start: int, end: int
    ) -> Choice | None:
        """The first reading whose context this span has."""
        first, last = max(start - _WINDOW, 0), end + _WINDOW
        if end - start == 1 and text[start].isupper() and text[first:start].rstrip()[-1:].isalnum():
            return None  # an initial, or a letter that is meant
        left, right = self._plain(text[first:start]), self._plain(text[end:last])
        for choice, (before, after, only_accents) in readings:
            if (after and not after(right)) or (before and not before(left)):
                continue
            if not only_accents or unaccent(around := text[first:last]) == around:
                return choice
        return None

    def _plain(self, text: str) -> str:
        return unaccent(self._lower(text).replace("’", "'"))


# Most lines are never needed, so each is compiled on first use.
_compile = lru_cache(4096)(re.compile)


def _context(before: str, after: str, only_accents: bool) -> Context:
    return Context(
        _compile(rf"(?:\b|(?!\w))(?:{before})\s*$").search if before else None,
        _compile(rf"\s*(?:{after})(?!\B\w)").match if after else None,
        only_accents,
    )
