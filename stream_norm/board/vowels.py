"""Dropped vowels: `wrked`, `tmbien`."""

from rapidfuzz.distance import LCSseq

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.keys import skeleton, unaccent
from stream_norm.packs.pack import SKELETON, Pack

_MOST = 3


class Vowels:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def propose(self, word: Word) -> list[Proposal]:
        plain = word.plain
        alike = self._pack.words_with(SKELETON, skeleton(plain))
        if not alike:
            return []
        fuller = [
            near
            for near in alike
            if len(near) > len(plain) and LCSseq.similarity(plain, unaccent(near)) == len(plain)
        ]
        return [(near, 1 / rank) for rank, near in enumerate(fuller[:_MOST], 1)]
