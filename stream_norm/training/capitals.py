"""Learn when labellers correct capitals."""

from collections.abc import Iterable

import numpy as np

from stream_norm.packs.pack import Pack
from stream_norm.ranking.capitals import FEATURES, recasings
from stream_norm.text.case import Shape, shape_of
from stream_norm.training.boosting import export_trees, fit_classifier
from stream_norm.training.gold import GoldPost
from stream_norm.training.rows import Rows

_CLEAN_WEIGHT = 0.1


def fit_capitals(pack: Pack, posts: Iterable[GoldPost], clean: Iterable[str]) -> list[object]:
    texts = [(*_before_and_after(pack, post), 1.0) for post in posts]
    texts += [(sentence, sentence, _CLEAN_WEIGHT) for sentence in clean]
    features, right, weights = [], [], []
    for before, after, weight in texts:
        for start, end, forms, shared, rows in recasings(pack, before):
            features += [shared + row for row in rows]
            right += [form == after[start:end] for form in forms]
            weights += [weight] * len(forms)
    table = Rows(np.array(features, np.float64), np.array(right), np.array(weights))
    return export_trees(fit_classifier(table), FEATURES)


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
