"""A text with some spans replaced, and the way back to the original's offsets."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple


class Fix(NamedTuple):
    """Replace `original[start:end]`, which is never empty."""

    start: int
    end: int
    replacement: str


class Repaired:
    """`text` is `original` with `fixes`, which are sorted and do not overlap, applied."""

    __slots__ = ("_ends", "_starts", "fixes", "original", "text")

    def __init__(self, original: str, fixes: list[Fix]) -> None:
        self.original = original
        self.fixes = fixes
        self._starts: list[int] = []
        self._ends: list[int] = []
        parts: list[str] = []
        position = length = 0
        for start, end, replacement in fixes:
            parts += (original[position:start], replacement)
            length += start - position
            self._starts.append(length)
            length += len(replacement)
            self._ends.append(length)
            position = end
        parts.append(original[position:])
        self.text = "".join(parts)

    def replacement_spans(self) -> list[tuple[int, int]]:
        """Where each fix's replacement lies in `text`."""
        return list(zip(self._starts, self._ends, strict=True))

    def to_original(self, start: int, end: int) -> tuple[int, int]:
        """Return the smallest span of the original that covers `text[start:end]` with whole fixes.

        Characters dropped at either edge of the span stay outside it.
        """
        first = bisect_right(self._starts, start) - 1
        if first >= 0:
            fix, after = self.fixes[first], start - self._ends[first]
            start = fix.start if after < 0 else fix.end + after
        last = bisect_left(self._starts, end) - 1
        if last >= 0:
            end = self.fixes[last].end + max(end - self._ends[last], 0)
        return start, max(start, end)

    def then(self, later: list[Fix]) -> "Repaired":
        """Add fixes whose offsets are into `text`, merging those that overlap earlier ones."""
        if not later:
            return self
        if not self.fixes:
            return Repaired(self.original, later)
        second = Repaired(self.text, later)
        # Each span of the original with its growth in length; overlapping spans become one fix.
        spans = [(start, end, len(new) - (end - start)) for start, end, new in self.fixes]
        spans += [(*self.to_original(a, b), len(new) - (b - a)) for a, b, new in later]
        merged: list[list[int]] = []
        for start, end, growth in sorted(spans):
            if merged and start < merged[-1][1]:
                merged[-1][1] = max(merged[-1][1], end)
                merged[-1][2] += growth
            else:
                merged.append([start, end, growth])
        fixes = []
        shift = 0
        for start, end, growth in merged:
            fixes.append(Fix(start, end, second.text[start + shift : end + shift + growth]))
            shift += growth
        return Repaired(self.original, fixes)


def minimal_fix(start: int, old: str, new: str) -> Fix:
    """Return the fix that turns `old`, found at `start`, into `new`, less what they share."""
    head = tail = 0
    shared = min(len(old) - 1, len(new))
    while head < shared and old[head] == new[head]:
        head += 1
    while head + tail < shared and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    return Fix(start + head, start + len(old) - tail, new[head : len(new) - tail])
