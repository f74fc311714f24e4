"""The built Burmese pack."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import orjson

from stream_norm.burmese.script import CACHE_SIZE, LONGEST_SYLLABLE
from stream_norm.errors import StreamNormError
from stream_norm.packs.pack import built_folder, read_manifest
from stream_norm.packs.storage import Table, map_bytes, map_trie

KIND = "burmese"
# A cost is minus the natural logarithm of a probability. It is stored in a byte, in these steps.
COST_STEPS = 10
LONGEST_WORD = 8  # syllables

# The flags of a word.
KNOWN = 1  # common enough to be a word, though perhaps misspelt
STANDARD = 2  # in the spelling book or words.txt
TARGET = 4  # may be written as a correction
PARTICLE = 8  # a particle, counting word or stop word
LISTED = 16  # a list replaces it
# In a compound, bit CUTS + i is set if a word ends after i syllables.
CUTS = 7

# The index maps one of these letters and a key to values that are separated by spaces.
AFTER, BEFORE, ROMAN, PHRASE, ENGLISH = "abrpe"

Entry = tuple[int, float, int]  # a word's length in syllables, cost and flags

# The costs that an older pack or recipe may lack.
_DEFAULT_COSTS = {"mark_swap": 6.0, "rare_target": 2.0}


def key_of(syllables: Sequence[str]) -> str:
    """A space follows each syllable, so that a key's prefixes end where syllables do."""
    return " ".join(syllables) + " "


def in_steps(cost: float) -> int:
    """The cost as it is stored."""
    return min(max(round(cost * COST_STEPS), 0), 255)


@dataclass(frozen=True)
class Lists:
    """The editable files, as built into the pack."""

    replacements: dict[str, list[str]]  # noisy word -> its standard form and category
    expanded: dict[str, str]  # older spellings, which only the `expanded` style replaces
    endings: dict[str, str]  # the same, at the end of a phrase only
    titles: list[str]
    english: list[str]  # never read as Myanglish
    slurs: list[str]
    syllables: list[str]  # those of the words that may be written
    in_new_words: dict[str, float]  # each syllable's cost in a word that the lexicon lacks
    confusions: dict[str, dict[str, float]]  # what was written -> what was meant -> cost
    costs: dict[str, float]
    postpositions: list[str] = field(default_factory=list)  # never start a row of Myanglish


class BurmesePack:
    def __init__(self, folder: Path) -> None:
        folder = built_folder(folder)
        self.id = str(read_manifest(folder)["id"])
        try:
            self.lists = Lists(**orjson.loads((folder / "lists.json").read_bytes()))
            self.words = map_trie(folder / "words.marisa")
            self._costs = map_bytes(folder / "costs.npy")
            self._flags = map_bytes(folder / "flags.npy")
            self._index = Table(folder / "index.marisa")
        except (OSError, RuntimeError, TypeError, ValueError, EOFError) as error:
            raise StreamNormError(f"the pack in {folder} is damaged: {error}") from error
        self.costs = _DEFAULT_COSTS | self.lists.costs
        self._after = lru_cache(CACHE_SIZE)(self._find_after)
        self.beside = lru_cache(CACHE_SIZE)(self._beside)

    def words_starting(self, syllables: Sequence[str], at: int = 0) -> tuple[Entry, ...]:
        """The words that the syllables from `at` on start with, the shortest first."""
        if len(syllables[at]) > LONGEST_SYLLABLE:
            return ()
        words, following = self._after(syllables[at])
        if at + 1 == len(syllables) or syllables[at + 1] not in following:
            return words
        return self._prefixes(key_of(syllables[at : at + LONGEST_WORD]))

    def _prefixes(self, key: str) -> tuple[Entry, ...]:
        found = self.words.iter_prefixes_with_ids(key)
        costs, flags = self._costs, self._flags
        return tuple(
            [(word.count(" "), costs[row] / COST_STEPS, flags[row]) for word, row in found]
        )

    def _find_after(self, syllable: str) -> tuple[tuple[Entry, ...], frozenset[str]]:
        """The syllable as a word, if it is one, and the second syllables of longer words."""
        key = key_of([syllable])
        longer = self.words.keys(key)
        return self._prefixes(key), frozenset([word.split(" ", 2)[1] for word in longer])

    def begins_words(self, syllables: Sequence[str]) -> bool:
        """Whether a longer word starts with these."""
        key = key_of(syllables)
        return any(word != key for word in self.words.iterkeys(key))

    def look_up(self, key: str) -> tuple[float, int] | None:
        """The cost and flags of the word with this key."""
        row = self.words.get(key)
        return None if row is None else (self._costs[row] / COST_STEPS, self._flags[row])

    def _beside(self, side: str, syllable: str) -> frozenset[str]:
        """The syllables that come AFTER or BEFORE this one inside a word that may be written."""
        return frozenset(self.indexed(side, syllable))

    def indexed(self, kind: str, key: str) -> list[str]:
        return self._index.get(kind + key).split()
