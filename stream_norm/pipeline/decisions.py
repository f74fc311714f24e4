"""Decide about a word on its own: the board proposes, and the trees rank."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import NamedTuple

from stream_norm.board.board import MARKERS, Board, Reach, Votes
from stream_norm.board.category import Categorizer
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import UNSEEN, WordStats
from stream_norm.ranking.features import FEATURES, describe
from stream_norm.ranking.trees import Trees

# Context seldom rescues a candidate below this, and every one kept costs time.
_LEAST_FOR_BEST, _LEAST_FOR_OTHERS, _LEAST_FOR_NEW = 0.12, 0.05, 0.18
_MOST_CHOICES = 3
_SIGHTINGS = 8  # that the trees count for
_new = tuple.__new__  # twice as quick as calling a named tuple's class


class Choice(NamedTuple):
    probability: float
    text: str
    analyzer: str
    category: str


class Decision(NamedTuple):
    keep: float = 1.0
    mark: str = ""  # the analyzer that recognised a word which no lexicon has
    choices: tuple[Choice, ...] = ()  # likeliest first

    def encode(self) -> str:
        choices = (f"{c.probability}={c.text}={c.analyzer}={c.category}" for c in self.choices)
        return "|".join([self.mark, str(self.keep), *choices])

    @classmethod
    def decode(cls, line: str) -> "Decision":
        mark, keep, *entries = line.split("|")
        choices = []
        for entry in entries:
            probability, text, analyzer, category = entry.split("=")
            choices.append(_new(Choice, (float(probability), text, analyzer, category)))
        return _new(cls, (float(keep), mark, tuple(choices)))


KEEP = Decision()
_decode = lru_cache(64)(Decision.decode)  # most lines hold only a mark


class Decider:
    def __init__(self, pack: Pack, disabled: Collection[str] = (), thorough: bool = False) -> None:
        self._pack = pack
        self._disabled = disabled
        self._stored = None if disabled else pack.decisions
        self._thorough = thorough
        self.is_stored = self._stored is not None

    @cached_property
    def board(self) -> Board:
        return Board(self._pack, self._disabled, self._thorough)

    @cached_property
    def categorize(self) -> Categorizer:
        return Categorizer(self._pack)

    @cached_property
    def trees(self) -> Trees:
        return Trees(self._pack.model.trees, FEATURES)

    def prepare(self) -> None:
        _ = self.board, self.categorize, self.trees

    def is_listed(self, word: str) -> bool:
        return word in self._pack.lists.replacements or word in self._pack.model.pairs

    def choice(self, word: str, text: str, confidence: float, analyzer: str) -> Choice:
        return Choice(confidence, text, analyzer, self.categorize(word, text.lower()))

    def may_change(self, word: str, reach: Reach) -> bool:
        return reach is not Reach.LISTED or self.is_listed(word)

    def decide(self, word: str, stats: WordStats, capitalised: bool = False) -> Decision:
        if self._stored is not None and stats is not UNSEEN:
            line = self._stored.get(word)
            return _decode(line) if line else KEEP
        reach = self.board.reach(word, stats, capitalised)
        if not self.may_change(word, reach):
            return KEEP
        votes, scores = self.rank(word, stats, reach)
        mark = next(filter(votes[word].__contains__, MARKERS), "") if votes[word] else ""
        keep = scores.pop(word)
        least = _LEAST_FOR_NEW if stats is UNSEEN else _LEAST_FOR_OTHERS
        if not scores or max(scores.values()) < max(least, _LEAST_FOR_BEST):
            return Decision(mark=mark) if mark else KEEP
        choices = tuple(
            self.choice(word, text, probability, next(iter(votes[text])))
            for text, probability in sorted(scores.items(), key=lambda s: -s[1])[:_MOST_CHOICES]
            if probability >= least
        )
        return Decision(keep, mark, choices)

    def rank(self, word: str, stats: WordStats, reach: Reach) -> tuple[Votes, dict[str, float]]:
        """The board's votes, and how likely each ranked candidate is to be right."""
        examined = self.board.examine(word, stats, reach)
        votes = self.board.vote(examined, reach)
        if len(votes) == 1:
            return votes, {word: 1.0}
        candidates, shared, rows = describe(self._pack, word, examined.plain, stats, votes)
        if len(candidates) == 1:
            return votes, {word: 1.0}
        probabilities = self.trees.probabilities(rows, shared)
        # They may sum to less than one, since the right form may be missing; never to more.
        total = max(sum(probabilities), 1.0)
        # The more often the labelled posts have the word, the more their own counts decide.
        counts = self._pack.model.pairs.get(word, {})
        weight = sum(counts.values()) + _SIGHTINGS
        return votes, {
            text: round((counts.get(text, 0) + _SIGHTINGS * probability / total) / weight, 3)
            for text, probability in zip(candidates, probabilities, strict=True)
        }
