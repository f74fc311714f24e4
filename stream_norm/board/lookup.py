"""Replacements seen in the labelled posts."""

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.pack import Pack


class Lookup:
    def __init__(self, pack: Pack) -> None:
        self._pairs = pack.model.pairs

    def propose(self, word: Word) -> list[Proposal]:
        seen = self._pairs.get(word.text)
        if not seen:
            return []
        total = sum(seen.values()) + 1
        return [(form, count / total) for form, count in seen.items()]
