"""The paraphrase pool: for each unknown word, the standard words that it could stand for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from gensim.models import KeyedVectors

from stream_norm.board.board import BUILT_IN, Board, Reach
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import KNOWN, UNSEEN
from stream_norm.training.mining.embeddings import levelled
from stream_norm.training.mining.surface import Surface

NEIGHBOURS = 40
_BLOCK = 256  # words compared with all the others at once
_LOOKALIKE_FINDERS = {"accents", "apostrophe", "repetition", "phonetic", "vowels", "edit_distance"}


class Paraphrase(NamedTuple):
    standard: str
    via: str  # the word that was found near: the standard word, or a seed that stands for it
    cosine: float
    place: int  # among the nearest words, from 0; NEIGHBOURS if it only looks alike
    surface: float


class Pool:
    """`seeds` are noisy words whose standard form is known. A word is never its own seed."""

    def __init__(
        self, vectors: KeyedVectors, counts: Mapping[str, int], pack: Pack, seeds: Mapping[str, str]
    ) -> None:
        self._pack = pack
        self._board = Board(pack, BUILT_IN.keys() - _LOOKALIKE_FINDERS)
        self._surface = Surface(pack.sound_key)
        self._row: Mapping[str, int] = vectors.key_to_index
        self._unit = levelled(vectors, counts)
        flags = pack.vocabulary.flags
        words = [word for word in vectors.index_to_key if _is_word(word)]
        meanings = {
            word: seeds.get(word, word) for word in words if word in seeds or flags(word) & KNOWN
        }
        self._meanings = {w: m for w, m in meanings.items() if not self._board.is_slur(m)}
        self._targets = list(self._meanings)
        self._target_vectors = self._unit[[self._row[word] for word in self._targets]]
        self.unknown = [
            word
            for word in words
            if self._board.reach(word, pack.vocabulary.stats(word)) is Reach.GUESS
        ]

    def nearest(self, words: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
        """Each word with its nearest standard words and seeds, nearest first."""
        most = min(NEIGHBOURS + 1, len(self._targets))
        for start in range(0, len(words), _BLOCK):
            block = words[start : start + _BLOCK]
            distances = -self._unit[[self._row[word] for word in block]] @ self._target_vectors.T
            for word, row in zip(block, distances, strict=True):
                best = row.argpartition(most - 1)[:most] if most else np.zeros(0, int)
                near = (self._targets[at] for at in best[row[best].argsort()].tolist())
                yield word, [other for other in near if other != word][:NEIGHBOURS]

    def paraphrases(self, word: str, near: Sequence[str]) -> list[Paraphrase]:
        """From the words near it and those that look like it, one for each standard form."""
        places = dict.fromkeys(self._lookalikes(word), NEIGHBOURS)
        places |= {other: place for place, other in enumerate(near)}
        others = self._unit[[self._row[other] for other in places]]
        cosines = (others @ self._unit[self._row[word]]).tolist()
        best: dict[str, Paraphrase] = {}
        for (via, place), cosine in zip(places.items(), cosines, strict=True):
            standard = self._meanings[via]
            surface = self._surface(word, standard)
            if via != standard:
                # Squared, since what differs from a noisy spelling is two steps from its norm.
                surface = max(surface, self._surface(word, via) ** 2)
            found = Paraphrase(standard, via, cosine, place, surface)
            if standard != word and (standard not in best or merit(found) > merit(best[standard])):
                best[standard] = found
        return sorted(best.values(), key=merit, reverse=True)

    def _lookalikes(self, word: str) -> Iterator[str]:
        examined = self._board.examine(word, UNSEEN, Reach.GUESS)
        votes = self._board.vote(examined, Reach.GUESS)
        return (other for other in votes if other != word and other in self._meanings)


def merit(paraphrase: Paraphrase) -> float:
    """Surface similarity, weighed by how alike the two words' contexts are."""
    nearness = (max(paraphrase.cosine, 0.0) + 1 / (1 + paraphrase.place / 4)) / 2
    return float(paraphrase.surface**2 * nearness**0.5)


def _is_word(key: str) -> bool:
    return "<" not in key and any(map(str.isalpha, key))
