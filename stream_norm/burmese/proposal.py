"""A change that an analyzer proposes."""

from bisect import bisect_right
from collections.abc import Iterable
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


def apart(length: int, proposals: Iterable[Proposal]) -> list[Proposal]:
    """The proposals that overlap no earlier one, in the order of the text."""
    taken = bytearray(length)
    kept = []
    for proposal in proposals:
        first, last = proposal[:2]
        if taken.find(1, first, last) < 0:
            taken[first:last] = b"\x01" * (last - first)
            kept.append(proposal)
    return sorted(kept)


def overlapping(proposals: list[Proposal], start: int, end: int) -> Proposal | None:
    """The first of these sorted, separate proposals that overlaps the span."""
    at = bisect_right(proposals, start, key=lambda proposal: proposal.last)
    return proposals[at] if at < len(proposals) and proposals[at].first < end else None
