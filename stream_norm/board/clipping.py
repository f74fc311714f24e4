"""Dropped endings: `prob`, `cumple`."""

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.pack import PREFIX, Pack


class Clipping:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def propose(self, word: Word) -> list[Proposal]:
        longer = self._pack.words_with(PREFIX, word.plain)
        return [(near, 1 / rank) for rank, near in enumerate(longer, 1)]
