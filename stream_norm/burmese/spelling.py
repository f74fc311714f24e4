"""Correct a syllable when a similar one makes the phrase far likelier.

A candidate's odds are what the phrase gains in probability, less the cost of the slip.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from stream_norm.burmese.names import CONTEXT, SIMILARITY
from stream_norm.burmese.pack import (
    AFTER,
    BEFORE,
    KNOWN,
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
_NO_DOT_AFTER = (TONES[1], "က်", "စ်", "တ်", "ပ်")
_MARK = re.compile("[^\u1000-\u102a]")
_STACK = re.compile(f"(.){ASAT}?{STACK}(.)")

# What was meant -> the cost of the slip, and its category.
Slips = dict[str, tuple[float, str]]
# The first and last syllable to replace, the one that was meant, and the slip's cost and category.
_Candidate = tuple[int, int, str, float, str]


class Speller:
    def __init__(self, pack: BurmesePack) -> None:
        self._pack = pack
        self._costs = pack.costs
        self._least_doubt = min(self._costs[SIMILARITY], self._costs[CONTEXT])
        self._syllables = frozenset(pack.lists.syllables)
        self._titles = frozenset(pack.lists.titles)
        self._slips = lru_cache(CACHE_SIZE // 4)(self._find_slips)
        self._whole: dict[str, list[str]] = {}  # a syllable that fell apart -> what it may be
        self._by_letters: dict[str, list[str]] = {}
        for syllable in pack.lists.syllables:
            self._by_letters.setdefault(_letters(syllable), []).append(syllable)
            for loose in _unstacked(syllable) | _unclosed(syllable):
                self._whole.setdefault(loose, []).append(syllable)

    def propose(self, lattice: Lattice) -> Iterator[Proposal]:
        written, costs = lattice.syllables, self._costs
        behind: list[float] = []
        for word in lattice.words:
            if self._is_settled(word):
                continue
            for at in range(word.first, word.last):
                for first, last, meant, slip, category in self._candidates(written, at, word):
                    behind = behind or lattice.behind()
                    found = self._best_word(lattice, behind, first, last, meant)
                    if found is None or found[0] - slip - self._least_doubt < _LEAST_ODDS:
                        continue
                    gain, start, end, corrected = found
                    # A slip that gives a real word shows only in its neighbours.
                    analyzer = CONTEXT
                    if not word.flags & STANDARD and word.cost > costs["rare_word"]:
                        if similarity(written[start:end], corrected) >= _SIMILAR:
                            analyzer = SIMILARITY
                    # An unlisted word of real syllables may well be a name or a compound.
                    is_real = self._syllables.issuperset(written[first:last])
                    odds = gain - slip - costs[CONTEXT if is_real else analyzer]
                    if not self._titles.isdisjoint(written[max(at - _LONGEST_NAME, 0) : at]):
                        odds -= costs["name"]
                    if odds > _LEAST_ODDS:
                        confidence = _MOST_CONFIDENCE * chance(odds)
                        text = "".join(corrected)
                        yield Proposal(start, end, text, confidence, analyzer, category)

    def _is_settled(self, word: Word) -> bool:
        if word.flags & (PARTICLE | LISTED):
            return True
        common = word.flags & STANDARD or word.cost < self._costs["common_word"]
        return bool(common) and word.last - word.first > 1

    def _candidates(self, written: Sequence[str], at: int, word: Word) -> list[_Candidate]:
        syllable = written[at]
        if not "က" <= syllable[0] <= "အ":
            return []
        before = written[at - 1] if at else ""
        after = written[at + 1] if at + 1 < len(written) else ""
        # Nearly any word is one letter from another, so that slip is only for unlisted words.
        slips = self._slips(syllable, not word.flags & KNOWN)
        meant: Iterable[str] = slips
        if syllable in self._pack.lists.in_new_words:
            # A real syllable is only doubted for one that forms a word with a neighbour.
            beside = self._pack.beside
            meant = beside(AFTER, before).intersection(slips)
            meant |= beside(BEFORE, after).intersection(slips)
        found = [(at, at + 1, other, *slips[other]) for other in sorted(meant)]
        for first, neighbour, joined in (
            (at - 1, before, before + syllable),
            (at, after, syllable + after),
        ):
            if neighbour:
                for whole in self._whole.get(joined, ()):
                    found.append((first, first + 2, whole, self._costs["join"], "spelling"))
        return found

    def _best_word(
        self, lattice: Lattice, behind: list[float], first: int, last: int, meant: str
    ) -> tuple[float, int, int, list[str]] | None:
        """The gain, span and syllables of the best word that holds the new syllable."""
        written, best = lattice.syllables, None
        needs_neighbour = last - first == 1 and written[first] in self._syllables
        possessive = last - first == 1 and _is_possessive(written[first], meant)
        changed = [meant, *written[last : last + LONGEST_WORD - 1]]
        for start in range(first, max(first - _REACH, 0) - 1, -1):
            if start < first:
                if changed[0] not in self._pack.beside(AFTER, written[start]):
                    break
                changed = [written[start], *changed]
            for length, cost, flags in self._pack.words_starting(changed):
                if flags & TARGET and length > first - start:
                    end = start + length + last - first - 1
                    if possessive and end == last and length > 1:
                        continue
                    gain = lattice.ahead[0] - behind[start] - cost - lattice.ahead[end]
                    # Many names and loanwords are one slip from a rare word.
                    gain -= self._costs["rare_target"] * max(cost - self._costs["common_word"], 0)
                    if length == 1:
                        if needs_neighbour:
                            continue
                        gain -= self._costs["lone_syllable"]
                    if best is None or gain > best[0]:
                        best = gain, start, end, changed[:length]
        return best

    def _find_slips(self, written: str, any_letter: bool) -> Slips:
        letters = _letters(written)
        among = self._pack.lists.syllables if any_letter else self._by_letters.get(letters, [])
        near = extract(written, among, scorer=Levenshtein.distance, score_cutoff=1, limit=None)
        slips: Slips = {}
        for meant, distance, _ in near:
            if distance and "က" <= meant[0] <= "အ":
                kind = "mark_swap" if len(meant) == len(written) else "mark_typo"
                if _letters(meant) != letters:
                    kind = "letter_typo"
                slips[meant] = self._costs[kind], "typo"
        for meant in self._whole.get(written, ()):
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


def _is_possessive(written: str, plain: str) -> bool:
    """Whether it adds the dot below that any noun may end in: ဆရာ့ is "the teacher's"."""
    return written.replace(TONES[0], "") == plain and not plain.endswith(_NO_DOT_AFTER)


def _letters(syllable: str) -> str:
    return _MARK.sub("", syllable)


def _with_mark(syllable: str, mark: str) -> str:
    """Add a medial, a tone mark or an asat where it belongs."""
    if mark > ASAT:
        onset, rhyme = onset_and_rhyme(syllable)
        return onset[0] + "".join(sorted(onset[1:] + mark)) + rhyme
    if mark + syllable[-1] in (TONES[0] + ASAT, ASAT + TONES[1]):
        return syllable[:-1] + mark + syllable[-1]
    return syllable + mark


def _unclosed(syllable: str) -> set[str]:
    """Without its last asat, or with the medial ya that a needless conversion makes of it."""
    head, asat, tone = syllable.rpartition(ASAT)
    if not asat or tone not in TONES:
        return set()
    return {head + tone, head + "\u103b" + tone}


def _unstacked(syllable: str) -> set[str]:
    """How people write a stack that they cannot type: side by side, or with one letter of it."""
    return {
        syllable[: match.start()] + loose + syllable[match.end() :]
        for match in _STACK.finditer(syllable)
        for upper, lower in [match.groups()]
        for loose in (upper + ASAT + lower, upper + lower, upper, lower, lower + ASAT)
    }
