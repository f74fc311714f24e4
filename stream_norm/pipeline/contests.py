"""Weigh a doubtful word's choices where it stands, and hold back where it may well be right."""

from math import inf

from stream_norm.packs.bigrams import IN_CLEAN_TEXT
from stream_norm.packs.pack import Pack
from stream_norm.pipeline.reading import Spot
from stream_norm.pipeline.surroundings import Surroundings, is_shouting, neighbours
from stream_norm.ranking.context import SITUATION, Fits, Reranker, associations
from stream_norm.text.case import UPPER

# What it takes to change a bare 2 or 4, an initial, or a real word in a sentence with no other
# noise; an unknown word in such a sentence; and a word with a capital inside a sentence.
_NO_DOUBT, _LITTLE_DOUBT, _LIKELY_A_NAME = 0.9, 0.7, 0.6
_INNER_CAPITAL = SITUATION.index("inner_capital")
# Associations, in nats.
_ATTESTED, _CLEARLY_BETTER, _SET_PHRASE = 0.5, 1.5, 2.5
_LONGEST_ACRONYM = 5


class Judge:
    def __init__(self, pack: Pack) -> None:
        self._association = pack.bigrams.association
        self._stats = pack.vocabulary.stats
        self._odds = Reranker(pack.model.context).odds

    def evidence(
        self, around: Surroundings, number: int, spot: Spot
    ) -> tuple[tuple[str, str], Fits, tuple[float, ...]]:
        """A word's neighbours, and what the reranker is trained on and weighs."""
        before, after = sides = neighbours(around.reader, around.chunks, number, spot)
        fits = associations(self._association, spot.term.options or (), before, after)
        return sides, fits, around.situation(number, spot, before)

    def chances(self, around: Surroundings, number: int, spot: Spot) -> list[float]:
        """How likely each of a contested word's choices is, here."""
        term = spot.term
        options = term.options or []
        chances = [0.0] * len(term.choices)
        if _is_meant(spot, around.chunks, number):
            return chances
        sides, fits, situation = self.evidence(around, number, spot)
        _, _, kept_before, kept_after = fits[-2]
        if kept_before > _SET_PHRASE or kept_after > _SET_PHRASE:
            if self._is_in_a_name(fits, sides):
                return chances
        # Edited text may have the real word among these neighbours far more than a replacement.
        poor = -inf
        if kept_before + kept_after > _ATTESTED and options[-2][2][0] == IN_CLEAN_TEXT:
            poor = kept_before + kept_after - _CLEARLY_BETTER
        least = 0.0
        if situation[_INNER_CAPITAL]:
            least = _NO_DOUBT if len(term.key) == 1 else _LIKELY_A_NAME
        if around.tidy or term.key.isdigit():
            least = max(least, _NO_DOUBT if term.known else _LITTLE_DOUBT)
        odds = self._odds(fits, situation)
        total = sum(odds)
        for at in range(len(chances)):
            if (chance := odds[at] / total) >= least and fits[at][2] + fits[at][3] > poor:
                chances[at] = round(chance, 3)
        return chances

    def _is_in_a_name(self, fits: Fits, sides: tuple[str, str]) -> bool:
        """Whether the word as written, and not its replacement, goes with a name: `Lil Wayne`."""
        return any(
            kept - changed > _SET_PHRASE and self._stats(neighbour).capitals >= 50
            for neighbour, changed, kept in zip(sides, fits[0][2:], fits[-2][2:], strict=True)
        )


def _is_meant(spot: Spot, chunks: list[str], number: int) -> bool:
    """Whether a doubtful word is an acronym (DM), a letter of a S P A C E D word, or cut off."""
    term, chunk = spot.term, chunks[number]
    if term.shape is UPPER and len(term.key) <= _LONGEST_ACRONYM:
        usual = term.capitals >= 0.5 or (len(term.key) <= 3 and term.choices[0].probability < 0.9)
        if usual and not is_shouting(chunks, number):
            return True
    if len(term.key) == 1 and _is_spaced(chunks, number):
        return True
    if chunk[-1] not in ".…" or chunk[spot.start + len(spot.text) :] not in ("…", "..."):
        return False
    following = chunks[number + 1] if number + 1 < len(chunks) else None
    return following.startswith("http") if following else chunk[-1] == "…"


def _is_spaced(chunks: list[str], number: int) -> bool:
    """Whether a letter stands in a row of four or more."""
    row = 0
    for chunk in chunks[max(number - 3, 0) : number + 4]:
        row = row + 1 if len(chunk) == 1 and chunk.isalpha() else 0
        if row == 4:
            return True
    return False
