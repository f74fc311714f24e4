"""Score rows with boosted trees, in a few array operations whatever their depth.

This is QuickScorer (Lucchese et al. 2015). Each tree's leaves are the bits of one integer. A test
that sends a row right rules out the leaves on its left, and the row's leaf is the first one left.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from stream_norm.errors import StreamNormError

MOST_LEAVES = 32
_ALL = 2**MOST_LEAVES - 1
# Features lie well within this, so one sorted array can hold the thresholds of them all.
_SPAN = 1e6
# Leaves are summed as integers, so that the order of the sum cannot matter.
_UNITS = 10_000


class Trees:
    def __init__(self, trees: Sequence[Any], features: Sequence[str]) -> None:
        self._columns = {name: column for column, name in enumerate(features)}
        self._shifts = np.arange(len(features)) * _SPAN
        tests: list[tuple[float, int, int]] = []
        leaves = np.zeros((len(trees), MOST_LEAVES))
        for number, tree in enumerate(trees):
            scores: list[float] = []
            self._flatten(tree, number, scores, tests)
            leaves[number, : len(scores)] = scores
        self._leaves = np.rint(leaves * _UNITS).astype(np.int64).ravel()
        self._first_leaf = np.arange(len(trees)) * MOST_LEAVES - 1

        table = np.array(tests).reshape(-1, 3)
        starts = self._shifts - _SPAN / 2
        self._thresholds = np.unique(np.concatenate([table[:, 0], starts]))
        # Row n: the leaves still possible when a feature is above n thresholds of the array.
        self._masks = np.full((len(self._thresholds) + 1, len(trees)), _ALL, np.uint32)
        rows = self._thresholds.searchsorted(table[:, 0]) + 1
        places = (rows, table[:, 1].astype(int))
        np.bitwise_and.at(self._masks, places, table[:, 2].astype(np.uint32))
        for block in np.split(self._masks, self._thresholds.searchsorted(starts) + 1):
            np.bitwise_and.accumulate(block, out=block)

    def _flatten(
        self, node: Any, tree: int, scores: list[float], tests: list[tuple[float, int, int]]
    ) -> None:
        if not isinstance(node, list):
            scores.append(node)
            return
        feature, threshold, left, right = node
        if feature not in self._columns:
            raise StreamNormError(f"the pack needs the feature {feature}: upgrade stream-norm")
        first = len(scores)
        self._flatten(left, tree, scores, tests)
        left_leaves = (1 << len(scores)) - (1 << first)
        tests.append((self._columns[feature] * _SPAN + threshold, tree, _ALL ^ left_leaves))
        self._flatten(right, tree, scores, tests)

    def probabilities(self, rows: Sequence[Sequence[float]]) -> list[float]:
        passed = self._thresholds.searchsorted(np.array(rows, np.float64) + self._shifts)
        possible = np.bitwise_and.reduce(self._masks.take(passed.T, axis=0))
        leaf = np.bitwise_count(possible ^ (possible - 1)) + self._first_leaf
        scores = self._leaves.take(leaf).sum(axis=1)
        result: list[float] = (1 / (1 + np.exp(scores / -_UNITS))).tolist()
        return result
