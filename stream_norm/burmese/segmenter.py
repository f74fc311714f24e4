"""Group syllables into the words whose frequencies make the likeliest phrase."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from stream_norm.burmese.pack import CUTS, BurmesePack

_LONGEST_NEW_WORD = 5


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
        costs = pack.costs
        unseen = (1, costs["unseen_syllable"], 0)
        in_new_words, unheard = pack.lists.in_new_words.get, costs["unheard_syllable"]
        spelt = [in_new_words(syllable, unheard) for syllable in syllables]
        new_word = costs["new_word"]
        self._starting = []
        self.ahead = ahead = [0.0] * (size + 1)
        best = [unseen] * size
        for at in range(size - 1, -1, -1):
            options = pack.words_starting(syllables, at)
            if not options or options[0][0] > 1:
                options = (unseen, *options)
            least = inf
            for option in options:
                if (cost := option[1] + ahead[at + option[0]]) < least:
                    least, best[at] = cost, option
            # Names and loanwords that the lexicon lacks are paid for by the syllable.
            new = new_word + spelt[at]
            for end in range(at + 2, min(at + _LONGEST_NEW_WORD, size) + 1):
                new += spelt[end - 1]
                if new + ahead[end] < least:
                    least, best[at] = new + ahead[end], (end - at, new, 0)
            if not best[at][2]:
                options = (*options, best[at])
            self._starting.append(options)
            ahead[at] = least
        self._starting.reverse()
        self.words: list[Word] = []
        at = 0
        while at < size:
            length, cost, flags = best[at]
            self.words.append(Word(at, at + length, cost, flags))
            at += length

    def tokens(self) -> list[Word]:
        """The words, with the loose compounds among them taken apart."""
        tokens = []
        for word in self.words:
            first, last, cost, flags = word
            if flags >> CUTS:
                for cut in range(first + 1, last):
                    if flags >> (CUTS + cut - word.first) & 1:
                        tokens.append(Word(first, cut, cost, flags))
                        first = cut
                word = Word(first, last, cost, flags)
            tokens.append(word)
        return tokens

    def behind(self) -> list[float]:
        """For each `i`, the least cost of the syllables before it."""
        costs = [0.0] + [inf] * len(self.syllables)
        for at, options in enumerate(self._starting):
            for length, cost, _ in options:
                costs[at + length] = min(costs[at + length], costs[at] + cost)
        return costs
