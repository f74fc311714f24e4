"""Words spelled by their sound, with letters or digits: `kasa`, `skool`, `gr8`."""

from rapidfuzz.distance import Indel

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.pack import SOUND, Pack

_MOST = 3
_FARTHEST = 4


class Phonetic:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def propose(self, word: Word) -> list[Proposal]:
        alike = self._pack.words_with(SOUND, self._pack.sound_key(word.plain))
        if not alike:
            return []
        # A word that no corpus has is seldom a respelling that keeps so few of the letters.
        farthest = _FARTHEST + len(word.text) - len(word.plain) if word.is_new else None
        ranked = [
            (distance, rank, near)
            for rank, near in enumerate(alike, 1)
            if (distance := Indel.distance(word.text, near)) <= (farthest or distance)
        ]
        return [(near, 1 / rank) for _, rank, near in sorted(ranked)[:_MOST]]
