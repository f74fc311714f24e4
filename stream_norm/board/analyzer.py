"""What an analyzer is given, and what it answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from stream_norm.packs.vocabulary import UNSEEN, WordStats

# A lower-case candidate and a confidence from 0 to 1. Proposing the word itself votes to keep it.
Proposal = tuple[str, float]


@dataclass(slots=True)
class Word:
    text: str  # lower case, with runs of a letter cut to three
    stats: WordStats
    plain: str  # without accents, apostrophes or repeated letters
    lookalikes: list[str]  # words of the pack with the same plain form

    @property
    def is_new(self) -> bool:
        """Whether it is in no corpus or dictionary of the pack."""
        return self.stats is UNSEEN


class Analyzer(Protocol):
    """Built from a `Pack`. The same word must always get the same proposals."""

    def propose(self, word: Word) -> Iterable[Proposal]: ...
