"""The built Burmese pack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import orjson

from stream_norm.burmese.script import CACHE_SIZE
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


def key_of(syllables: Sequence[str]) -> str:
    """A space follows each syllable, so that a key's prefixes end where syllables do."""
    return " ".join(syllables) + " "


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
        self.beside = lru_cache(CACHE_SIZE)(self._beside)

    def words_starting(self, syllables: Sequence[str]) -> Iterator[tuple[int, float, int]]:
        """The length, cost and flags of each word that these syllables start with."""
        for key, row in self.words.iter_prefixes_with_ids(key_of(syllables)):
            yield key.count(" "), self._costs[row] / COST_STEPS, self._flags[row]

    def look_up(self, key: str) -> tuple[float, int] | None:
        """The cost and flags of the word with this key."""
        row = self.words.get(key)
        return None if row is None else (self._costs[row] / COST_STEPS, self._flags[row])

    def _beside(self, side: str, syllable: str) -> frozenset[str]:
        """The syllables that come AFTER or BEFORE this one inside a word that may be written."""
        return frozenset(self.indexed(side, syllable))

    def indexed(self, kind: str, key: str) -> list[str]:
        return self._index.get(kind + key).split()
