"""Correct a syllable when a similar one makes the phrase far likelier.

A candidate's odds are what the phrase gains in probability, less the cost of the slip.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from stream_norm.burmese.names import CONTEXT, SIMILARITY
from stream_norm.burmese.pack import (
    AFTER,
    BEFORE,
    LISTED,
    LONGEST_WORD,
    PARTICLE,
    STANDARD,
    TARGET,
    BurmesePack,
)
from stream_norm.burmese.proposal import Proposal, chance
from stream_norm.burmese.script import (
    ASAT,
    CACHE_SIZE,
    STACK,
    TONES,
    onset_and_rhyme,
)
from stream_norm.burmese.segmenter import Lattice, Word

_SIMILAR = 0.6
_REACH = 3  # how many syllables of a corrected word may come before the slip
_LONGEST_NAME = 3
_LEAST_ODDS = -2.5  # less likely candidates are not even shown
_MOST_CONFIDENCE = 0.95
_STACK = re.compile(f"(.){ASAT}?{STACK}(.)")

# What was meant -> the cost of the slip, and its category.
Slips = dict[str, tuple[float, str]]


class Speller:
    def __init__(self, pack: BurmesePack) -> None:
        self._pack = pack
        self._costs = pack.lists.costs
        self._syllables = frozenset(pack.lists.syllables)
        self._titles = frozenset(pack.lists.titles)
        self._slips = lru_cache(CACHE_SIZE // 4)(self._find_slips)
        self._stacked: dict[str, list[str]] = {}
        for syllable in pack.lists.syllables:
            for loose in _unstacked(syllable):
                self._stacked.setdefault(loose, []).append(syllable)

    def propose(self, lattice: Lattice) -> Iterator[Proposal]:
        written = lattice.syllables
        behind: list[float] = []
        for word in lattice.words:
            if self._is_settled(word):
                continue
            for at in range(word.first, word.last):
                for first, last, meant, slip, category in self._candidates(written, at):
                    behind = behind or lattice.behind()
                    found = self._best_word(lattice, behind, first, last, meant)
                    if found is None or found[0] - slip - self._costs[SIMILARITY] < _LEAST_ODDS:
                        continue
                    gain, start, end, corrected = found
                    # A slip that gives a real word shows only in its neighbours.
                    analyzer = CONTEXT
                    if not word.flags & STANDARD and word.cost > self._costs["rare_word"]:
                        if similarity(written[start:end], corrected) >= _SIMILAR:
                            analyzer = SIMILARITY
                    odds = gain - slip - self._costs[analyzer]
                    if not self._titles.isdisjoint(written[max(at - _LONGEST_NAME, 0) : at]):
                        odds -= self._costs["name"]
                    if odds > _LEAST_ODDS:
                        confidence = _MOST_CONFIDENCE * chance(odds)
                        text = "".join(corrected)
                        yield Proposal(start, end, text, confidence, analyzer, category)

    def _is_settled(self, word: Word) -> bool:
        if word.flags & (PARTICLE | LISTED):
            return True
        common = word.flags & STANDARD or word.cost < self._costs["common_word"]
        return bool(common) and word.last - word.first > 1

    def _candidates(
        self, written: Sequence[str], at: int
    ) -> Iterator[tuple[int, int, str, float, str]]:
        """The syllables to replace, the one that was meant, and the slip's cost and category."""
        if not "က" <= written[at][0] <= "အ":
            return
        slips = self._slips(written[at])
        if written[at] in self._pack.lists.in_new_words:
            # A real syllable is only doubted for one that forms a word with a neighbour.
            meant: set[str] = set()
            if at:
                meant |= self._pack.beside(AFTER, written[at - 1]).intersection(slips)
            if at + 1 < len(written):
                meant |= self._pack.beside(BEFORE, written[at + 1]).intersection(slips)
        else:
            meant = set(slips)
        for syllable in sorted(meant):
            yield at, at + 1, syllable, *slips[syllable]
        for first in (at - 1, at):
            if first >= 0 and first + 1 < len(written):
                joined = written[first] + written[first + 1]
                options = self._stacked.get(joined, [])
                if (closed := _with_mark(joined, ASAT)) in self._syllables:
                    options = [*options, closed]
                for syllable in options:
                    yield first, first + 2, syllable, self._costs["join"], "spelling"

    def _best_word(
        self, lattice: Lattice, behind: list[float], first: int, last: int, meant: str
    ) -> tuple[float, int, int, list[str]] | None:
        """The gain, span and syllables of the best word that holds the new syllable."""
        written, best = lattice.syllables, None
        changed = [meant, *written[last : last + LONGEST_WORD - 1]]
        for start in range(first, max(first - _REACH, 0) - 1, -1):
            if start < first:
                if changed[0] not in self._pack.beside(AFTER, written[start]):
                    break
                changed = [written[start], *changed]
            for length, cost, flags in self._pack.words_starting(changed):
                if flags & TARGET and length > first - start:
                    end = start + length + last - first - 1
                    gain = lattice.ahead[0] - behind[start] - cost - lattice.ahead[end]
                    if length == 1:
                        gain -= self._costs["lone_syllable"]
                    if best is None or gain > best[0]:
                        best = gain, start, end, changed[:length]
        return best

    def _find_slips(self, written: str) -> Slips:
        lists = self._pack.lists
        near = extract(
            written, lists.syllables, scorer=Levenshtein.distance, score_cutoff=1, limit=None
        )
        slips: Slips = {}
        for meant, distance, _ in near:
            if distance and "က" <= meant[0] <= "အ":
                kind = "letter_typo" if _letters(meant) != _letters(written) else "mark_typo"
                slips[meant] = self._costs[kind], "typo"
        for meant in self._stacked.get(written, ()):
            slips[meant] = self._costs["join"], "spelling"
        once = list(self._confused(written, 0.0))
        twice = [slip for text, cost in once for slip in self._confused(text, cost)]
        for meant, cost in once + twice:
            if meant in self._syllables and meant != written:
                if meant not in slips or cost < slips[meant][0]:
                    slips[meant] = cost, "spelling"
        return slips

    def _confused(self, written: str, so_far: float) -> Iterator[tuple[str, float]]:
        """What may have been meant, by one known confusion."""
        for wrong, rights in self._pack.lists.confusions.items():
            if wrong in written:
                for right, cost in rights.items():
                    if wrong:
                        yield written.replace(wrong, right, 1), so_far + cost
                    else:
                        yield _with_mark(written, right), so_far + cost


def similarity(first: Sequence[str], second: Sequence[str]) -> float:
    """Dice's coefficient on the unigrams and bigrams of two words' onsets and rhymes."""
    ours, theirs = _grams(first), _grams(second)
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


def _grams(word: Sequence[str]) -> Counter[object]:
    parts = [part for syllable in word for part in onset_and_rhyme(syllable)]
    return Counter([*parts, *pairwise(["^", *parts, "$"])])


def _letters(syllable: str) -> list[str]:
    return [character for character in syllable if character < "\u102b"]


def _with_mark(syllable: str, mark: str) -> str:
    """Add a medial, a tone mark or an asat where it belongs."""
    if mark > ASAT:
        onset, rhyme = onset_and_rhyme(syllable)
        return onset[0] + "".join(sorted(onset[1:] + mark)) + rhyme
    if mark + syllable[-1] in (TONES[0] + ASAT, ASAT + TONES[1]):
        return syllable[:-1] + mark + syllable[-1]
    return syllable + mark


def _unstacked(syllable: str) -> set[str]:
    """How people write a stack that they cannot type: side by side, or with one letter of it."""
    return {
        syllable[: match.start()] + loose + syllable[match.end() :]
        for match in _STACK.finditer(syllable)
        for upper, lower in [match.groups()]
        for loose in (upper + ASAT + lower, upper + lower, upper, lower, lower + ASAT)
    }
