"""Divide work into parts of a bounded size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_T = TypeVar("_T")


def by_size(
    items: Iterable[_T], most: int, size_of: Callable[[_T], int]
) -> Iterator[tuple[list[_T], int]]:
    """Runs of items, with their sizes. Only a run of one item is larger than `most`."""
    part: list[_T] = []
    total = 0
    for item in items:
        size = size_of(item)
        if part and total + size > most:
            yield part, total
            part, total = [], 0
        part.append(item)
        total += size
    if part:
        yield part, total
