"""Score rows with boosted trees, in a few integer operations whatever their number and depth.

This is QuickScorer (Lucchese et al. 2015), with the leaves of all trees as the bits of one
integer. A test that sends a row right rules out the leaves on its left, and the row's leaf in each
tree is the first one left.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import accumulate
from math import exp
from operator import and_, getitem, lshift
from typing import Any

from stream_norm.errors import StreamNormError

_UNITS = 512  # of a leaf's score in 1


class Trees:
    def __init__(self, trees: Sequence[Any], features: Sequence[str]) -> None:
        # feature -> threshold -> the leaves that a greater value rules out
        self._tests: dict[str, dict[float, int]] = {name: {} for name in features}
        self._first_leaves = self._base = 0
        leaves: list[int] = []
        for tree in trees:
            first = len(leaves)
            self._first_leaves |= 1 << first
            self._flatten(tree, leaves)
            self._base += (least := min(leaves[first:]))
            leaves[first:] = [score - least for score in leaves[first:]]
        # Plane n has the leaves whose score has bit n set, so counting bits sums the scores.
        self._planes = [
            int("".join(["01"[score >> bit & 1] for score in reversed(leaves)]), 2)
            for bit in range(max(leaves, default=0).bit_length())
        ]
        self._every = every = (1 << len(leaves)) - 1
        self._thresholds = [sorted(tests) for tests in self._tests.values()]
        # For each feature, the leaves left by a value above n thresholds; 0 stands for them all.
        self._masks = [
            [0, *accumulate((every ^ tests[threshold] for threshold in sorted(tests)), and_)]
            for tests in self._tests.values()
        ]
        self._tests.clear()

    def _flatten(self, node: Any, leaves: list[int]) -> None:
        if not isinstance(node, list):
            leaves.append(round(node * _UNITS))
            return
        feature, threshold, left, right = node
        if feature not in self._tests:
            raise StreamNormError(f"the pack needs the feature {feature}: upgrade stream-norm")
        first = len(leaves)
        self._flatten(left, leaves)
        tests = self._tests[feature]
        tests[threshold] = tests.get(threshold, 0) | (1 << len(leaves) - first) - 1 << first
        self._flatten(right, leaves)

    def probabilities(
        self, rows: Iterable[Sequence[float]], shared: Sequence[float] = ()
    ) -> list[float]:
        """`shared` has the first features, which are the same for all, and each row the rest."""
        masks, thresholds = self._masks, self._thresholds
        start = _narrow(self._every, masks, thresholds, shared)
        masks, thresholds = masks[len(shared) :], thresholds[len(shared) :]
        bits = range(len(self._planes))
        result = []
        for row in rows:
            left = _narrow(start, masks, thresholds, row)
            reached = left ^ (left & left - self._first_leaves)
            counts = map(int.bit_count, map(reached.__and__, self._planes))
            result.append(1 / (1 + exp((self._base + sum(map(lshift, counts, bits))) / -_UNITS)))
        return result


def _narrow(
    leaves: int, masks: list[list[int]], thresholds: list[list[float]], values: Sequence[float]
) -> int:
    passed = map(bisect_left, thresholds, values)
    narrowed: int = reduce(and_, filter(None, map(getitem, masks, passed)), leaves)
    return narrowed
