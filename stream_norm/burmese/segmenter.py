"""Group syllables into the words whose frequencies make the likeliest phrase."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from stream_norm.burmese.pack import LONGEST_WORD, BurmesePack


class Word(NamedTuple):
    """Syllables `first` to `last`, which is exclusive."""

    first: int
    last: int
    cost: float
    flags: int


class Lattice:
    """All the words in a phrase. `ahead[i]` is the least cost of the syllables from `i` on."""

    def __init__(self, pack: BurmesePack, syllables: Sequence[str]) -> None:
        self.syllables = syllables
        size = len(syllables)
        unseen = (1, pack.lists.costs["unseen_syllable"], 0)
        self._starting = []
        self.ahead = ahead = [0.0] * (size + 1)
        best = [unseen] * size
        for at in range(size - 1, -1, -1):
            options = list(pack.words_starting(syllables[at : at + LONGEST_WORD]))
            if not options or options[0][0] > 1:
                options.insert(0, unseen)
            self._starting.append(options)
            least = inf
            for option in options:
                if (cost := option[1] + ahead[at + option[0]]) < least:
                    least, best[at] = cost, option
            ahead[at] = least
        self._starting.reverse()
        self.words: list[Word] = []
        at = 0
        while at < size:
            length, cost, flags = best[at]
            self.words.append(Word(at, at + length, cost, flags))
            at += length

    def behind(self) -> list[float]:
        """For each `i`, the least cost of the syllables before it."""
        costs = [0.0] + [inf] * len(self.syllables)
        for at, options in enumerate(self._starting):
            for length, cost, _ in options:
                costs[at + length] = min(costs[at + length], costs[at] + cost)
        return costs
