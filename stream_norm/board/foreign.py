"""Marks words that belong to another language."""

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.keys import unaccent
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import ZIPF_STEPS


class Foreign:
    def __init__(self, pack: Pack) -> None:
        self._letters = frozenset(unaccent(pack.lists.letters))

    def propose(self, word: Word) -> list[Proposal]:
        if self._letters.isdisjoint(word.plain):
            return [(word.text, 1.0)]
        # A word ten times commoner in another language is probably that language's.
        lead = (word.stats.foreign - max(word.stats.general, word.stats.posts)) / ZIPF_STEPS
        return [(word.text, min(lead / 3, 1.0))] if lead >= 1 else []
