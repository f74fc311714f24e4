"""Marks letters used as drawing or noise: `oOoOo`, `zzz`, `asdfasdf`."""

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.keys import skeleton
from stream_norm.packs.pack import Pack

_DRAWING = frozenset("o0xvwuz")
_SHORTEST_MASH = 6


class AsciiArt:
    def __init__(self, pack: Pack) -> None:
        self._rows = [frozenset(row) for row in pack.lists.keyboard]

    def propose(self, word: Word) -> list[Proposal]:
        text, plain = word.text, word.plain
        drawn = len(text) > 2 and (len(plain) == 1 or _DRAWING.issuperset(text))
        mashed = (
            len(plain) >= _SHORTEST_MASH
            and len(skeleton(plain)) >= 0.75 * len(plain)
            and any(sum(map(row.__contains__, plain)) >= 0.85 * len(plain) for row in self._rows)
        )
        return [(text, 1.0)] if drawn or mashed else []
