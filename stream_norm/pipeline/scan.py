"""A post's chunks, read: its counts, its entities, and the words to decide about."""

import re

from stream_norm.packs.bigrams import BOUNDARY, SENTENCE_OPENERS
from stream_norm.pipeline.reading import FIRST, LAST, SPOTS, Reader, Spot
from stream_norm.ranking.context import Situation
from stream_norm.result import Entity
from stream_norm.text.case import Shape

_ACCENTED = re.compile("[À-ÖØ-öø-ɏ]")


class Scan:
    __slots__ = (
        "_accents",
        "chunks",
        "entities",
        "found",
        "oov",
        "readings",
        "sure",
        "unresolved",
        "words",
    )

    def __init__(self, reader: Reader, chunks: list[str]) -> None:
        self.chunks = chunks
        self._accents: bool | None = None
        self.readings = readings = list(map(reader.__getitem__, chunks))
        self.entities: list[Entity] = []
        # Each spot, with its chunk's number and offset.
        self.found: list[tuple[int, int, Spot]] = []
        number = offset = words = oov = sure = unresolved = 0
        for width, count, entities, spots, _, _ in readings:
            words += count
            if spots:
                for spot in spots:
                    self.found.append((number, offset, spot))
                    term = spot.term
                    oov += not term.known
                    if term.choices:
                        sure += term.options is None
                    elif term.shape is Shape.LOWER:
                        unresolved += not term.known
            if entities:
                for kind, text, start, end in entities:
                    self.entities.append(Entity(kind, text, offset + start, offset + end))
            offset += width
            number += 1  # noqa: SIM113 (quicker than enumerate)
        self.words, self.oov, self.sure, self.unresolved = words, oov, sure, unresolved

    @property
    def has_accents(self) -> bool:
        if self._accents is None:
            text = " ".join(self.chunks)
            self._accents = not text.isascii() and _ACCENTED.search(text) is not None
        return self._accents

    def neighbours(self, number: int, spot: Spot) -> tuple[str, str]:
        """The context keys on each side of a spot."""
        readings = self.readings
        return (
            spot.before or (readings[number - 1][LAST] if number else BOUNDARY),
            spot.after or (readings[number + 1][FIRST] if number + 1 < len(readings) else BOUNDARY),
        )

    def is_shouting(self, number: int) -> bool:
        """Whether the words around a chunk are in capitals."""
        near = range(max(number - 2, 0), min(number + 3, len(self.chunks)))
        others = [self.chunks[at] for at in near if at != number and self.readings[at][1]]
        upper = sum(chunk.isupper() for chunk in others)
        return 2 * upper > len(others) and any(len(c) > 1 and c.isupper() for c in others)

    def situation(self, number: int, spot: Spot, before: str) -> Situation:
        term = spot.term
        opening = inner = lone = shouting = capitals = beside_name = beside_unknown = 0.0
        if term.shape is not Shape.LOWER:
            capitals = term.capitals
            if self.is_shouting(number):
                shouting = 1.0
            elif term.shape is Shape.UPPER:
                lone = 1.0
            elif before in SENTENCE_OPENERS:
                opening = 1.0
            else:
                inner = 1.0
        for at in (number - 1, number + 1):
            if 0 <= at < len(self.chunks):
                if (opening or inner) and at and self.chunks[at].istitle():
                    beside_name = len(self.chunks[at]) > 1
                for other in self.readings[at][SPOTS]:
                    beside_unknown += not (other.term.known or other.term.choices)
        return Situation(
            1.0,
            opening,
            inner,
            lone,
            shouting,
            capitals,
            beside_name,
            min(beside_unknown, 2),
            self.has_accents,
            min(self.sure, 3) / 3,
            min(4 * self.unresolved / (self.words + 2), 2),
        )
