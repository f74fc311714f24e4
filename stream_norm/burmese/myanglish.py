"""Myanglish, which is Burmese in Latin letters, to Burmese script.

One search reads a row of Latin words as English and Burmese words by their frequencies, and pays
for each change of language.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import NamedTuple

from stream_norm.burmese.names import CATEGORY_OF, MYANGLISH
from stream_norm.burmese.pack import (
    AFTER,
    COST_STEPS,
    ENGLISH,
    PHRASE,
    ROMAN,
    TARGET,
    BurmesePack,
    key_of,
)
from stream_norm.burmese.proposal import Proposal, chance
from stream_norm.burmese.script import CACHE_SIZE
from stream_norm.text.tokenizer import Span

_LONGEST_SPELLING = 9
_LONGEST_TOKEN = 24
_LONGEST_WORD = 5  # syllables
_LONGEST_PHRASE = 3  # tokens
_LONGEST_ROW = 40  # tokens; a longer row is read in parts
_BEAM = 12
_SURELY_ENGLISH = 4  # letters: a shorter English word may be Myanglish by chance
# Latin letters do not show the tone, so even sure Myanglish may get the wrong word.
_MOST_CONFIDENCE = 0.75
_STRETCHED = re.compile(r"(.)\1\1+")
_SENTENCE_ENDS = ".!?။\n"


class _Step(NamedTuple):
    """The best way to a letter: its last word, which is None if English, and where that began."""

    cost: float
    start: int
    was_burmese: bool
    word: str | None


class Myanglish:
    def __init__(self, pack: BurmesePack) -> None:
        self._pack = pack
        self._costs = pack.costs
        self._readings = lru_cache(CACHE_SIZE)(self._find_readings)
        self._as_burmese = lru_cache(CACHE_SIZE)(self._find_word)
        self._begins_words = lru_cache(CACHE_SIZE)(pack.begins_words)
        self._as_english = lru_cache(CACHE_SIZE)(self._find_english)

    def propose(self, text: str, words: Sequence[Span], has_script: bool) -> Iterator[Proposal]:
        """`has_script`: the writer can type Burmese, so a lone Latin word is English."""
        edge = self._costs["switch" if has_script else "myanglish_post"]
        rows = (row for row in _rows(text, words) if len(row) > 1 or not has_script)
        found = [proposal for row in rows for proposal in self._convert(text, row, edge)]
        converted = [text[first:last].lower().split() for first, last, *_ in found]
        # In a post that is mostly English, English words that can be read as Myanglish stay.
        mostly_english = 2 * sum(map(len, converted)) <= len(words)
        for proposal, tokens in zip(found, converted, strict=True):
            if not (mostly_english and all(self._pack.indexed(ENGLISH, t) for t in tokens)):
                yield proposal

    def _convert(self, text: str, row: list[Span], edge: float) -> Iterator[Proposal]:
        tokens = [_STRETCHED.sub(r"\1\1", text[start:end].lower()) for _, start, end in row]
        bounds = [0, *accumulate(map(len, tokens))]
        number_at = {bound: number for number, bound in enumerate(bounds)}
        english = [self._as_english(token) for token in tokens]
        path = self._search(tokens, bounds, english, edge, _opens_sentence(text, row[0][1]))
        margin = sum(english) - path[-1][1].cost
        confidence = round(_MOST_CONFIDENCE * chance(margin), 3)
        first, written = 0, ""
        for end, step in path:
            written += step.word or ""
            if end in number_at:
                last = number_at[end]
                if written and not any(slur in written for slur in self._pack.lists.slurs):
                    span = row[first][1], row[last - 1][2]
                    yield Proposal(*span, written, confidence, MYANGLISH, CATEGORY_OF[MYANGLISH])
                first, written = last, ""

    def _search(
        self, tokens: list[str], bounds: list[int], english: list[float], edge: float, opens: bool
    ) -> list[tuple[int, _Step]]:
        """The likeliest words, each with the letter that it ends at.

        `opens`: the row starts a sentence, so its first word is no postposition.
        """
        bound = self._pack.lists.postpositions if opens else ()
        syllables = [ways for token in tokens for ways in self._syllables_in(token)]
        # For each letter, the best way to it that ends in English (False) or Burmese (True).
        best: list[dict[bool, _Step]] = [{} for _ in range(bounds[-1] + 1)]
        best[0] = {False: _Step(0.0, 0, False, None), True: _Step(edge, 0, False, None)}
        number_at = {bound: number for number, bound in enumerate(bounds)}
        for start, ways in enumerate(best[:-1]):
            if not ways:
                continue
            words: list[tuple[int, float, str | None]] = [*self._words_at(syllables, start)]
            if not start:
                words = [word for word in words if word[2] not in bound]
            if (number := number_at.get(start)) is not None:
                words.append((bounds[number + 1], english[number], None))
                for last in range(number + 1, min(number + _LONGEST_PHRASE, len(tokens)) + 1):
                    for listed in self._pack.indexed(PHRASE, "+".join(tokens[number:last])):
                        words.append((bounds[last], self._costs["listed_myanglish"], listed))
            for end, cost, word in words:
                burmese = word is not None
                for was, way in ways.items():
                    total = way.cost + cost + (was != burmese) * self._costs["switch"]
                    if burmese not in best[end] or total < best[end][burmese].cost:
                        best[end][burmese] = _Step(total, start, was, word)
        end = bounds[-1]
        step = min(best[end].values(), key=lambda step: step.cost)
        path = []
        while end:
            path.append((end, step))
            end, step = step.start, best[step.start][step.was_burmese]
        return path[::-1]

    def _syllables_in(self, token: str) -> list[list[tuple[int, str, float]]]:
        """For each letter, the length, syllable and cost of each way to read on from it."""
        ways: list[list[tuple[int, str, float]]] = [[] for _ in token]
        english = self._as_english(token) if len(token) >= _SURELY_ENGLISH else inf
        if english < self._costs["common_english"] or token in self._pack.lists.english:
            return ways
        for at in range(len(token)):
            for length in range(1, min(_LONGEST_SPELLING, len(token) - at) + 1):
                glued = length < len(token)
                if not (glued and english < self._costs["unlisted_latin"]):
                    extra = glued * self._costs["glued_syllable"]
                    readings = self._readings(token[at : at + length])
                    ways[at] += [(length, syllable, cost + extra) for syllable, cost in readings]
        return ways

    def _words_at(
        self, syllables: list[list[tuple[int, str, float]]], start: int
    ) -> Iterator[tuple[int, float, str]]:
        growing: list[tuple[float, int, tuple[str, ...]]] = [(0.0, start, ())]
        for _ in range(_LONGEST_WORD):
            longer = []
            for so_far, at, head in growing:
                following = self._pack.beside(AFTER, head[-1]) if head else None
                for length, syllable, cost in syllables[at]:
                    if following is None or syllable in following:
                        word = (*head, syllable)
                        if (word_cost := self._as_burmese(word)) is not None:
                            yield at + length, so_far + cost + word_cost, "".join(word)
                        if at + length < len(syllables) and self._begins_words(word):
                            longer.append((so_far + cost, at + length, word))
            if not longer:
                return
            growing = sorted(longer, key=lambda way: way[0] - way[1])[:_BEAM]

    def _find_word(self, word: tuple[str, ...]) -> float | None:
        """The word's cost, or None if it may not be written."""
        cost, flags = self._pack.look_up(key_of(word)) or (0.0, 0)
        return cost if flags & TARGET else None

    def _find_readings(self, spelling: str) -> list[tuple[str, float]]:
        values = self._pack.indexed(ROMAN, spelling)
        costs = (int(steps) / COST_STEPS for steps in values[1::2])
        return list(zip(values[::2], costs, strict=True))

    def _find_english(self, token: str) -> float:
        if listed := self._pack.indexed(ENGLISH, token):
            return int(listed[0]) / COST_STEPS
        return self._costs["unlisted_latin"] + self._costs["unlisted_letter"] * len(token)


def _opens_sentence(text: str, start: int) -> bool:
    before = text[max(start - 3, 0) : start].rstrip(" ")
    return not before or before[-1] in _SENTENCE_ENDS


def _rows(text: str, words: Sequence[Span]) -> Iterator[list[Span]]:
    """The words that could be Myanglish, in rows with only spaces between them."""
    row: list[Span] = []
    for span in words:
        _, start, end = span
        word = text[start:end]
        if not (word.isascii() and word.isalpha() and len(word) <= _LONGEST_TOKEN):
            continue
        # A capital inside a sentence marks a name or an acronym.
        if not word.islower() and not (word.istitle() and _opens_sentence(text, start)):
            continue
        if row and (text[row[-1][2] : start] != " " or len(row) == _LONGEST_ROW):
            yield row
            row = []
        row.append(span)
    if row:
        yield row
