"""Fit boosted trees with scikit-learn, and export them as plain lists."""

from collections.abc import Sequence
from typing import Any

from sklearn.ensemble import HistGradientBoostingClassifier

from stream_norm.errors import StreamNormError
from stream_norm.ranking.features import FEATURES
from stream_norm.training.rows import Rows

_SETTINGS = {
    "max_iter": 120,
    "learning_rate": 0.1,
    "max_leaf_nodes": 32,
    "min_samples_leaf": 5,
    "l2_regularization": 1.0,
    "max_features": 0.2,
    "max_bins": 48,
    "early_stopping": False,
    "random_state": 0,
}


def fit_classifier(rows: Rows, **settings: Any) -> Any:
    """`settings` replace those of the ranker."""
    if len(set(rows.right)) < 2:
        raise StreamNormError("too little to train on: give labelled posts or fill slang.txt")
    classifier = HistGradientBoostingClassifier(**_SETTINGS | settings)
    return classifier.fit(rows.features, rows.right, sample_weight=rows.weights)


def export_trees(classifier: Any, features: Sequence[str] = FEATURES) -> list[object]:
    """The trees in the form of `Model.trees`. scikit-learn has no public way to read them."""
    trees = [_node(predictor.nodes, 0, features) for (predictor,) in classifier._predictors]
    return [round(float(classifier._baseline_prediction.item()), 4), *trees]


def _node(nodes: Any, number: int, features: Sequence[str]) -> object:
    node = nodes[number]
    if node["is_leaf"]:
        return round(float(node["value"]), 4)
    # Nudged up, since a threshold may be a value that the feature takes, which goes left.
    threshold = round(float(node["num_threshold"]) + 1e-5, 5)
    children = (_node(nodes, node[side], features) for side in ("left", "right"))
    return [features[node["feature_idx"]], threshold, *children]
