"""Standard words that share a noisy word's contexts in unlabelled posts."""

from string import digits

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.pack import Pack


class Mined:
    def __init__(self, pack: Pack) -> None:
        self._table = pack.mined

    def propose(self, word: Word) -> list[Proposal]:
        if not word.stats.posts:
            return []
        entries = (entry.partition("=") for entry in self._table.get(word.text).split("|"))
        bare = word.text.strip(digits)  # the number of `2weeks` is no noise
        return [(text, float(cosine)) for text, _, cosine in entries if text and text != bare]
