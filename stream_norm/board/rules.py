"""Rewrite rules from the language's rules.txt."""

import re
from collections.abc import Iterator, Sequence

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.keys import plain_key, unaccent
from stream_norm.packs.pack import PLAIN, Pack
from stream_norm.packs.vocabulary import INFLECTED, KNOWN

_SOUND = KNOWN | INFLECTED


class Rewriter:
    """Apply each of a list of [pattern, replacement] on its own."""

    def __init__(self, rules: Sequence[Sequence[str]]) -> None:
        self._rules = [(re.compile(pattern), replacement) for pattern, replacement in rules]

    def __call__(self, text: str) -> list[str]:
        return [pattern.sub(new, text) for pattern, new in self._rules if pattern.search(text)]


class Rules:
    """A rule's result counts if it is made of known words, or is one but for accents or repeats."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._rewrite = Rewriter(pack.lists.rules)

    def propose(self, word: Word) -> Iterator[Proposal]:
        flags = self._pack.vocabulary.flags
        for result in self._rewrite(word.text):
            *head, last = result.split() or [""]
            if not all(flags(part) & _SOUND for part in head):
                continue
            if flags(last) & _SOUND:
                yield result, 1.0
            for near in self._pack.words_with(PLAIN, plain_key(last))[:2]:
                if near not in (last, word.text) and flags(near) & _SOUND:
                    yield " ".join([*head, near]), 0.8 if unaccent(near) == last else 0.5
