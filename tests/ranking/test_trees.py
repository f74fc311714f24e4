import numpy as np
import pytest

from stream_norm.errors import StreamNormError
from stream_norm.ranking.trees import Trees
from stream_norm.training.boosting import export_trees, fit_classifier
from stream_norm.training.rows import Rows

NAMES = ("a", "b", "c", "d")


@pytest.mark.parametrize("seed", range(3))
def test_exported_trees_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    table = np.column_stack([rng.integers(0, 9, (800, 2)), rng.normal(size=(800, 2)).round(2)])
    right = table[:, 0] * table[:, 2] + rng.normal(size=800) > table[:, 1] - 4
    classifier = fit_classifier(Rows(table, right, np.ones(800)))
    trees = Trees(export_trees(classifier, NAMES), NAMES)
    rows = table.tolist()
    ours = trees.probabilities(rows)
    assert ours == pytest.approx(classifier.predict_proba(table)[:, 1], abs=0.01)
    assert [trees.probabilities([row[2:]], row[:2])[0] for row in rows] == ours


def test_a_pack_from_a_later_release_says_so():
    with pytest.raises(StreamNormError, match="upgrade"):
        Trees([["new", 0.5, -1.0, 1.0]], NAMES)
