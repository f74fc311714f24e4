"""The strict choice of pairs: at most one standard form a word, for a person to review."""

from collections.abc import Mapping, Sequence
from math import log
from typing import NamedTuple

from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import TRUSTED, ZIPF_STEPS
from stream_norm.training.mining.pool import NEIGHBOURS, Paraphrase

_LEAST_SURFACE = 0.7
_CLOSE_SURFACE = 0.85
_NEAR_IF_CLOSE, _NEAR, _VERY_NEAR = 0.1, 0.25, 0.6  # cosines
_RARE, _COMMON = 2.0, 4.5  # on the Zipf scale
_WELL_SEEN = 30  # uses, after which more make a vector no surer
_RIVALRY = 0.5  # the share of the runner-up's score that the best one loses


class Pair(NamedTuple):
    noisy: str
    found: Paraphrase
    score: float  # from 0 to 1; it ranks, and is no probability


def best_pair(
    word: str, paraphrases: Sequence[Paraphrase], counts: Mapping[str, int], pack: Pack
) -> Pair | None:
    stats = pack.vocabulary.stats(word)
    if stats.flags or stats.foreign > max(stats.posts, stats.general) + ZIPF_STEPS:
        return None
    rated = [
        (_score(found, pack), found)
        for found in paraphrases
        if found.surface >= _LEAST_SURFACE
        and _is_near(found)
        and (found.via != found.standard or _is_the_norm(found.standard, word, counts, pack))
    ]
    if not rated:
        return None
    rated.sort(reverse=True)
    score, found = rated[0]
    rival = rated[1][0] if len(rated) > 1 else 0.0
    support = min(log(counts[word]) / log(_WELL_SEEN), 1.0) ** 0.25
    return Pair(word, found, (score - _RIVALRY * rival) * support)


def _is_near(found: Paraphrase) -> bool:
    """The more alike they look, the less their contexts need to say."""
    least = _NEAR_IF_CLOSE if found.surface >= _CLOSE_SURFACE else _NEAR
    return found.place < NEIGHBOURS or found.cosine >= least or found.surface == 1


def _is_the_norm(standard: str, word: str, counts: Mapping[str, int], pack: Pack) -> bool:
    """The frequency filter: edited text has it more often, and the posts not much less often."""
    ours, theirs = pack.vocabulary.stats(word), pack.vocabulary.stats(standard)
    return (
        bool(theirs.flags & TRUSTED)
        and theirs.clean > ours.clean
        and theirs.general > ours.general
        and 2 * counts[standard] > counts[word]
    )


def _score(found: Paraphrase, pack: Pack) -> float:
    """Mostly surface similarity; then nearness, and how common the standard form is."""
    zipf = min(pack.vocabulary.stats(part).general for part in found.standard.split()) / ZIPF_STEPS
    common = min(max((zipf - _RARE) / (_COMMON - _RARE), 0.1), 1.0)
    near = min(max(found.cosine / _VERY_NEAR, 0.05), 1.0)
    return float(found.surface**3 * near**0.3 * common**0.5)
