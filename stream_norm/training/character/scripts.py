"""Align a noisy word with its standard form, and label each letter with an edit script."""

from typing import Any

from rapidfuzz.distance import Levenshtein

from stream_norm.board.character_model import SAME
from stream_norm.packs.keys import unaccent


def edit_scripts(noisy: str, standard: str) -> list[str]:
    """A script for each letter of `noisy`. Neither text may hold the sign SAME."""
    written = [""] * len(noisy)
    # Without accents, so that `e` lines up with `é` sooner than with a neighbour.
    edits: list[Any] = Levenshtein.opcodes(unaccent(noisy), unaccent(standard)).as_list()
    for tag, start, end, first, last in edits:
        if tag == "insert":
            written[max(start - 1, 0)] += standard[first:last]
        elif tag != "delete":
            for at, letter in zip(range(start, end), standard[first:last], strict=True):
                written[at] += letter
    # Of a repeated letter, it is always the last copies that go.
    for at in range(1, len(noisy)):
        while at and noisy[at] == noisy[at - 1] and not written[at - 1]:
            written[at - 1], written[at] = written[at], ""
            at -= 1
    return [text.replace(letter, SAME) for letter, text in zip(noisy, written, strict=True)]
