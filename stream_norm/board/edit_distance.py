"""Typing errors, also beside repeats and missing accents: `definately`, `semama`."""

from rapidfuzz.distance import OSA

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.keys import deletions, plain_key
from stream_norm.packs.pack import DELETION, Pack

_MOST = 4
_SHORTEST = 3


class EditDistance:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._neighbours = _neighbouring_keys(pack.lists.keyboard)

    def propose(self, word: Word) -> list[Proposal]:
        plain = word.plain
        if len(plain) < _SHORTEST or not plain.isalpha():  # a digit is no slip: 2weeks
            return []
        found = self._pack.index.found(DELETION, (plain, *deletions(plain)))
        if not found:
            return []
        # Two edits from a word that no corpus has lead nowhere.
        farthest = 1 if word.is_new else 2
        stats = self._pack.vocabulary.stats
        ranked = sorted(
            (distance, -stats(near).general, near, key)
            for near in set(" ".join(found).split())
            if 0 < (distance := OSA.distance(plain, key := plain_key(near))) <= farthest
        )
        return [
            (near, 1.0 if self._is_slip(plain, key) else 0.8 / distance)
            for distance, _, near, key in ranked[:_MOST]
        ]

    def _is_slip(self, typed: str, meant: str) -> bool:
        """One key struck for its neighbour."""
        if len(typed) != len(meant):
            return False
        wrong = [a + b for a, b in zip(typed, meant, strict=True) if a != b]
        return len(wrong) == 1 and wrong[0] in self._neighbours


def _neighbouring_keys(rows: list[str]) -> set[str]:
    places = {key: (y, x + y / 2) for y, row in enumerate(rows) for x, key in enumerate(row)}
    return {
        a + b
        for a, (ay, ax) in places.items()
        for b, (by, bx) in places.items()
        if abs(ay - by) <= 1 and abs(ax - bx) <= 1
    }
