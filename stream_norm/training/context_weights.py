"""Fit the weights of the context reranker."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize

from stream_norm.pipeline.editor import Editor
from stream_norm.pipeline.scan import Scan
from stream_norm.pipeline.surroundings import Surroundings
from stream_norm.ranking.context import FEATURES, KINDS
from stream_norm.text.tokenizer import split_chunks
from stream_norm.training.labels import Labelled

_PENALTY = 3.0
# What is believed before any label: the priors stand, and the neighbours count a little.
_START = {"log_prior": 1.0, "before": 0.5, "after": 0.5}


class Contest(NamedTuple):
    kinds: list[int]
    rows: list[tuple[float, ...]]
    winner: int
    weight: float


def contests(editor: Editor, posts: Iterable[Labelled], weight: float) -> Iterator[Contest]:
    """The labelled words whose reading depends on context, as the editor sees them."""
    for post in posts:
        scan = Scan(editor.reader, split_chunks(post.text))
        around = Surroundings(editor.reader, post.text, scan)
        for number, offset, spot in scan.found:
            term = spot.term
            if term.options and (label := post.words.get(offset + spot.start)):
                texts = [*(choice.text for choice in term.choices), term.key]
                _, fits, situation = editor.judge.evidence(around, number, spot)
                yield Contest(
                    [KINDS.index(kind) for kind, *_ in fits],
                    [fit[1:] + situation for fit in fits],
                    texts.index(label[1]) if label[1] in texts else len(texts),
                    weight,
                )


def fit_context(held: Sequence[Contest]) -> dict[str, dict[str, float]]:
    start = np.tile([_START.get(name, 0.0) for name in FEATURES], (len(KINDS), 1))
    fitted = start
    if held:
        rows = np.array([row for contest in held for row in contest.rows])
        kinds = np.array([kind for contest in held for kind in contest.kinds])
        sizes = np.array([len(contest.kinds) for contest in held])
        firsts = sizes.cumsum() - sizes
        winners = firsts + [contest.winner for contest in held]
        weights = np.array([contest.weight for contest in held])
        of_kind = np.eye(len(KINDS))[kinds].T

        def loss(flat: Any) -> tuple[float, Any]:
            drift = flat.reshape(start.shape) - start
            scores = (rows * (start + drift)[kinds]).sum(axis=1)
            totals = np.logaddexp.reduceat(scores, firsts)
            error = np.exp(scores - totals.repeat(sizes))
            error[winners] -= 1
            gradient = of_kind @ (rows * (error * weights.repeat(sizes))[:, None])
            value = weights @ (totals - scores[winners]) + _PENALTY * (drift**2).sum() / 2
            return value, (gradient + _PENALTY * drift).ravel()

        fitted = minimize(loss, start.ravel(), jac=True, method="L-BFGS-B").x.reshape(start.shape)
    return {
        kind: {name: round(float(weight), 3) for name, weight in zip(FEATURES, row, strict=True)}
        for kind, row in zip(KINDS, fitted, strict=True)
    }
