"""Learn how people respell words, and respell other words in the same ways."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from stream_norm.text.case import fold

_START, _END = "\x02", "\x03"
_LONGEST_SPAN = 4
_LEAST_COUNT = 2
# Below this, a pair is an acronym or another word, and teaches nothing about spelling.
_LEAST_SIMILARITY = 0.45
# How many sightings of a context weigh as much as the estimate that ignores it.
_PRIOR = 4.0
_TRIES = 5

# The letter before, the letters that change, and the letter after; "" for any letter.
_Context = tuple[str, str, str]


class _Change(NamedTuple):
    start: int
    end: int
    typed: str


class Noise:
    """Edit operations with their contexts, learned from (noisy, standard) pairs in lower case.

    The same pairs, seed and calls give the same noise.
    """

    def __init__(self, pairs: Iterable[tuple[str, str]], seed: int = 0) -> None:
        self._random = Random(seed)
        self._made: dict[_Context, Counter[str]] = defaultdict(Counter)
        self._chances: Counter[_Context] = Counter()
        self._known_rates: dict[_Context, dict[str, float]] = {}
        self._sizes: list[int] = []  # how many changes each pair has
        for noisy, standard in sorted(set(pairs)):
            if (
                noisy != standard
                and Indel.normalized_similarity(noisy, standard) >= _LEAST_SIMILARITY
            ):
                self._learn(_START + standard + _END, _START + noisy + _END)

    def corrupt(self, standard: str) -> str | None:
        """One noisy word for a word or phrase, folded; None if the operations give none.

        It may happen to be another standard word: callers with a lexicon should check.
        """
        padded = _START + standard + _END
        changes, rates = [], []
        for start, end in _spans(padded):
            for typed, rate in self._rates(_context(padded, start, end)).items():
                changes.append(_Change(start, end, typed))
                rates.append(rate)
        for _ in range(_TRIES if changes else 0):
            drawn = self._random.choices(changes, rates, k=self._random.choice(self._sizes))
            noisy = fold(_apply(padded, drawn)[1:-1])
            if noisy and noisy != standard and " " not in noisy:
                return noisy
        return None

    def pairs(self, standards: Iterable[str]) -> Iterator[tuple[str, str]]:
        """A (noisy, standard) pair for each word or phrase that can be corrupted."""
        return ((noisy, word) for word in standards if (noisy := self.corrupt(word)))

    def _learn(self, meant: str, typed: str) -> None:
        changes = _changes(meant, typed)
        self._sizes.append(len(changes))
        for start, end in _spans(meant):
            self._chances.update(_widening(_context(meant, start, end)))
        for change in changes:
            for context in _widening(_context(meant, change.start, change.end)):
                self._made[context][change.typed] += 1

    def _rates(self, context: _Context) -> dict[str, float]:
        """How often each respelling is made here, leaning on looser contexts where data is thin."""
        exact, left, right, anywhere = _widening(context)
        if anywhere not in self._made:
            return {}
        if context not in self._known_rates:
            rates = self._known_rates[context] = {}
            for typed, times in self._made[anywhere].items():
                if times >= _LEAST_COUNT:
                    base = self._rate(anywhere, typed, 0.0)
                    sides = self._rate(left, typed, base) * self._rate(right, typed, base)
                    rates[typed] = self._rate(exact, typed, min(sides / base, 1.0))
        return self._known_rates[context]

    def _rate(self, context: _Context, typed: str, prior: float) -> float:
        made = self._made[context][typed] if context in self._made else 0
        return (made + _PRIOR * prior) / (self._chances[context] + _PRIOR)


def _changes(meant: str, typed: str) -> list[_Change]:
    """The stretches that differ. An insertion is a change of the letter before it."""
    changes = []
    start = typed_start = 0
    for block in Levenshtein.editops(meant, typed).as_matching_blocks():
        if (block.a, block.b) != (start, typed_start):
            back = int(block.a == start)
            changes.append(_Change(start - back, block.a, typed[typed_start - back : block.b]))
        start, typed_start = block.a + block.size, block.b + block.size
    return changes


def _spans(padded: str) -> Iterator[tuple[int, int]]:
    yield 0, 1
    for start in range(1, len(padded) - 1):
        for end in range(start + 1, min(start + _LONGEST_SPAN + 1, len(padded))):
            yield start, end


def _context(padded: str, start: int, end: int) -> _Context:
    return padded[start - 1], padded[start:end], padded[end]


def _widening(context: _Context) -> tuple[_Context, _Context, _Context, _Context]:
    before, span, after = context
    return context, (before, span, ""), ("", span, after), ("", span, "")


def _apply(padded: str, changes: Iterable[_Change]) -> str:
    """Of two changes that overlap, the first is made."""
    pieces, done = [], 0
    for start, end, typed in sorted(changes):
        if start >= done:
            pieces += [padded[done:start], typed]
            done = end
    return "".join([*pieces, padded[done:]])
