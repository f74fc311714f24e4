"""Rewrite rules from the language's rules.txt."""

from collections.abc import Iterator

from stream_norm.board.accents import Accents
from stream_norm.board.analyzer import Proposal, Word
from stream_norm.board.inflection import Formations
from stream_norm.board.rewriter import Rewriter
from stream_norm.packs.keys import plain_key, unaccent
from stream_norm.packs.pack import PLAIN, Pack
from stream_norm.packs.vocabulary import INFLECTED, KNOWN, TRUSTED

_SOUND = KNOWN | INFLECTED


class Rules:
    """A rule's result counts if it is made of known words, or is one but for accents or repeats."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._rewrite = Rewriter(pack.lists.rules)
        # Where forms are too many to list, a result must be recognised by how it is formed.
        self._formations = Formations(pack.lists, pack.vocabulary.flags)
        self._accents = Accents(pack) if pack.lists.guess_accents else None
        self._rich = pack.lists.inflection_depth > 1

    def propose(self, word: Word) -> Iterator[Proposal]:
        flags = self._pack.vocabulary.flags
        for result in self._rewrite(word.text):
            head, space, last = result.strip().rpartition(" ")
            if head and not all(flags(part) & _SOUND for part in head.split()):
                if word.stats.flags & TRUSTED or not (head := self._accented(head)):
                    continue
            found = bool(flags(last) & _SOUND)
            if found:
                yield head + space + last, 1.0
            for near in self._pack.words_with(PLAIN, plain_key(last))[:2]:
                if near not in (last, word.text) and flags(near) & _SOUND:
                    found = True
                    yield head + space + near, 0.8 if unaccent(near) == last else 0.5
            if not (found or word.stats.flags & TRUSTED):
                for form, confidence in self._unlisted(last):
                    yield head + space + form, confidence

    def _accented(self, text: str) -> str:
        """The known word that this is but for its accents, if any: `degil` in `degilmi`."""
        if not self._accents:
            return ""
        bare = unaccent(text)
        for near in self._pack.words_with(PLAIN, plain_key(text)):
            if unaccent(near) == bare and self._pack.vocabulary.flags(near) & _SOUND:
                return near
        return next(iter(self._accents.rare_forms(bare)), "")

    def _unlisted(self, text: str) -> list[Proposal]:
        if self._accents:
            if forms := self._accents.rare_forms(unaccent(text)):
                return [(form, 0.7) for form in forms]
            text = self._accents.guess(text) if self._rich else text
        if "-" in text and all(map(self._is_sound, text.split("-"))):
            return [(text, 0.9)]
        return [(text, 0.3)] if self._rich and text in self._formations else []

    def _is_sound(self, part: str) -> bool:
        return bool(self._pack.vocabulary.flags(part) & _SOUND) or part in self._formations
