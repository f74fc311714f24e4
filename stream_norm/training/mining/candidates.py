"""The generous choice of pairs that feeds a pack's ranker, which has the last word on them."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from stream_norm.packs.keys import plain_key
from stream_norm.training.mined_pairs import MinedPair
from stream_norm.training.mining.pool import NEIGHBOURS, Paraphrase

_MOST = 4
# A word seen a few times has neighbours by chance, so they must look more like it.
_FREQUENT, _LEAST_SURFACE, _LEAST_SURFACE_IF_RARE = 15, 0.6, 0.75
# The board reads a confidence of 0 as no proposal, and a low cosine is evidence too.
_LEAST_COSINE = 0.01


def candidates(word: str, count: int, paraphrases: Sequence[Paraphrase]) -> list[MinedPair]:
    """Near words that are plausible by surface, and the closest spellings, near or not."""
    plain = plain_key(word)
    least = _LEAST_SURFACE if count >= _FREQUENT else _LEAST_SURFACE_IF_RARE
    most_edits = 1 if len(plain) > 2 else 0
    return [
        MinedPair(word, found.standard, max(found.cosine, _LEAST_COSINE))
        for found in paraphrases
        if (found.place < NEIGHBOURS and found.surface >= least)
        or OSA.distance(plain, plain_key(found.standard)) <= most_edits
    ][:_MOST]
