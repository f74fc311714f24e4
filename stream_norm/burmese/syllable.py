"""A syllable of a post, and the letters that are echoed after one for emphasis."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from stream_norm.burmese.names import REPETITION
from stream_norm.burmese.pack import KNOWN, BurmesePack, key_of
from stream_norm.burmese.script import DEGREE, DIGITS

_IN_NUMBERS = frozenset([*DIGITS, *(digit + DEGREE for digit in DIGITS), *".,:/"])


@dataclass(slots=True)
class Syllable:
    start: int
    end: int
    text: str  # mended
    cause: str  # the analyzer that mended it, if any did

    @property
    def is_digit(self) -> bool:
        """Whether it is a digit or a separator between digits."""
        return self.text in _IN_NUMBERS


Phrase = list[Syllable]


def drop_echoes(run: Phrase, pack: BurmesePack) -> Phrase:
    """Take a repeated bare consonant into the syllable that it echoes: စေစစစ is စေ."""
    if all(a.text != b.text for a, b in pairwise(run)):
        return run
    kept: Phrase = []
    for text, group in groupby(run, lambda syllable: syllable.text):
        same = list(group)
        if len(same) > 1 and kept and "က" <= text <= "အ" and len(text) == 1:
            if text in kept[-1].text and (len(same) > 2 or _is_tail(same, run, pack)):
                kept[-1].end, kept[-1].cause = same[-1].end, REPETITION
                continue
        kept += same
    return kept


def _is_tail(pair: Phrase, run: Phrase, pack: BurmesePack) -> bool:
    """Whether two of a letter end the run and are no word, as မမ is."""
    word = pack.look_up(key_of([syllable.text for syllable in pair]))
    return pair[-1] is run[-1] and not (word and word[1] & KNOWN)
