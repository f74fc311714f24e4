"""Find a domain lexicon's entries in a Burmese post, where words have no spaces between them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from stream_norm.burmese.pack import KNOWN, LISTED
from stream_norm.burmese.proposal import Proposal, apart
from stream_norm.burmese.reading import Reading
from stream_norm.burmese.script import syllables
from stream_norm.burmese.segmenter import Lattice
from stream_norm.burmese.syllable import Phrase
from stream_norm.packs.domain import Domain
from stream_norm.packs.entries import Entry
from stream_norm.pipeline.settings import DOMAIN
from stream_norm.text.case import fold


class Unit(NamedTuple):
    """A Burmese syllable or any other token, and the span of the lexicon word that it is in."""

    start: int
    end: int
    text: str
    word: tuple[int, int]


class BurmeseDomain:
    def __init__(self, entries: Iterable[Entry]) -> None:
        domain = Domain(entries, "my")
        self._protects = domain.protects
        self.is_empty = not domain
        self._entries = {_key(text): entry for text, entry in domain.entries.items()}
        self._prefixes = {key[:end] for key in self._entries for end in range(1, len(key) + 1)}

    def rule(
        self, text: str, reading: Reading, phrases: list[tuple[Phrase, Lattice]]
    ) -> list[Proposal]:
        """The spans that the entries name, in order. One that is to be kept has no text."""
        units = sorted(_units(text, reading, phrases))
        ruled = [(a, b, entry.replacement or "") for a, b, entry in self._matches(text, units)]
        spans = [(phrase[0].start, phrase[-1].end) for phrase, _ in phrases]
        spans += sorted({unit.word for unit in units})
        ruled += [(start, end, "") for start, end in spans if self._protects(text[start:end])]
        return apart(len(text), (Proposal(*rule, 1.0, DOMAIN, "slang") for rule in ruled))

    def _matches(self, text: str, units: Sequence[Unit]) -> Iterator[tuple[int, int, Entry]]:
        """The longest entries from left to right. One inside a longer word does not count."""
        at = 0
        while at < len(units):
            first, key, found = units[at], "", None
            for number in range(at, len(units)):
                unit = units[number]
                if number > at:
                    gap = text[units[number - 1].end : unit.start]
                    if gap.strip(" \u200b\u200c\u200d"):
                        break
                    if gap and key[-1].isascii() and unit.text.isascii():
                        key += " "
                key += fold(unit.text)
                if key not in self._prefixes:
                    break
                if key in self._entries:
                    if unit.word != first.word or first.word == (first.start, unit.end):
                        found = number, self._entries[key]
            if found:
                at, entry = found
                yield first.start, units[at].end, entry
            at += 1


def _units(text: str, reading: Reading, phrases: list[tuple[Phrase, Lattice]]) -> Iterator[Unit]:
    spans = [(a, b) for kind, a, b in reading.others if kind in ("word", "number", "punctuation")]
    spans += [(number[0].start, number[-1].end) for number in reading.numbers]
    for start, end in spans:
        yield Unit(start, end, text[start:end], (start, end))
    for phrase, lattice in phrases:
        for first, last, _, flags in lattice.tokens():
            whole = phrase[first].start, phrase[last - 1].end
            for syllable in phrase[first:last]:
                span = syllable.start, syllable.end
                is_word = flags & (KNOWN | LISTED) == KNOWN
                yield Unit(*span, syllable.text, whole if is_word else span)


def _key(text: str) -> str:
    """Mended, and with spaces only between Latin words: Burmese writers put them anywhere."""
    key = ""
    for word in text.split():
        spaced = key and key[-1].isascii() and word[0].isascii()
        key += " " * bool(spaced) + "".join(syllables(word))
    return key
