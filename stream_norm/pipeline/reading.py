"""Read a chunk (the text between two spaces) once, and remember what it holds."""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from typing import Literal

from stream_norm.packs.bigrams import BOUNDARY, stand_in
from stream_norm.pipeline.terms import Term
from stream_norm.text.case import fold
from stream_norm.text.elision import APOSTROPHES, widened
from stream_norm.text.tokenizer import STOPS, Span, lone_token, tokenize

ENTITY_KINDS = frozenset({"url", "mention", "hashtag", "cashtag", "email"})
CACHE_SIZE = 100_000
# Longer chunks seldom come again.
_LONGEST_CACHED = 22
_search_letter = re.compile(r"[^\W\d_]|[@＠]").search


@dataclass(slots=True)
class Spot:
    """A word that needs more than counting, at an offset within its chunk."""

    start: int
    text: str
    term: Term
    # The context keys of its neighbours, if they are in the same chunk.
    before: str | None = None
    after: str | None = None


# A chunk's number of words, its entities (kind, text, start) and its spots.
Reading = tuple[int, tuple[tuple[str, str, int], ...], tuple[Spot, ...]]
QUIET: Reading = (1, (), ())
_WORDLESS: Reading = (0, (), ())


class Reader:
    """Each cache is emptied when it is full.

    `term_of` gives None for a known word that stays.
    """

    def __init__(
        self,
        term_of: Callable[[str], Term | None],
        key_of: Callable[[str], str] = fold,
        listed: Container[str] = (),
    ) -> None:
        self._term_of = term_of
        self._key_of = key_of
        self._listed = listed
        self._common: Callable[[], Iterable[str]] = tuple
        # The chunks whose reading is QUIET, which most are.
        self.quiet: set[str] = set()
        self.readings: dict[str, Reading] = {}
        self._terms: dict[str, Term | Literal[False] | None] = {}
        self._edges: dict[str, tuple[str, str]] = {}
        self._room = CACHE_SIZE

    def preload(self, common: Callable[[], Iterable[str]]) -> None:
        """Keep these quiet chunks at hand from now on."""
        self._common = common
        self.quiet.update(common())

    def read(self, chunk: str) -> Reading:
        """Work out the reading of a chunk that is in neither `quiet` nor `readings`."""
        if (core := chunk.rstrip(STOPS)).isalpha() and core in self.quiet:
            reading = QUIET
        elif (token := lone_token(chunk)) is None:
            reading = self._read_tokens(chunk) if _search_letter(chunk) else _WORDLESS
        else:
            kind, text, start = token
            if kind == "mention" or kind == "url":
                return 0, (token,), ()  # These would crowd out the words.
            if kind == "hashtag":
                reading = (0, (token,), ())
            elif kind == "number":
                reading = self._read_tokens(chunk) if len(chunk) == 1 else _WORDLESS
            elif text == chunk:
                term = self._terms.get(text) or self._term_of(text)
                reading = (1, (), (Spot(0, text, term),)) if term else QUIET
            elif chunk[start - 1] in APOSTROPHES or chunk[start + len(text) :][:1] in APOSTROPHES:
                reading = self._read_tokens(chunk)
            elif term := self._term(text):
                end = start + len(text)
                before = stand_in("punctuation", chunk[start - 1]) if start else None
                after = stand_in("punctuation", chunk[end]) if end < len(chunk) else None
                reading = (1, (), (Spot(start, text, term, before, after),))
            else:
                reading = QUIET
        if len(chunk) <= _LONGEST_CACHED:
            if reading is QUIET:
                self.quiet.add(chunk)
            else:
                self.readings[chunk] = reading
            self._room -= 1
            if self._room < 0:
                self._forget()
        return reading

    def edges(self, chunk: str) -> tuple[str, str]:
        """The context keys of a chunk's first and last tokens."""
        edges = self._edges.get(chunk)
        if edges is None:
            if chunk.isalpha() and chunk in self.quiet:
                edges = (self._key_of(chunk),) * 2
            elif token := lone_token(chunk):
                kind, text, start = token
                first, last = self._keys_of(kind, text)
                edges = (
                    stand_in("punctuation", chunk[0]) if start else first,
                    last if chunk.endswith(text) else stand_in("punctuation", chunk[-1]),
                )
            else:
                keys = self._keys(chunk, tokenize(chunk))
                edges = keys[0][1], keys[-1][2]
            if len(chunk) <= _LONGEST_CACHED:
                if len(self._edges) >= CACHE_SIZE // 4:
                    self._edges.clear()
                self._edges[chunk] = edges
        return edges

    def _read_tokens(self, chunk: str) -> Reading:
        tokens = tokenize(chunk)
        words, entities = 0, []
        for kind, start, end in tokens:
            if kind == "word":
                words += 1
            elif kind in ENTITY_KINDS:
                entities.append((kind, chunk[start:end], start))
        spots = {}
        doubtful = False
        for token, start, end in word_spans(chunk, tokens, self._listed):
            if term := self._term(text := chunk[start:end]):
                spots[token] = Spot(start, text, term)
                doubtful = doubtful or bool(term.choices)
        if doubtful:
            keys = self._keys(chunk, tokens)
            for at, (token, _, _) in enumerate(keys):
                if spot := spots.get(token):
                    spot.before = keys[at - 1][2] if at else None
                    spot.after = keys[at + 1][1] if at + 1 < len(keys) else None
        if words == 1 and not (entities or spots):
            return QUIET
        return words, tuple(entities), tuple(spots.values())

    def _keys(self, chunk: str, tokens: list[Span]) -> list[tuple[int, str, str]]:
        """Each token's start and its first and last context keys. A line break is a boundary."""
        keys = []
        previous_end = 0
        for kind, start, end in tokens:
            if start > previous_end:
                keys.append((-1, BOUNDARY, BOUNDARY))
            previous_end = end
            keys.append((start, *self._keys_of(kind, chunk[start:end])))
        if previous_end < len(chunk) or not keys:
            keys.append((-1, BOUNDARY, BOUNDARY))
        return keys

    def _keys_of(self, kind: str, text: str) -> tuple[str, str]:
        if kind == "word" and (term := self._term(text)):
            return term.first, term.last
        key = self._key_of(text) if kind == "word" else stand_in(kind, text)
        return key, key

    def _term(self, text: str) -> Term | None:
        """A word's term, from its reading as a chunk if it has one."""
        if text in self.quiet and text.isalpha():
            return None
        if (known := self._terms.get(text, False)) is not False:
            return known
        for spot in self.readings.get(text, QUIET)[2]:
            if spot.text == text:
                return spot.term
        term = self._term_of(text)
        if len(text) <= _LONGEST_CACHED:
            if len(self._terms) >= CACHE_SIZE // 4:
                self._terms.clear()
            self._terms[text] = term
        return term

    def _forget(self) -> None:
        # In place, since a scan may be under way.
        self.readings.clear()
        self.quiet.clear()
        self.quiet.update(self._common())
        self._room = CACHE_SIZE


def word_spans(
    chunk: str, tokens: list[Span], listed: Container[str]
) -> list[tuple[int, int, int]]:
    """The token's start, and the span, of each word that may be changed.

    A span takes in an apostrophe at its edge if the word is listed so: `'cause`.
    """
    if APOSTROPHES.isdisjoint(chunk) and len(chunk) > 1:
        return [(start, start, end) for kind, start, end in tokens if kind == "word"]
    spans = []
    for kind, start, end in tokens:
        if kind == "word" or (kind == "number" and len(chunk) == 1):
            first, last = widened(chunk, start, end)
            if first < start and first and chunk[first - 1].isalnum():
                continue  # the ending of @sam's
            for span in ((first, last), (first, end), (start, last)):
                if span != (start, end) and fold(chunk[slice(*span)]) in listed:
                    break
            else:
                span = start, end
            spans.append((start, *span))
    return spans
