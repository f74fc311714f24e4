"""Marks words freely formed from a known one: `besote`, `Lisbon's`, `unfollowable`."""

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.board.rules import Rewriter
from stream_norm.packs.keys import unaccent
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import KNOWN


class Inflection:
    def __init__(self, pack: Pack) -> None:
        self._flags = pack.vocabulary.flags
        self._bases = Rewriter(pack.lists.inflections)

    def propose(self, word: Word) -> list[Proposal]:
        for base in self._bases(word.text):
            if (self._flags(base) | self._flags(unaccent(base))) & KNOWN:
                return [(word.text, 1.0)]
        return []
