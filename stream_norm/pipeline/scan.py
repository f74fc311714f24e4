"""A post's chunks, read: its counts, its entities, and the words to decide about."""

from itertools import filterfalse

from stream_norm.pipeline.reading import Reader, Spot
from stream_norm.result import Entity
from stream_norm.text.case import LOWER

# A spot, after its chunk's number and offset.
Found = tuple[int, int, Spot]
_LISTERS = ("lookup", "wordlist")


class Scan:
    __slots__ = ("chunks", "entities", "found", "oov", "words")

    def __init__(self, reader: Reader, chunks: list[str]) -> None:
        self.chunks = chunks
        self.entities: list[Entity] = []
        self.found: list[Found] = []
        self.oov = 0
        words = len(chunks)
        number = offset = 0  # of the first chunk after the last one that was located
        for chunk in filterfalse(reader.quiet.__contains__, chunks):
            count, entities, spots = reader.readings.get(chunk) or reader.read(chunk)
            words += count - 1
            if entities or spots:
                at = chunks.index(chunk, number)
                if at > number:
                    offset += len(" ".join(chunks[number:at])) + 1
                for kind, text, start in entities:
                    start += offset
                    self.entities.append(Entity(kind, text, start, start + len(text)))
                for spot in spots:
                    self.found.append((at, offset, spot))
                    self.oov += not spot.term.known
                number = at + 1
                offset += len(chunk) + 1
        self.words = words

    def is_strange(self) -> bool:
        """Whether one word in eight is unknown and unlike a name, or would change.

        Listed slang alone is no sign of another language.
        """
        if 8 * len(self.found) < self.words:
            return False
        strange = slang = 0
        for _, _, spot in self.found:
            term = spot.term
            if term.choices and term.choices[0].analyzer in _LISTERS:
                slang += 1
            elif term.choices or (term.shape is LOWER and not term.known):
                strange += 1
        return strange > 0 and 8 * (strange + slang) >= self.words
