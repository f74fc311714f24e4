"""Marks words freely formed from known ones: `besote`, `Lisbon's`, `Fahrradständer`."""

from collections.abc import Callable

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.board.rewriter import Rewriter
from stream_norm.packs.keys import unaccent
from stream_norm.packs.pack import Lists, Pack
from stream_norm.packs.vocabulary import KNOWN

_SHORTEST_PART = 4


class Formations:
    """Recognises a language's inflections and compounds."""

    def __init__(self, lists: Lists, flags: Callable[[str], int]) -> None:
        self._flags = flags
        self._bases = Rewriter(lists.inflections)
        self._depth = lists.inflection_depth
        self._links = lists.compound_links

    def __contains__(self, word: str) -> bool:
        forms = {word}
        for _ in range(self._depth):
            forms = {base for form in forms for base in self._bases(form)}
            if any((self._flags(form) | self._flags(unaccent(form))) & KNOWN for form in forms):
                return True
        return bool(self._links) and self._is_compound(word, parts=3)

    def _is_compound(self, word: str, parts: int) -> bool:
        for at in range(len(word) - _SHORTEST_PART, _SHORTEST_PART - 2, -1):
            if self._flags(word[at:]) & KNOWN:
                heads = {word[:at].removesuffix(link) for link in self._links}
                if any(self._flags(head) & KNOWN for head in heads if len(head) > 2):
                    return True
                if parts > 2 and any(self._is_compound(head, parts - 1) for head in heads):
                    return True
        return False


class Inflection:
    def __init__(self, pack: Pack) -> None:
        self._formations = Formations(pack.lists, pack.vocabulary.flags)

    def propose(self, word: Word) -> list[Proposal]:
        if not word.stats.flags & KNOWN and word.text in self._formations:
            return [(word.text, 1.0)]
        return []
