"""Describe each candidate for a word with numbers, regardless of context."""

import re
from collections.abc import Mapping
from itertools import pairwise
from math import inf

from rapidfuzz.distance import OSA, LCSseq, Prefix

from stream_norm.packs.keys import skeleton, unaccent
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import (
    GENRE,
    INFLECTED,
    LIKELY_NAME,
    NAME,
    STANDARD,
    UNSEEN,
    ZIPF_STEPS,
    WordStats,
)
from stream_norm.ranking.channel import channel_costs

# The other analyzers' votes proved to add nothing to `backers` and the edit costs.
_PROPOSERS = (
    "lookup",
    "wordlist",
    "accents",
    "repetition",
    "rules",
    "phonetic",
    "edit_distance",
    "mined",
)
_KEEPERS = ("lookup", "wordlist", "inflection", "foreign")
_CONTESTERS = ("lookup", "wordlist", "accents", "repetition", "rules", "mined")
_WORD = (
    "length",
    "repeats",
    "has_triple",
    "vowel_share",
    "word_kind",
    "word_posts",
    "word_clean",
    "word_general",
    "word_foreign_lead",
    "word_capitals",
    "word_upper",
    "best_score",
    "best_cost",
    *(f"kept_by_{name}" for name in _KEEPERS),
    *(f"best_by_{name}" for name in _CONTESTERS),
)
_CANDIDATE = (
    "is_self",
    "lead",
    "backers",
    "score",
    "cost",
    "worst_operation",
    "kind",
    "frequency",
    "gain",
    "capitals",
    "spaces",
    "distance",
    "growth",
    "shared_start",
    "foreign_letters",
)
FEATURES = (*_WORD, *_CANDIDATE, *(f"by_{name}" for name in _PROPOSERS))

_TRIPLE = re.compile(r"(.)\1\1")
_NATS = 2.3 / ZIPF_STEPS  # a frequency step as a natural logarithm
_NO_SCORE = -40.0
_MOST_GUESSES = 5
# A guess at a word that no corpus has needs this score, and to be this close to the best.
_NEW_SCORE, _NEW_LEAD = 1.5, 3.0
_COLUMN = {name: column for column, name in enumerate(_PROPOSERS)}


def _kind(flags: int) -> int:
    """The lexicon that vouches for a word, strongest highest."""
    for kind, flag in enumerate((STANDARD, GENRE, NAME, INFLECTED, LIKELY_NAME)):
        if flags & flag:
            return 5 - kind
    return 0


_KINDS = [_kind(flags) for flags in range(256)]


def describe(
    pack: Pack, word: str, plain: str, stats: WordStats, votes: Mapping[str, Mapping[str, float]]
) -> tuple[list[str], list[float], list[list[float]]]:
    """The candidates worth ranking, the word itself first; the FEATURES they share; each one's."""
    rated = []
    best_by = dict.fromkeys(_CONTESTERS, 0.0)
    for candidate, backers in votes.items():
        if candidate != word:
            rated.append((*_rate(pack, word, candidate), candidate))
            for name, confidence in backers.items():
                if confidence > best_by.get(name, 1.0):
                    best_by[name] = confidence
    rated.sort(reverse=True)
    best_score, best_costs = rated[0][:2] if rated else (_NO_SCORE, [])
    least = max(best_score - _NEW_LEAD, _NEW_SCORE) if stats is UNSEEN else -inf
    second_score = rated[1][0] if len(rated) > 1 else _NO_SCORE
    frequency = max(stats.posts, stats.general)
    shared: list[float] = [
        len(word),
        len(word) - len(plain),
        _TRIPLE.search(word) is not None,
        1 - len(skeleton(plain)) / (len(plain) or 1),
        _KINDS[stats.flags],
        stats.posts,
        stats.clean,
        stats.general,
        stats.foreign - frequency,
        stats.capitals,
        stats.upper,
        best_score,
        sum(best_costs),
        *[votes[word].get(name, 0.0) for name in _KEEPERS],
        *best_by.values(),
    ]
    candidates = [word]
    own_score = frequency * _NATS
    rows = [[1, own_score - best_score, *[0] * (len(FEATURES) - len(shared) - 2)]]
    bare = unaccent(word)
    for rank, (score, costs, rarest, candidate) in enumerate(rated):
        backers = votes[candidate]
        if (rank >= _MOST_GUESSES or score < least) and best_by.keys().isdisjoint(backers):
            continue
        by = [0.0] * len(_PROPOSERS)
        for name, confidence in backers.items():
            if name in _COLUMN:
                by[_COLUMN[name]] = confidence
        meant = unaccent(candidate)
        candidates.append(candidate)
        rows.append(
            [
                0,
                score - (best_score if rank else second_score),
                len(backers),
                score,
                sum(costs),
                max(costs),
                _KINDS[rarest.flags],
                rarest.posts,
                max(rarest.posts, rarest.general) - frequency,
                rarest.capitals,
                candidate.count(" "),
                OSA.distance(bare, meant),
                len(candidate) - len(word),
                Prefix.similarity(bare, meant),
                len(plain) - LCSseq.similarity(plain, meant),
                *by,
            ]
        )
    return candidates, shared, rows


def _rate(pack: Pack, word: str, candidate: str) -> tuple[float, list[float], WordStats]:
    """A noisy-channel score, its edit costs, and the rarest part's statistics."""
    costs = channel_costs(pack.model.operations, candidate, word)
    if " " not in candidate:
        only = pack.vocabulary.stats(candidate)
        return max(only.posts, only.general) * _NATS - sum(costs), costs, only
    parts = candidate.split(" ")
    stats = [pack.vocabulary.stats(part) for part in parts]
    prior = sum([max(part.posts, part.general) for part in stats]) * _NATS
    joins = [pack.bigrams.association(*pair) for pair in pairwise(parts)]
    prior += sum(joins) - 9 * ZIPF_STEPS * _NATS * len(joins)
    return prior - sum(costs), costs, min(stats, key=lambda part: part.posts)
