"""Read the Burmese sources and editable lists as words of mended syllables."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from xopen import xopen

from stream_norm.burmese import zawgyi
from stream_norm.burmese.pack import (
    LONGEST_WORD,
)
from stream_norm.burmese.script import INVISIBLE, is_burmese, syllables
from stream_norm.errors import StreamNormError
from stream_norm.packs.entries import read_entries

Word = tuple[str, ...]  # its syllables
Recipe = dict[str, Any]


def read_rows(path: Path, columns: int) -> Iterator[list[str]]:
    with xopen(path, encoding="utf-8-sig") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                row = line.rstrip("\r\n").split("\t")
                if len(row) != columns:
                    raise StreamNormError(f"{path}, line {number}: expected {columns} columns")
                yield row


def word_of(text: str) -> Word:
    """Its mended syllables; none if it is not one Burmese word."""
    text = re.sub(f"[ {INVISIBLE}]", "", text)
    text = re.sub("(?<![၀-၉])၀(?![၀-၉])", "ဝ", text) if len(text) > 1 else text
    word = tuple(syllables(text)) if is_burmese(text) else ()
    sound = word and not "\u102b" <= word[0][0] <= "\u103e" and len(word) <= LONGEST_WORD
    return word if sound else ()


def checked_word(text: str, path: Path) -> Word:
    if word := word_of(text):
        return word
    raise StreamNormError(f"{path}: {text!r} is not 1 to {LONGEST_WORD} Burmese syllables")


def read_words(path: Path) -> set[Word]:
    return {checked_word(text, path) for entry in read_entries(path) for text in entry.text.split()}


def read_pairs(path: Path) -> dict[Word, str]:
    pairs = {}
    for text, replacement, _ in read_entries(path):
        if replacement is None:
            raise StreamNormError(f"{path}: expected `noisy -> standard`, not {text!r}")
        if zawgyi.is_suspect(replacement) and zawgyi.probability(replacement) > 0.95:
            raise StreamNormError(f"{path}: {replacement!r} is Zawgyi: save the list in Unicode")
        noisy = checked_word(text, path)
        right = " ".join("".join(syllables(part)) for part in replacement.split())
        if "".join(noisy) != right:
            pairs[noisy] = right
    return pairs
