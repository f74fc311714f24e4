"""The ranker's training rows: one for each candidate of each labelled word."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stream_norm.packs.pack import Pack
from stream_norm.pipeline.decisions import Decider
from stream_norm.ranking.features import FEATURES, describe
from stream_norm.training.labels import Labelled

# word -> each right form of it -> its weight
Forms = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Rows:
    features: NDArray[np.float64]
    right: NDArray[np.bool_]
    weights: NDArray[np.float64]

    @classmethod
    def join(cls, parts: Collection["Rows"]) -> "Rows":
        return cls(
            np.concatenate([part.features for part in parts]),
            np.concatenate([part.right for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )


def count_forms(posts: Iterable[Labelled]) -> dict[str, dict[str, int]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for post in posts:
        for word, form in set(post.words.values()):  # a repeat within a post is no new evidence
            counts[word][form] += 1
    return {word: dict(sorted(counts[word].items())) for word in sorted(counts)}


def rows_for(pack: Pack, forms: Forms, scale: float, disabled: Collection[str] = ()) -> Rows:
    decider = Decider(pack, disabled)
    board = decider.board
    features: list[list[float]] = []
    right: list[bool] = []
    weights: list[float] = []
    for word, weight_of in forms.items():
        stats = pack.vocabulary.stats(word)
        reach = board.reach(word, stats)
        if not decider.may_change(word, reach):
            continue
        examined = board.examine(word, stats, reach)
        votes = board.vote(examined, reach)
        if len(votes) == 1:
            continue
        total = sum(weight_of.values())
        # A common word's thousandth use teaches less than a new word's first.
        damping = scale / total**0.5
        candidates, shared, rows = describe(pack, word, examined.plain, stats, votes)
        for candidate, row in zip(candidates, rows, strict=True):
            wins = weight_of.get(candidate, 0)
            for is_right, weight in ((True, wins), (False, total - wins)):
                if weight:
                    features.append(shared + row)
                    right.append(is_right)
                    weights.append(weight * damping)
    table = np.array(features, np.float64).reshape(-1, len(FEATURES))
    return Rows(table, np.array(right, np.bool_), np.array(weights))
