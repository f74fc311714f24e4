"""Learn when labellers correct capitals."""

from collections.abc import Iterable

import numpy as np

from stream_norm.packs.pack import Pack
from stream_norm.ranking.capitals import FEATURES, CaseDoubts
from stream_norm.text.case import Shape, shape_of
from stream_norm.training.boosting import export_trees, fit_classifier
from stream_norm.training.gold import GoldPost
from stream_norm.training.rows import Rows

# Weights, against 1 for a word of a labelled post.
_CLEAN, _SPOILED = 0.1, 0.1
_STRESSED_EVERY = 7  # words


def fit_capitals(pack: Pack, posts: Iterable[GoldPost], clean: Iterable[str]) -> list[object]:
    """No trees, if the posts correct no capital."""
    pairs = [_before_and_after(pack, post) for post in posts]
    if all(before == after for before, after in pairs):
        return []
    texts = [(before, after, 1.0) for before, after in pairs]
    texts += [(_spoiled(pack, after, at), after, _SPOILED) for at, (_, after) in enumerate(pairs)]
    texts += [(sentence, sentence, _CLEAN) for sentence in clean]
    doubts = CaseDoubts(pack)
    features, right, weights = [], [], []
    for before, after, weight in texts:
        for start, end, forms, shared, rows, _ in doubts(before):
            features += [shared + row for row in rows]
            right += [form == after[start:end] for form in forms]
            weights += [weight] * len(forms)
    if len(set(right)) < 2:
        return []
    # Labellers often differ about capitals, so the trees are small.
    classifier = fit_classifier(
        Rows(np.array(features), np.array(right), np.array(weights)),
        learning_rate=0.07,
        max_leaf_nodes=14,
        min_samples_leaf=10,
        l2_regularization=5.0,
        max_features=0.3,
        monotonic_cst=[int(name == "odds_for") for name in FEATURES],
    )
    return export_trees(classifier, FEATURES)


def _spoiled(pack: Pack, text: str, number: int) -> str:
    """By turns: shouted, with some words shouted, and with no capital after its first word."""
    words, cased = text.split(" "), pack.script.cased
    if number % 3 < 2:
        step = _STRESSED_EVERY if number % 3 else 1
        shouted = slice(number % step, None, step)
        words[shouted] = [cased(word, Shape.UPPER) for word in words[shouted]]
    else:
        words[1:] = [cased(word, Shape.LOWER) for word in words[1:]]
    spoiled = " ".join(words)
    return spoiled if len(spoiled) == len(text) else text


def _before_and_after(pack: Pack, post: GoldPost) -> tuple[str, str]:
    """The post with its words corrected but their case as written, and its gold text."""
    before, after = [], []
    for raw, gold in zip(post.raw, post.gold, strict=True):
        right = raw if gold is None else gold
        written = raw
        if pack.script.lower(raw) != pack.script.lower(right):
            shape = shape_of(raw.lstrip("\"'“(") or raw)
            written = pack.script.cased(right, Shape.TITLE if shape is Shape.MIXED else shape)
        if right:
            before.append(written if len(written) == len(right) else right)
            after.append(right)
    return " ".join(before), " ".join(after)
