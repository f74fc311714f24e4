"""Rerank a word's candidates by where it stands: a softmax over a few features."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import exp, log
from operator import mul
from typing import NamedTuple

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
    "tidy",  # the post is written like edited text, and has no other noise
    "other_edits",  # how noisy the rest of the post is
    "unknown_share",  # how foreign the rest of the post is
)
FEATURES = ("log_prior", "before", "after", *SITUATION)
# How well each option goes with the word before, and with the word after.
Fits = list[tuple[float, float]]
_LEAST_PRIOR = 0.002


def option(kind: str, text: str, probability: float) -> Option:
    words = text.split() or [""]
    return Option(kind, log(max(probability, _LEAST_PRIOR)), words[0], words[-1])


def associations(
    association: Callable[[str, str], float], options: Sequence[Option], before: str, after: str
) -> Fits:
    return [
        (association(before, first), association(last, after)) if first else (0.0, 0.0)
        for _, _, first, last in options
    ]


class Reranker:
    def __init__(self, weights: Mapping[str, Mapping[str, float]]) -> None:
        """With no weights, the priors stand."""
        untrained = {"log_prior": 1.0}
        self._weights = {
            kind: [weights.get(kind, untrained).get(name, 0.0) for name in FEATURES]
            for kind in KINDS
        }
        # There are few distinct situations.
        self._weights_in = lru_cache(4096)(self._situated)

    def _situated(self, situation: tuple[float, ...]) -> dict[str, tuple[float, ...]]:
        """Each kind's weights for an option's own features, and its score for the situation."""
        return {
            kind: (prior, before, after, sum(map(mul, rest, situation)))
            for kind, (prior, before, after, *rest) in self._weights.items()
        }

    def probabilities(
        self, options: Sequence[Option], fits: Fits, situation: tuple[float, ...]
    ) -> list[float]:
        weights = self._weights_in(situation)
        odds = []
        for (kind, prior, _, _), (before, after) in zip(options, fits, strict=True):
            of_prior, of_before, of_after, rest = weights[kind]
            odds.append(exp(of_prior * prior + of_before * before + of_after * after + rest))
        total = sum(odds)
        return [each / total for each in odds]
