"""Missing or misplaced apostrophes: `doesnt`, `does'nt`."""

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.pack import Pack


class Apostrophe:
    def __init__(self, pack: Pack) -> None:
        del pack

    def propose(self, word: Word) -> list[Proposal]:
        if not word.lookalikes:
            return []
        bare = word.text.replace("'", "")
        return [(near, 1.0) for near in word.lookalikes if near.replace("'", "") == bare]
