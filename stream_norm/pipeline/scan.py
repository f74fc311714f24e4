"""A post's chunks, read: its counts, its entities, and the words to decide about."""

from itertools import filterfalse

from stream_norm.pipeline.reading import QUIET, Reader, Spot
from stream_norm.result import Entity

# A spot, after its chunk's number and offset.
Found = tuple[int, int, Spot]


class Scan:
    __slots__ = ("chunks", "entities", "found", "oov", "words")

    def __init__(self, reader: Reader, chunks: list[str]) -> None:
        self.chunks = chunks
        self.entities: list[Entity] = []
        self.found: list[Found] = []
        words = len(chunks)
        number = -1
        oov = offset = measured = 0
        for chunk in filterfalse(reader.quiet.__contains__, chunks):
            reading = reader.readings.get(chunk) or reader.read(chunk)
            if reading is QUIET:
                continue
            count, entities, spots = reading
            words += count - 1
            if entities or spots:
                number = chunks.index(chunk, number + 1)
                if number > measured:
                    offset += len(" ".join(chunks[measured:number])) + 1
                    measured = number
                for kind, text, start in entities:
                    start += offset
                    self.entities.append(Entity(kind, text, start, start + len(text)))
                for spot in spots:
                    self.found.append((number, offset, spot))
                    oov += not spot.term.known
        self.words, self.oov = words, oov

    def has_noise(self) -> bool:
        """Whether some word has a candidate, or is unknown without looking like a name."""
        return any(spot.term.choices or spot.text.islower() for _, _, spot in self.found)
