"""How much more often than by chance two words stand together."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import exp, log
from pathlib import Path

import numpy as np

from stream_norm.packs.storage import map_bytes, map_trie, write_trie

# What stands for a token that is not a word.
BOUNDARY = "<s>"
NUMBER = "<0>"
_STAND_INS = {"mention": "<@>"} | dict.fromkeys(("number", "price", "date", "time"), NUMBER)
SENTENCE_OPENERS = frozenset({BOUNDARY, "<@>", ":", '"'})

# Before a word, this keys its uses in edited text, where it is never noise for another.
IN_CLEAN_TEXT = "="

_STEPS = 12  # counts are stored as their logarithm times this, in a byte
_COUNTS = [exp(level / _STEPS) for level in range(256)]
_CACHE_SIZE = 30_000
_TOTAL = " "
_UNSEEN_COUNT = 0.7


def stand_in(kind: str, text: str) -> str:
    """The context key of a token that is not a word."""
    if kind == "punctuation" and text[0] in ',:"-(&/':
        return text[0]
    if kind == "number" and text in ("2", "4"):  # often words, so no evidence about numbers
        return text
    return _STAND_INS.get(kind, BOUNDARY)


class Bigrams:
    def __init__(self, folder: Path) -> None:
        self._trie = map_trie(folder / "bigrams.marisa")
        self._row = self._trie.get
        self._levels = map_bytes(folder / "bigrams.npy")
        self._total = self.count(_TOTAL) or 1.0
        self._word_count = lru_cache(_CACHE_SIZE)(self.count)

    def __iter__(self) -> Iterator[str]:
        """Each word, and each pair joined by a space."""
        yield from self._trie

    def count(self, key: str) -> float:
        """Of a word, or of two joined by a space; 0 if too rare to have been kept."""
        row = self._row(key)
        return 0.0 if row is None else _COUNTS[self._levels[row]]

    def association(self, first: str, second: str) -> float:
        """Smoothed mutual information: near 0 where the counts are too small to tell."""
        expected = self._word_count(first) * self._word_count(second) / self._total
        if not expected:
            return 0.0
        seen = self.count(f"{first} {second}") or min(expected, _UNSEEN_COUNT)
        return log((seen + 1) / (expected + 1))


def write_bigrams(folder: Path, counts: Mapping[str, int], total: int) -> None:
    counts = {**counts, _TOTAL: max(total, 1)}
    trie = write_trie(folder / "bigrams.marisa", counts)
    levels = [round(log(counts[trie.restore_key(row)]) * _STEPS) for row in range(len(trie))]
    np.save(folder / "bigrams.npy", np.minimum(levels, 255).astype(np.uint8))
