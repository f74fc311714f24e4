"""Make up noisy words for the ranker, since labelled posts have few of each kind."""

from collections.abc import Iterable, Iterator
from random import Random

from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import KNOWN, STANDARD, ZIPF_STEPS
from stream_norm.training.noise import Noise

_WORDS, _PHRASES = 1200, 200
_SHORTEST = 5


def synthetic_pairs(pack: Pack, written: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Noisy forms, made as the `written` pairs are and by slips, and what each was made from."""
    random = Random(0)
    stats = pack.vocabulary.stats
    words = sorted(
        word
        for word in pack.vocabulary.words
        if len(word) >= _SHORTEST and word.isalpha() and stats(word).flags & STANDARD
    )
    if not words:
        return {}
    # Common words are respelled more often, though not in proportion.
    weights = [10 ** (0.7 * stats(word).general / ZIPF_STEPS) for word in words]
    drawn = random.choices(words, weights, k=_WORDS)
    pairs = dict(Noise(written).pairs(drawn[::2]))
    pairs |= {_slip(word, random): word for word in drawn[1::2]}
    pairs |= {phrase.replace(" ", ""): phrase for phrase in _phrases(pack, random)}
    return {
        noisy: standard
        for noisy, standard in pairs.items()
        # A form that posts often have may be a word of its own.
        if not stats(noisy).flags & KNOWN and stats(noisy).posts < 2.5 * ZIPF_STEPS
    }


def _slip(word: str, random: Random) -> str:
    """A letter dropped, swapped with the next, doubled or stretched."""
    at = random.randrange(1, len(word) - 1)
    letter, following = word[at], word[at + 1]
    typed = (following, following + letter, letter * 2 + following, letter * 3 + following)
    return word[:at] + random.choice(typed) + word[at + 2 :]


def _phrases(pack: Pack, random: Random) -> Iterator[str]:
    pairs = sorted(pack.bigrams)
    weights = [pack.bigrams.count(pair) ** 0.5 for pair in pairs]
    for pair in random.choices(pairs, weights, k=2 * _PHRASES):
        parts = pair.split()
        if len(parts) == 2 and len(pair) > 7:
            if all(part.isalpha() and pack.vocabulary.flags(part) & STANDARD for part in parts):
                yield pair
