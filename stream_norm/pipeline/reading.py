"""Read a chunk (the text between two spaces) once, and remember what it holds."""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass

from stream_norm.packs.bigrams import BOUNDARY, stand_in
from stream_norm.pipeline.terms import Term
from stream_norm.text.case import fold
from stream_norm.text.elision import APOSTROPHES, widened
from stream_norm.text.tokenizer import Span, lone_token, tokenize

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

    `term_of` gives None for a known word that stays, and `common` the quiet chunks to start with.
    """

    def __init__(
        self,
        term_of: Callable[[str], Term | None],
        key_of: Callable[[str], str] = fold,
        listed: Container[str] = (),
        common: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        self._term_of = term_of
        self._key_of = key_of
        self._listed = listed
        self._common = common
        self.quiet = set(common())  # the chunks whose reading is QUIET, which most are
        self.readings: dict[str, Reading] = {}
        self._terms: dict[str, Term | None] = {}
        self._edges: dict[str, tuple[str, str]] = {}
        self._room = CACHE_SIZE

    def read(self, chunk: str) -> Reading:
        """Work out the reading of a chunk that is in neither `quiet` nor `readings`."""
        token = lone_token(chunk)
        if token is None:
            reading = self._read_tokens(chunk) if _search_letter(chunk) else _WORDLESS
        else:
            kind, text, start = token
            if kind != "word":
                if kind in ENTITY_KINDS:
                    return 0, (token,), ()  # Handles and links would crowd out the words.
                reading = self._read_tokens(chunk) if len(chunk) == 1 else _WORDLESS
            else:
                bare = text == chunk
                term = self._term_of(text) if bare else self._term(text)
                if not bare and ((term and term.choices) or not APOSTROPHES.isdisjoint(chunk)):
                    reading = self._read_tokens(chunk)
                else:
                    reading = (1, (), (Spot(start, text, term),)) if term else QUIET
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
            if chunk in self.quiet and chunk.isalpha():
                key = self._key_of(chunk)
                edges = key, key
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
        entities = tuple([(k, chunk[s:e], s) for k, s, e in tokens if k in ENTITY_KINDS])
        spots = {}
        for token, start, end in word_spans(chunk, tokens, self._listed):
            if term := self._term(text := chunk[start:end]):
                spots[token] = Spot(start, text, term)
        if any(spot.term.options for spot in spots.values()):
            keys = self._keys(chunk, tokens)
            for at, (token, _, _) in enumerate(keys):
                if spot := spots.get(token):
                    spot.before = keys[at - 1][2] if at else None
                    spot.after = keys[at + 1][1] if at + 1 < len(keys) else None
        words = [token[0] for token in tokens].count("word")
        reading = (words, entities, tuple(spots.values()))
        return QUIET if reading == QUIET else reading

    def _keys(self, chunk: str, tokens: list[Span]) -> list[tuple[int, str, str]]:
        """Each token's start and its first and last context keys. A line break is a boundary."""
        keys = []
        previous_end = 0
        for kind, start, end in tokens:
            if start > previous_end:
                keys.append((-1, BOUNDARY, BOUNDARY))
            previous_end = end
            text = chunk[start:end]
            if kind == "word" and (term := self._term(text)):
                keys.append((start, term.first, term.last))
            else:
                key = self._key_of(text) if kind == "word" else stand_in(kind, text)
                keys.append((start, key, key))
        if previous_end < len(chunk) or not keys:
            keys.append((-1, BOUNDARY, BOUNDARY))
        return keys

    def _term(self, text: str) -> Term | None:
        if text in self.quiet and text.isalpha():
            return None
        if text in self._terms:
            return self._terms[text]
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
    plain = APOSTROPHES.isdisjoint(chunk)
    spans = []
    for kind, start, end in tokens:
        if kind == "word" or (kind == "number" and len(chunk) == 1):
            first, last = (start, end) if plain else widened(chunk, start, end)
            if first < start and first and chunk[first - 1].isalnum():
                continue  # the ending of @sam's
            for span in ((first, last), (first, end), (start, last)):
                if span != (start, end) and fold(chunk[slice(*span)]) in listed:
                    break
            else:
                span = start, end
            spans.append((start, *span))
    return spans
