"""Entries of the language's slang and misspelling lists, also when stretched (`plsss`)."""

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.pack import Pack


class WordList:
    def __init__(self, pack: Pack) -> None:
        self._replacements = pack.lists.replacements

    def propose(self, word: Word) -> list[Proposal]:
        if readings := self._replacements.get(word.text):
            return _weigh(word.text, readings)
        if not word.lookalikes:
            return []
        return [
            (reading, 0.4 * confidence)
            for short in word.lookalikes
            if len(short) < len(word.text) and short in self._replacements
            for reading, confidence in _weigh(short, self._replacements[short])
        ]


def _weigh(noisy: str, readings: list[str]) -> list[Proposal]:
    first = 1.0 if len(readings) == 1 else 0.8 if noisy in readings else 0.9
    return [(reading, 0.6 if rank else first) for rank, reading in enumerate(readings)]
