"""The log odds that careful writers give a word a capital inside a sentence.

They are a sum: the word's own odds, and what each neighbour adds.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from stream_norm.packs.storage import map_bytes, map_trie, write_trie

SUREST = 6.0
SIDES = ("<<", "<", ">")  # of a word: two before it, before it and after it
_KEYS, _WEIGHTS = "cases.marisa", "cases.npy"
_STEPS, _ZERO = 10, 128  # a weight is stored in a byte
_ENDING = "\t"  # keys an ending, which is written backwards
_LONGEST_ENDING = 8


def endings(word: str) -> list[str]:
    """The keys of a word's endings, the empty one included."""
    backwards = _ENDING + word[::-1]
    return [backwards[: length + 1] for length in range(min(len(word), _LONGEST_ENDING) + 1)]


def lexicon_key(flags: int) -> str:
    return f" {flags}"


def neighbour_keys(side: str, key: str, odds: float) -> tuple[str, str, str]:
    """What a token on one of the SIDES is known by."""
    return f"{side}= {key}", f"{side}- {key[-2:]}", f"{side}^ {round(odds / 2)}"


def place_keys(before: str, word: str, after: str, odds_after: float) -> tuple[str, ...]:
    """After an article, a word is a noun unless one follows."""
    follows = odds_after > 0 if after[0].isalpha() else None
    return (
        f"{before} {word}",
        f"{word}  {after}",
        f"{before} _ {follows}",
        f"{before} -{word[-2:]} _",
    )


class CaseOdds:
    """Without its files, it gives even odds for every word."""

    def __init__(self, folder: Path) -> None:
        self._keys = None
        if (folder / _KEYS).exists():
            self._keys, self._weights = map_trie(folder / _KEYS), map_bytes(folder / _WEIGHTS)

    def of_word(self, word: str, flags: int) -> float:
        """A word that is not stored is judged by its endings and by which lexicons have it."""
        if self._keys is None:
            return 0.0
        if (row := self._keys.get(word)) is not None:
            return (self._weights[row] - _ZERO) / _STEPS  # type: ignore[no-any-return]
        odds = self.total([lexicon_key(flags), *self._keys.prefixes(_ENDING + word[::-1])])
        return max(-SUREST, min(odds, SUREST))

    def total(self, keys: Iterable[str]) -> float:
        if self._keys is None:
            return 0.0
        steps = 0
        for row in map(self._keys.get, keys):
            if row is not None:
                steps += self._weights[row] - _ZERO
        return steps / _STEPS


def write_case_odds(folder: Path, weights: Mapping[str, float]) -> None:
    trie = write_trie(folder / _KEYS, weights)
    levels = [round(weights[trie.restore_key(row)] * _STEPS) for row in range(len(trie))]
    np.save(folder / _WEIGHTS, np.clip(np.array(levels) + _ZERO, 0, 255).astype(np.uint8))
