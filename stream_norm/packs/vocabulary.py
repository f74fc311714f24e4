"""What a pack knows of single words. Every table is memory-mapped."""

import struct
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from stream_norm.packs.storage import map_bytes, map_trie, write_trie

# Bits of `WordStats.flags`.
STANDARD = 1  # in a dictionary, in lower case
NAME = 2  # in a dictionary with a capital, or in names.txt
GENRE = 4  # in words.txt
LIKELY_NAME = 8  # nearly always capitalised in posts
INFLECTED = 16  # a free inflection of a standard word, seen in the corpus
TRUSTED = STANDARD | GENRE
KNOWN = TRUSTED | NAME

ZIPF_STEPS = 25


class WordStats(NamedTuple):
    """Frequencies are on the Zipf scale (log10 per billion words) times ZIPF_STEPS."""

    flags: int = 0
    posts: int = 0
    clean: int = 0
    general: int = 0
    foreign: int = 0  # in the other language that uses it most
    capitals: int = 0  # percent of its uses inside a sentence
    upper: int = 0  # the same, for capitals throughout
    clean_capitals: int = 0  # `capitals` in edited text; 255 if it is not seen there


UNSEEN = WordStats()
_RARE_FORM = WordStats(STANDARD)
_ROW = struct.Struct(f"{len(UNSEEN)}B")


class Vocabulary:
    """Words with their statistics, and the dictionary forms too rare to have any."""

    def __init__(self, folder: Path) -> None:
        self.words = map_trie(folder / "words.marisa")
        self.forms = map_trie(folder / "forms.marisa")
        self._rows = map_bytes(folder / "words.npy")

    def stats(self, word: str) -> WordStats:
        row = self.words.get(word)
        if row is None:
            return _RARE_FORM if word in self.forms else UNSEEN
        return tuple.__new__(WordStats, _ROW.unpack_from(self._rows, row * _ROW.size))

    def flags(self, word: str) -> int:
        row: int | None = self.words.get(word)
        if row is None:
            return STANDARD if word in self.forms else 0
        return self._rows[row * _ROW.size]


def write_vocabulary(folder: Path, words: Mapping[str, WordStats], forms: Iterable[str]) -> None:
    trie = write_trie(folder / "words.marisa", words)
    rows = [words[trie.restore_key(row)] for row in range(len(trie))]
    np.save(folder / "words.npy", np.array(rows, np.uint8).ravel())
    write_trie(folder / "forms.marisa", (form for form in forms if form not in words))
