"""Read a chunk (the text between two spaces) once, and remember what it holds."""

from collections.abc import Callable
from typing import Final, NamedTuple

from stream_norm.packs.bigrams import BOUNDARY, stand_in
from stream_norm.pipeline.terms import Term
from stream_norm.text.tokenizer import tokenize

ENTITY_KINDS = frozenset({"url", "mention", "hashtag", "cashtag", "email"})
CACHE_SIZE = 100_000
# Longer chunks, links among them, seldom come again.
_LONGEST_CACHED = 22


class Spot(NamedTuple):
    """A word that needs more than counting, at offsets within its chunk."""

    start: int
    end: int
    text: str
    term: Term
    before: str | None  # the context keys of its neighbours, if they are in the same chunk
    after: str | None


# Its length and a space, its number of words, its entities (kind, text, start, end), its spots,
# and the context keys of its first and last tokens. Plain tuples are the quickest to make.
Reading = tuple[int, int, tuple[tuple[str, str, int, int], ...], tuple[Spot, ...], str, str]
SPOTS: Final = 3
FIRST: Final = 4
LAST: Final = 5


class Reader(dict[str, Reading]):
    """`reader[chunk]` is its reading. The cache is emptied when it is full."""

    def __init__(self, term_of: Callable[[str], Term | str]) -> None:
        self._term_of = term_of
        self._terms: dict[str, Term | str] = {}

    def __missing__(self, chunk: str) -> Reading:
        words = 0
        keys: list[str] = []  # the first and last context keys of each token
        entities = []
        marked = []
        previous_end = 0
        for kind, start, end in tokenize(chunk):
            if start > previous_end:  # a line break or a tab
                keys += (BOUNDARY, BOUNDARY)
            previous_end = end
            text = chunk[start:end]
            if kind == "word" or (kind == "number" and len(chunk) == 1):
                words += kind == "word"
                term = self._terms.get(text) or self._new_term(text)
                if isinstance(term, str):
                    keys += (term, term)
                else:
                    marked.append((len(keys), (start, end, text, term)))
                    keys += (term.first, term.last)
            else:
                if kind in ENTITY_KINDS:
                    entities.append((kind, text, start, end))
                key = stand_in(kind, text)
                keys += (key, key)
        if previous_end < len(chunk) or not keys:
            keys += (BOUNDARY, BOUNDARY)
        spots: tuple[Spot, ...] = ()
        if marked:
            around = [None, *keys, None]
            spots = tuple([Spot(*spot, around[at], around[at + 3]) for at, spot in marked])
        reading = (len(chunk) + 1, words, tuple(entities), spots, keys[0], keys[-1])
        if len(chunk) <= _LONGEST_CACHED:
            if len(self) >= CACHE_SIZE:
                self.clear()
            self[chunk] = reading
        return reading

    def _new_term(self, text: str) -> Term | str:
        term = self._term_of(text)
        if len(text) <= _LONGEST_CACHED:
            if len(self._terms) >= CACHE_SIZE:
                self._terms.clear()
            self._terms[text] = term
        return term
