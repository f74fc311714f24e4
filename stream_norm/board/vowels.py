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
        fuller = [
            near
            for near in self._pack.words_with(SKELETON, skeleton(plain))
            if len(near) > len(plain) and LCSseq.similarity(plain, unaccent(near)) == len(plain)
        ]
        return [(near, 1 / rank) for rank, near in enumerate(fuller[:_MOST], 1)]
