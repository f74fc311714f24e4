"""Standard words that share a noisy word's contexts in unlabelled posts."""

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.pack import Pack


class Mined:
    def __init__(self, pack: Pack) -> None:
        self._table = pack.mined

    def propose(self, word: Word) -> list[Proposal]:
        if not word.stats.posts:
            return []
        entries = (entry.partition("=") for entry in self._table.get(word.text).split("|"))
        return [(text, float(similarity)) for text, _, similarity in entries if text]
