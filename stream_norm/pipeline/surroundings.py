"""What the rest of a post says about one of its words."""

import re

from stream_norm.packs.bigrams import BOUNDARY, SENTENCE_OPENERS
from stream_norm.pipeline.reading import Reader, Spot
from stream_norm.pipeline.scan import Scan
from stream_norm.text.case import LOWER, TITLE, UPPER

_match_opening = re.compile(r"\W?(\w)").match
_search_closing = re.compile(r"[^.!?][.!?]\W?\Z").search
_search_accent = re.compile("[À-ÖØ-öø-ɏ]").search


class Surroundings:
    __slots__ = ("_of_post", "_unknown", "chunks", "reader", "tidy")

    def __init__(self, reader: Reader, text: str, scan: Scan) -> None:
        self.reader = reader
        self.chunks = scan.chunks
        self._unknown = set()  # the numbers of the chunks with a word that nothing explains
        sure = strange = 0
        for number, _, spot in scan.found:
            term = spot.term
            if term.choices:
                initial = len(term.key) == 1 and term.shape is TITLE
                sure += term.choices[0].probability > 0.9 and not (term.known or initial)
            elif not term.known:
                self._unknown.add(number)
                strange += term.shape is LOWER
        self.tidy = not (sure or strange or scan.entities) and _is_sentence(text)
        self._of_post = (
            not text.isascii() and _search_accent(text) is not None,
            self.tidy,
            sure / 3 if sure < 3 else 1.0,
            min(16 * strange // (scan.words + 2), 8) / 4 if strange else 0.0,
        )

    def situation(self, number: int, spot: Spot, before: str) -> tuple[float, ...]:
        """The values of `ranking.context.SITUATION`."""
        term, chunks = spot.term, self.chunks
        opening = inner = lone = shouting = capitals = beside_name = 0.0
        if term.shape is not LOWER:
            capitals = round(term.capitals * 10) / 10
            if is_shouting(chunks, number):
                shouting = 1.0
            elif term.shape is UPPER:
                lone = 1.0
            else:
                opening = before in SENTENCE_OPENERS
                inner = not opening
                near = chunks[max(number - 1, 1) : number] + chunks[number + 1 : number + 2]
                beside_name = any(len(chunk) > 1 and chunk.istitle() for chunk in near)
        beside_unknown = (number - 1 in self._unknown) + (number + 1 in self._unknown)
        own = (1.0, opening, inner, lone, shouting, capitals, beside_name, beside_unknown)
        return own + self._of_post


def neighbours(reader: Reader, chunks: list[str], number: int, spot: Spot) -> tuple[str, str]:
    """The context keys on each side of a spot."""
    edges, last = reader.edges, len(chunks) - 1
    return (
        spot.before or (edges(chunks[number - 1])[1] if number else BOUNDARY),
        spot.after or (edges(chunks[number + 1])[0] if number < last else BOUNDARY),
    )


def _is_sentence(text: str) -> bool:
    """Whether a text opens with a capital and closes with a single stop."""
    opening = _search_closing(text[-3:]) and _match_opening(text)
    return bool(opening and not opening[1].islower())


def is_shouting(chunks: list[str], number: int) -> bool:
    """Whether the words around a chunk are in capitals."""
    near = chunks[max(number - 2, 0) : number] + chunks[number + 1 : number + 3]
    upper = [chunk for chunk in near if chunk.isupper() and chunk[0] not in "@#" and chunk != "RT"]
    if max(map(len, upper), default=0) < 2:
        return False
    return len(upper) > sum([c != c.upper() and c[0] not in "@#" and "://" not in c for c in near])
