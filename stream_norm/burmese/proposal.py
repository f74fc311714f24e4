"""A change that an analyzer proposes."""

from math import exp
from typing import NamedTuple


class Proposal(NamedTuple):
    """Replace the characters, or the syllables, from `first` to `last`, which is exclusive."""

    first: int
    last: int
    text: str
    confidence: float
    analyzer: str
    category: str


def chance(log_odds: float) -> float:
    return 1 / (1 + exp(min(-log_odds, 50)))
