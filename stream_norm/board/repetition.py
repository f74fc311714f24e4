"""Repeated letters and syllables: `sooo`, `graciaaas`, `nonono`."""

import re

from rapidfuzz.distance import LCSseq

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.keys import unaccent
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import TRUSTED

_TRIPLE = re.compile(r"(\D)\1\1")
_SYLLABLES = re.compile(r"(..+?)\1\1+")


class Repetition:
    def __init__(self, pack: Pack) -> None:
        self._flags = pack.vocabulary.flags

    def propose(self, word: Word) -> list[Proposal]:
        text = word.text
        found: list[Proposal] = []
        if len(text) > len(word.plain):
            bare = unaccent(text)
            shorter = [near for near in word.lookalikes if _is_stretched(bare, near)]
            found = [(near, 1 / rank) for rank, near in enumerate(shorter, 1)]
            if not shorter and _TRIPLE.search(text):
                found.append((_TRIPLE.sub(r"\1", text), 0.1))
        if text.count(text[:2]) > 2 and (syllables := _SYLLABLES.fullmatch(text)):
            if self._flags(syllables[1]) & TRUSTED:
                found.append((syllables[1], 0.7))
        return found


def _is_stretched(bare: str, near: str) -> bool:
    letters = unaccent(near).replace("'", "")
    return len(letters) < len(bare) and LCSseq.similarity(letters, bare) == len(letters)
