"""Rerank a word's candidates by where it stands: a softmax over a few features."""

from collections.abc import Mapping, Sequence
from math import exp, log
from operator import mul
from typing import NamedTuple

from stream_norm.packs.bigrams import Bigrams

# Each kind of option has its own weights.
KINDS = (
    "keep_known",
    "keep_unknown",
    "change_known",  # a real word, listed as noise for another
    "change_digit",
    "change_accents",
    "change_listed",
    "change_surface",
    "change_guess",
    "other",  # the right form is not among the candidates
)


class Option(NamedTuple):
    kind: str
    log_prior: float
    first: str  # its first and last words
    last: str


SITUATION = (
    "bias",
    "opening_capital",
    "inner_capital",
    "lone_capitals",  # upper case among lower-case words
    "shouting",
    "usually_capitalised",  # and is so here
    "beside_name",
    "beside_unknown",
    "has_accents",  # a writer who types some accents leaves few out
    "other_edits",  # how noisy the rest of the post is
    "unknown_share",  # how foreign the rest of the post is
)
FEATURES = ("log_prior", "before", "after", *SITUATION)
_LEAST_PRIOR = 0.002


def option(kind: str, text: str, probability: float) -> Option:
    words = text.split() or [""]
    return Option(kind, log(max(probability, _LEAST_PRIOR)), words[0], words[-1])


def describe(
    bigrams: Bigrams, options: Sequence[Option], before: str, after: str, situation: Sequence[float]
) -> list[tuple[float, ...]]:
    """A row of FEATURES for each option."""
    association = bigrams.association
    return [
        (prior, association(before, first), association(last, after), *situation)
        if first
        else (prior, 0.0, 0.0, *situation)
        for _, prior, first, last in options
    ]


class Reranker:
    def __init__(self, weights: Mapping[str, Mapping[str, float]]) -> None:
        """With no weights, the priors stand."""
        untrained = {"log_prior": 1.0}
        self._weights = {
            kind: [weights.get(kind, untrained).get(name, 0.0) for name in FEATURES]
            for kind in KINDS
        }

    def probabilities(
        self, options: Sequence[Option], rows: Sequence[Sequence[float]]
    ) -> list[float]:
        weights = self._weights
        odds = [
            exp(sum(map(mul, weights[o.kind], row))) for o, row in zip(options, rows, strict=True)
        ]
        total = sum(odds)
        return [each / total for each in odds]
