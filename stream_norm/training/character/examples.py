"""The pairs that the character model learns from. None comes from labelled posts."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from rapidfuzz.distance import Indel

from stream_norm.training.corpus import Counts
from stream_norm.training.mined_pairs import read_mined
from stream_norm.training.noise import Noise
from stream_norm.training.recipe import Recipe

Pair = tuple[str, str]  # as written, and standard

_LONGEST = 24
# Words are drawn by their count to this power: rare words are the ones that the lists lack.
_FLATTENING = 0.5
_PHRASES = 0.08  # of the noise
_LEAST_COSINE, _LEAST_RESEMBLANCE = 0.3, 0.7  # of a mined pair


def listed_pairs(recipe: Recipe) -> list[Pair]:
    """The entries of the language's lists, with the words that they say to keep."""
    pairs = {word: word for word in sorted({*recipe.words, *recipe.lists.names})}
    pairs |= {word: readings[0] for word, readings in recipe.lists.replacements.items()}
    return [(word, form) for word, form in pairs.items() if len(word) <= _LONGEST]


def indirect_pairs(recipe: Recipe) -> list[Pair]:
    """Pairs that only shape the noise.

    The ranker learns from the examples how far to trust each analyzer, so the model must not know
    them by heart; and many mined pairs are wrong.
    """
    path = recipe.folder / "mined.tsv"
    mined = sorted(read_mined(path) if path.exists() else (), key=lambda pair: pair.similarity)
    pairs = {
        noisy: standard
        for noisy, standard, similarity in mined
        if similarity >= _LEAST_COSINE
        and Indel.normalized_similarity(noisy, standard) >= _LEAST_RESEMBLANCE
    }
    pairs |= {word: recipe.script.fold(form) for word, form in recipe.examples.items()}
    return [(word, form) for word, form in pairs.items() if word not in recipe.lists.replacements]


class CleanText:
    """Draws correct words, as they are or with noise."""

    def __init__(self, counts: Counts, known_noisy: Sequence[Pair], seed: int = 0) -> None:
        noisy = {word for word, form in known_noisy if word != form}
        self._words = Counter(
            {
                word: times
                for word, times in counts.words.items()
                if word.replace("'", "").isalpha() and len(word) <= _LONGEST and word not in noisy
            }
        )
        self._phrases = Counter(
            {
                f"{first} {second}": times
                for (first, second), times in counts.pairs.items()
                if first in self._words and second in self._words
            }
        )
        self._random = Random(seed)

    def unchanged(self, most: int) -> list[Pair]:
        return [(word, word) for word in self._draw(self._words, most, _FLATTENING)]

    def corrupted(self, noise: Noise, most: int) -> list[Pair]:
        phrases = round(most * _PHRASES)
        drawn = self._draw(self._words, most - phrases, _FLATTENING)
        drawn += self._draw(self._phrases, phrases, 1)
        return [pair for pair in noise.pairs(drawn) if pair[0] not in self._words]

    def _draw(self, counts: Counter[str], most: int, power: float) -> list[str]:
        weights = [times**power for times in counts.values()]
        return self._random.choices(list(counts), weights, k=most) if counts else []
