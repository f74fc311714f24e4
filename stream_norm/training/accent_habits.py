"""Learn which accent a letter takes among which neighbours, for words that no list holds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from stream_norm.packs.keys import accent_variants, letter_context, unaccent

_LEAST_LEAD = 2


def accent_habits(words: Iterable[str], letters: str) -> Iterator[str]:
    """Each is a letter and the start of a `letter_context`. The longest that fits decides."""
    variants = accent_variants(letters)
    uses = defaultdict(list)
    for word in words:
        bare = unaccent(word)
        for at, letter in enumerate(word):
            if letter in variants.get(bare[at], ()):
                uses[bare[at]].append(letter + letter_context(word[:at], bare[at + 1 :]))
    for letter, found in uses.items():
        yield from _exceptions(found, 1, letter)


def _exceptions(uses: list[str], length: int, usual: str) -> Iterator[str]:
    """The uses share their context up to `length`, where a shorter habit gives `usual`."""
    counts = Counter(use[0] for use in uses)
    commonest = max(sorted(counts), key=counts.__getitem__)
    if counts[commonest] - counts[usual] >= _LEAST_LEAD:
        usual = commonest
        yield usual + uses[0][1:length]
    if len(uses) - counts[usual] >= _LEAST_LEAD and length < len(uses[0]):
        groups = defaultdict(list)
        for use in uses:
            groups[use[length]].append(use)
        for group in groups.values():
            yield from _exceptions(group, length + 1, usual)
