"""Words spelled by their sound, with letters or digits: `kasa`, `skool`, `gr8`."""

from rapidfuzz.distance import Indel

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.pack import SOUND, Pack

_MOST = 3


class Phonetic:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def propose(self, word: Word) -> list[Proposal]:
        alike = self._pack.words_with(SOUND, self._pack.sound_key(word.plain))
        rank_of = {near: rank for rank, near in enumerate(alike, 1)}
        alike.sort(key=lambda near: Indel.distance(word.text, near))
        return [(near, 1 / rank_of[near]) for near in alike[:_MOST]]
