"""Choose posts by their place in the file."""

import re
import sys
from dataclasses import dataclass

from stream_norm.errors import StreamNormError

_RANGE = re.compile(r"([0-9]{1,18})(?:(-)([0-9]{0,18}))?")


@dataclass(frozen=True)
class PostRanges:
    name: str
    ranges: tuple[range, ...]

    def __contains__(self, number: int) -> bool:
        return any(number in each for each in self.ranges)


ALL = PostRanges("all", (range(sys.maxsize),))


def parse_ranges(text: str) -> PostRanges:
    """`0-299,470-` or `all`. Posts count from 0, and both ends are included."""
    text = text.replace(" ", "")
    if text == ALL.name:
        return ALL
    ranges = []
    for item in text.split(","):
        match = _RANGE.fullmatch(item)
        if not match:
            raise StreamNormError(f"expected posts such as 0-299,470- or all, not {text!r}")
        first = int(match[1])
        last = int(match[3] or sys.maxsize) if match[2] else first
        if last < first:
            raise StreamNormError(f"the range {item} ends before it starts")
        ranges.append(range(first, last + 1))
    return PostRanges(text, tuple(ranges))
