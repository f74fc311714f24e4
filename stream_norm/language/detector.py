"""Naive Bayes over words.

A chunk's evidence for all languages is packed into one integer, 16 bits a language, so a post's
evidence is the sum of its chunks' cached integers.
"""

import re
import struct
from codecs import utf_16_le_encode as _encode_utf16
from pathlib import Path

from stream_norm.language.scripts import (
    SHARED_SCRIPTS,
    language_by_script,
    names_a_language,
    script_of,
)
from stream_norm.language.table import SHIPPED, UNITS_PER_NAT, Table, unknown_word
from stream_norm.language.words import shortened, words_of

_SURE_MARGIN = 4 * UNITS_PER_NAT
_CLEAR_MARGIN, _SHORT = 10 * UNITS_PER_NAT, 4
_LETTER_EVIDENCE = 3 * UNITS_PER_NAT
_BY_SCRIPT_PRIOR = 6 * UNITS_PER_NAT
# With under 64 units a word, these limits keep every sum below the top bit of its 16.
_MAX_CHUNKS = 64
_MAX_WORDS = 8
_MAX_LETTERS = 10

_CACHE_SIZE = 100_000
_LONGEST_CACHED = 40
_search_other_script = re.compile("[\u0370-\u1fff\u3040-\ud7ff]").search


def _pack(row: bytes) -> int:
    """Widen each byte to 16 bits."""
    return int.from_bytes(_encode_utf16(row.decode("latin-1"))[0], "little")


class _Evidence(dict[str, int]):
    """The packed evidence of each chunk, worked out on first sight.

    After the table's columns come two more: letters of a script that names its language, and
    Myanmar letters.
    """

    def __init__(self, table: Table) -> None:
        self._row = table.row
        self._by_script = 16 * len(table.priors)
        self._myanmar = 1 << self._by_script + 16
        self._unknown = {
            script: _pack(table.row(unknown_word(script)) or b"") for script in SHARED_SCRIPTS
        }

    def __missing__(self, chunk: str) -> int:
        total = 0
        if words := words_of(chunk):
            for word in words[:_MAX_WORDS]:
                row = self._row(word)
                total += _pack(row) if row else self._of_new_word(word)
        elif chunk.startswith(("@", "http")):
            return 0  # Handles and URLs seldom come again, and would crowd out the words.
        if len(chunk) <= _LONGEST_CACHED:
            if len(self) >= _CACHE_SIZE:
                self.clear()
            self[chunk] = total
        return total

    def _of_new_word(self, word: str) -> int:
        for spelling in shortened(word[:_LONGEST_CACHED]):
            if row := self._row(spelling):
                return _pack(row)
        if word.isascii():
            # A code such as qz7741 belongs to no language.
            return self._unknown["LATIN"] if word.isalpha() else 0
        if len(word) == 1 and not "\u4e00" <= word <= "\ud7a3":
            return 0  # More often part of a face, like ツ, than a word.
        scripts = (script_of(word[0]), script_of(word[-1]))
        if "MYANMAR" in scripts:
            return self._myanmar
        if all(map(names_a_language, scripts)):  # not µm
            return _LETTER_EVIDENCE * min(len(word), _MAX_LETTERS) << self._by_script
        return self._unknown.get(scripts[0], 0)


class Detector:
    """Tells the language of a post. The answer never depends on earlier posts."""

    def __init__(self, folder: Path = SHIPPED) -> None:
        table = Table(folder)
        self._evidence = _Evidence(table).__getitem__
        self._languages = list(table.priors)
        columns = len(self._languages) + 1
        self._priors = _pack(bytes([*table.priors.values(), _BY_SCRIPT_PRIOR]))
        self._unpack = struct.Struct(f"<{columns}H").unpack
        self._bytes = 2 * columns
        self._ones = _pack(bytes([1] * columns))
        self._top_bits = self._ones << 15
        # For each of the likeliest languages: where its sum is, and the lead that settles it.
        self._favourites = [
            ((code, True), 16 * i, self._top_bits - _CLEAR_MARGIN * (self._ones - (1 << 16 * i)))
            for i, code in enumerate(self._languages[:2])
        ]

    def detect(self, chunks: list[str]) -> tuple[str, bool]:
        """Return an ISO 639-1 code or "und", and whether the evidence leaves little doubt."""
        if len(chunks) > _MAX_CHUNKS:
            chunks = _sample(chunks)
        text = "".join(chunks)
        if text.isascii() or not _search_other_script(text):
            # Short words settle most posts, and are few enough to be in the cache.
            short = [chunk for chunk in chunks if len(chunk) <= _SHORT]
            total = sum(map(self._evidence, short), self._priors)
            top_bits = self._top_bits
            for answer, shift, lead in self._favourites:
                # All columns are compared at once: one that comes too close borrows its top bit.
                if ((total >> shift & 0xFFFF) * self._ones + lead - total) & top_bits == top_bits:
                    return answer
        total = sum(map(self._evidence, chunks), self._priors)
        if total == self._priors:
            return "und", False
        if total.bit_length() > 8 * self._bytes:
            return "my", True
        scores = self._unpack(total.to_bytes(self._bytes, "little"))
        second, best = sorted(scores)[-2:]
        column = scores.index(best)
        if column == len(self._languages):
            return language_by_script("".join(w for chunk in chunks for w in words_of(chunk))[:300])
        language = self._languages[column]
        return language, best - second >= _SURE_MARGIN and language != "und"


def _sample(chunks: list[str]) -> list[str]:
    """Take the start and the end of a long post, which may open with a quotation or with tags."""
    prose = [chunk for chunk in chunks if chunk and chunk[0] not in "@#"]
    half = _MAX_CHUNKS // 2
    return prose[:half] + prose[half:][-half:]
