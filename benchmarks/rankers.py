"""Compare a random forest with boosted trees on the same out-of-fold rows, and prune features.

Scores are of the ranker alone, before context, on the training posts' five folds.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from accuracy import UNREAD, markdown, workbench
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier

from stream_norm.ranking.features import FEATURES
from stream_norm.ranking.trees import Trees
from stream_norm.training.boosting import export_trees, fit_classifier
from stream_norm.training.gold import read_gold
from stream_norm.training.rows import Rows, count_forms, rows_for
from stream_norm.training.trainer import Fold

KEPT_SHARES = (0.75, 0.5, 0.3)
TIMED_WORDS = 100
SELF = FEATURES.index("is_self")

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Word:
    rows: Array  # one for each candidate
    wins: Array  # the tokens for which each is right


@dataclass(frozen=True)
class Split:
    training: Rows
    held: Rows
    words: list[Word]  # the held rows again, word by word
    needed: int


def read_splits(language: str, data: Path) -> list[Split]:
    posts = read_gold(data / "gold" / language / "train.norm")
    if language == "es":
        posts = [post for number, post in enumerate(posts) if number not in UNREAD]
    trainer = workbench(language, data).trainer
    folds = trainer.folds(posts)
    return [split(fold, trainer.rows(f for f in folds if f is not fold)) for fold in folds]


def split(fold: Fold, training: Rows) -> Split:
    words, needed = [], 0
    for word, forms in count_forms(fold.posts).items():
        tokens = sum(forms.values())
        needed += tokens - forms.get(word, 0)
        rows = rows_for(fold.pack, {word: forms}, 1.0)
        if len(rows.right):
            # A candidate that is sometimes right has two rows, weighted by how often.
            distinct, which = np.unique(rows.features, axis=0, return_inverse=True)
            right = np.bincount(which, rows.weights * rows.right) / np.bincount(which, rows.weights)
            words.append(Word(distinct, tokens * right))
    return Split(training, fold.rows, words, needed)


def fit_forest(rows: Rows) -> Any:
    forest = RandomForestClassifier(100, min_samples_leaf=3, random_state=0)
    return forest.fit(rows.features, rows.right, sample_weight=rows.weights)


def log_loss(model: Any, rows: Rows) -> float:
    chances = model.predict_proba(rows.features)[np.arange(len(rows.right)), rows.right.astype(int)]
    return float(np.average(-np.log(chances.clip(1e-3)), weights=rows.weights))


class Trial:
    """One kind of model on some of the features, fitted once for each split."""

    def __init__(
        self, splits: list[Split], fit: Callable[..., Any], features: Sequence[str] = FEATURES
    ) -> None:
        self._splits = splits
        self._columns = [FEATURES.index(name) for name in features]
        started = time.process_time()
        self.models = [fit(self._narrowed(each.training)) for each in splits]
        self.seconds = (time.process_time() - started) / len(splits)
        self._pairs = list(zip(self.models, splits, strict=True))

    def _narrowed(self, rows: Rows) -> Rows:
        return replace(rows, features=rows.features[:, self._columns])

    def err(self) -> float:
        gain = 0.0
        for model, each in self._pairs:
            rows = np.concatenate([word.rows for word in each.words])
            ends = np.cumsum([len(word.rows) for word in each.words])[:-1]
            scores = np.split(model.predict_proba(rows[:, self._columns])[:, 1], ends)
            for word, chances in zip(each.words, scores, strict=True):
                best = chances.argmax()
                if chances[best] / max(chances.sum(), 1) >= 0.5:
                    gain += word.wins[best] - word.wins[word.rows[:, SELF].argmax()]
        return 100 * gain / sum(each.needed for each in self._splits)

    def loss(self) -> float:
        return fmean(log_loss(model, self._narrowed(each.held)) for model, each in self._pairs)

    def importances(self) -> dict[str, float]:
        """How much the held rows' loss grows, in percent, when a feature is shuffled."""
        generator = np.random.default_rng(0)

        def shuffled(rows: Rows, column: int) -> Rows:
            features = rows.features.copy()
            generator.shuffle(features[:, column])
            return replace(rows, features=features)

        base = self.loss()
        losses = (
            fmean(log_loss(model, shuffled(each.held, column)) for model, each in self._pairs)
            for column in range(len(FEATURES))
        )
        return {name: 100 * (loss / base - 1) for name, loss in zip(FEATURES, losses, strict=True)}

    def time_a_word(self, predict: Callable[[Any], Any], batched: bool = False) -> str:
        """CPU microseconds."""
        words = [word.rows[:, self._columns] for word in self._splits[0].words]
        words = words if batched else words[:: len(words) // TIMED_WORDS or 1]
        calls = [np.concatenate(words)] if batched else [rows.tolist() for rows in words]
        started = time.process_time()
        for rows in calls:
            predict(rows)
        return f"{1e6 * (time.process_time() - started) / len(words):,.0f}"


def compare(language: str, forest: Trial, boosted: Trial) -> list[list[str]]:
    trees = Trees(export_trees(boosted.models[0]), FEATURES)
    rankers = [
        ("random forest", forest, forest.models[0].predict_proba),
        ("boosted trees", boosted, boosted.models[0].predict_proba),
        ("boosted trees, as shipped", boosted, trees.probabilities),
    ]
    return [
        [
            *(language, name, f"{trial.err():.1f}", f"{trial.loss():.4f}", f"{trial.seconds:.1f}"),
            *(trial.time_a_word(predict), trial.time_a_word(predict, batched=True)),
        ]
        for name, trial, predict in rankers
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="has gold/ and clean/")
    parser.add_argument("--languages", default="en,es", help="comma-separated; default: en,es")
    arguments = parser.parse_args()
    splits = {code: read_splits(code, arguments.data) for code in arguments.languages.split(",")}

    boosted = {code: Trial(own, fit_classifier) for code, own in splits.items()}
    rows = [r for c, own in splits.items() for r in compare(c, Trial(own, fit_forest), boosted[c])]
    header = ["Language", "Ranker", "ERR", "Log loss", "Fit, s", "µs a word", "In one batch"]
    print(markdown(header, rows), flush=True)

    # The packs share their features, so each counts by the language that needs it most.
    importances = [trial.importances() for trial in boosted.values()]
    ranked = sorted(FEATURES, key=lambda name: -max(each[name] for each in importances))
    rows = [
        [str(rank), name, *(f"{each[name]:.1f}" for each in importances)]
        for rank, name in enumerate(ranked, 1)
    ]
    print("Growth of the log loss, in percent, when a feature is shuffled:\n")
    print(markdown(["Rank", "Feature", *splits], rows), flush=True)

    trials = {len(FEATURES): list(boosted.values())}
    for share in KEPT_SHARES:
        kept = ranked[: round(share * len(ranked))]
        trials[len(kept)] = [Trial(own, fit_classifier, kept) for own in splits.values()]
    rows = [
        [str(count), *(cell for t in own for cell in (f"{t.err():.1f}", f"{t.loss():.4f}"))]
        for count, own in trials.items()
    ]
    print("Only the highest ranked features. These folds ranked them, which flatters pruning:\n")
    columns = [f"{code} {measure}" for code in splits for measure in ("ERR", "log loss")]
    print(markdown(["Features", *columns], rows))


if __name__ == "__main__":
    main()
