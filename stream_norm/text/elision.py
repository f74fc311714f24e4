"""Apostrophes at a word's edge: the marks of dropped letters (`'cause`, `piu'`), or quotes."""

import re

APOSTROPHES = frozenset("'’‘`´")
_REACH = 300  # how far away the other quote of a pair may be
_search_opening = re.compile(r"(?<![\w.,!?])['‘`]\w").search
_search_closing = re.compile(r"[\w.,!?]['’´](?!\w)").search


def widened(text: str, start: int, end: int) -> tuple[int, int]:
    """A word's span with the apostrophes that touch it."""
    before, after = text[start - 1 : start], text[end : end + 1]
    return start - (before in APOSTROPHES), end + (after in APOSTROPHES)


def opens_quote(text: str, at: int) -> bool:
    """Whether the apostrophe before a word has a partner further on."""
    return _search_closing(text, at, at + _REACH) is not None


def closes_quote(text: str, at: int) -> bool:
    """Whether the apostrophe after a word has a partner further back."""
    return _search_opening(text, max(at - _REACH, 0), at) is not None
