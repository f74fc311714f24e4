"""The token-level measures of the shared tasks, with bootstrap intervals over posts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000
_Z = 1.96

Array = NDArray[np.float64]


class Tally(NamedTuple):
    """One post's tokens."""

    tokens: int
    needed: int  # the gold changes them
    changed: int  # the system changes them
    right: int  # changed, and as in the gold
    spoiled: int  # changed, though the gold keeps them


@dataclass(frozen=True)
class Estimate:
    """A percentage and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Scores:
    """A measure is None if there is nothing to divide by."""

    posts: int
    tokens: int
    needed: int
    changed: int
    right: int
    spoiled: int
    err: Estimate | None
    precision: Estimate | None
    recall: Estimate | None
    f1: Estimate | None
    accuracy: Estimate | None


def tally(tokens: Iterable[tuple[str, str, str]]) -> Tally:
    """Each token is its raw form, its gold form and the system's."""
    count = needed = changed = right = spoiled = 0
    for raw, gold, output in tokens:
        count += 1
        needed += gold != raw
        if output != raw:
            changed += 1
            right += output == gold
            spoiled += gold == raw
    return Tally(count, needed, changed, right, spoiled)


def score(tallies: Sequence[Tally]) -> Scores:
    table = np.array(tallies, np.float64).reshape(-1, len(Tally._fields))
    sums = _resampled(table)
    tokens, needed, changed, right, spoiled = sums.T
    return Scores(
        len(tallies),
        *Tally(*map(int, sums[0])),
        err=_ratio(right - spoiled, needed),
        precision=_ratio(right, changed),
        recall=_ratio(right, needed),
        f1=_ratio(2 * right, needed + changed),
        accuracy=_ratio(tokens - needed + right - spoiled, tokens),
    )


def err_change(before: Sequence[Tally], after: Sequence[Tally]) -> Estimate | None:
    """The difference between two systems on the same posts, by a paired bootstrap."""
    rows = [
        (new.right - new.spoiled - old.right + old.spoiled, old.needed)
        for old, new in zip(before, after, strict=True)
    ]
    return _ratio(*_resampled(np.array(rows, np.float64).reshape(-1, 2)).T)


def percent(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 2) if whole else None


def proportion(part: int, whole: int) -> Estimate | None:
    """With Wilson's interval, which holds for rare events too."""
    if not whole:
        return None
    centre = part + _Z**2 / 2
    margin = _Z * (part * (whole - part) / whole + _Z**2 / 4) ** 0.5
    low, high = ((centre + side * margin) / (whole + _Z**2) for side in (-1, 1))
    return Estimate(*(abs(round(100 * share, 3)) for share in (part / whole, low, high)))


def _resampled(table: Array) -> Array:
    """The columns' sums, then their sums in each resample of the rows."""
    generator = np.random.default_rng(0)
    size = len(table)
    draws = (generator.integers(size, size=size) for _ in range(RESAMPLES if size else 0))
    return np.array([table.sum(axis=0), *(np.bincount(d, minlength=size) @ table for d in draws)])


def _ratio(parts: Array, wholes: Array) -> Estimate | None:
    if not wholes[0]:
        return None
    shares = 100 * parts[wholes > 0] / wholes[wholes > 0]
    return Estimate(*(round(float(x), 2) for x in (shares[0], *np.percentile(shares, (2.5, 97.5)))))
