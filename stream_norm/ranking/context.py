"""Rerank a word's candidates by where it stands: a softmax over a few features."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import exp, log
from operator import mul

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

# Its kind, the logarithm of its probability without context, and its first and last words.
Option = tuple[str, float, str, str]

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
# Each option's kind and log prior, and how well it goes with the word before and the word after.
Fits = list[tuple[str, float, float, float]]
_LEAST_PRIOR = 0.002


def option(kind: str, text: str, probability: float) -> Option:
    prior = log(probability if probability > _LEAST_PRIOR else _LEAST_PRIOR)
    if " " in text:
        return kind, prior, text.partition(" ")[0], text.rpartition(" ")[2]
    return kind, prior, text, text


def associations(
    association: Callable[[str, str], float], options: Sequence[Option], before: str, after: str
) -> Fits:
    fits = []
    for kind, prior, first, last in options:
        if first:
            fits.append((kind, prior, association(before, first), association(last, after)))
        else:
            fits.append((kind, prior, 0.0, 0.0))
    return fits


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

    def odds(self, fits: Fits, situation: tuple[float, ...]) -> list[float]:
        """In proportion to each option's probability."""
        weights = self._weights_in(situation)
        odds = []
        for kind, prior, before, after in fits:
            of_prior, of_before, of_after, rest = weights[kind]
            odds.append(exp(of_prior * prior + of_before * before + of_after * after + rest))
        return odds
