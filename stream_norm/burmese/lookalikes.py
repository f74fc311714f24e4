"""Digits typed for the letters that they look like, and letters for digits."""

from stream_norm.burmese.names import LOOKALIKE
from stream_norm.burmese.pack import TARGET, BurmesePack
from stream_norm.burmese.script import DEGREE, DIGITS, with_true_letters
from stream_norm.burmese.syllable import Phrase, Syllable

_AS_LETTERS = str.maketrans("၀၇၈", "ဝရဂ")
_DIGITS = frozenset(DIGITS)
_REACH = 2  # syllables on each side


def mend_digits(run: Phrase, pack: BurmesePack) -> None:
    for at, syllable in enumerate(run):
        text = syllable.text
        if text[1:] == DEGREE and syllable.is_digit:
            letters = text.translate(_AS_LETTERS)
            if not _beside_digit(run, at) and _makes_a_word(run, at, letters, pack):
                _mend(syllable, letters)
        elif len(text) > 1:  # a digit takes no marks and no final consonant
            if (letters := text.translate(_AS_LETTERS).replace("၄င်း", "၎င်း")) != text:
                _mend(syllable, with_true_letters(letters))
        elif text == "၀" and not _beside_digit(run, at) and _makes_a_word(run, at, "ဝ", pack):
            _mend(syllable, "ဝ")
    for at, syllable in enumerate(run):
        before = at > 0 and run[at - 1].is_digit
        after = at + 1 < len(run) and run[at + 1].text.removesuffix(DEGREE) in _DIGITS
        if syllable.text == "ဝ" and (before or after):
            zeros = at + 1 < len(run) and run[at + 1].text == "ဝ"
            if (before and (after or zeros)) or not _makes_a_word(run, at, "ဝ", pack):
                _mend(syllable, "၀")
        elif syllable.text == "ရ" and before and after:
            _mend(syllable, "၇")


def _mend(syllable: Syllable, text: str) -> None:
    syllable.text, syllable.cause = text, syllable.cause or LOOKALIKE


def _beside_digit(run: Phrase, at: int) -> bool:
    return any(s.is_digit for s in run[max(at - 1, 0) : at] + run[at + 1 : at + 2])


def _makes_a_word(run: Phrase, at: int, letter: str, pack: BurmesePack) -> bool:
    """Whether the letter, put here, is part of a longer word."""
    before = [syllable.text for syllable in run[max(at - _REACH, 0) : at]]
    after = [syllable.text for syllable in run[at + 1 : at + 1 + _REACH]]
    return any(
        length > len(before) - first and length > 1 and flags & TARGET
        for first in range(len(before) + 1)
        for length, _, flags in pack.words_starting([*before[first:], letter, *after])
    )
