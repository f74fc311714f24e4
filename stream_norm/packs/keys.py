"""Keys under which a noisy word and its standard form meet."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from operator import add

VOWELS = "aeiou"
_REPEATED = re.compile(r"(.)(?=\1)")
_NO_VOWELS = str.maketrans("", "", VOWELS)


@cache
def _accents() -> str:
    """The bare form of each character up to the last Latin letter, as a table for `translate`."""
    table = [*map(chr, range(0xC0))]
    table += (unicodedata.normalize("NFD", chr(point))[0] for point in range(0xC0, 0x250))
    return "".join(table).translate(str.maketrans("đıłø", "dilo"))


def unaccent(word: str) -> str:
    return word if word.isascii() else word.translate(_accents())


def accent_variants(letters: str) -> dict[str, str]:
    """Each bare letter that takes an accent: itself, then its accented forms."""
    variants: dict[str, str] = {}
    for letter in letters:
        if (bare := unaccent(letter)) != letter:
            variants[bare] = variants.get(bare, bare) + letter
    return variants


def letter_context(before: str, after: str) -> str:
    """The five letters on each side of one, nearest first, from each side in turn."""
    return "".join(map(add, before[:-6:-1].ljust(5), after[:5].ljust(5)))


def squeeze(word: str) -> str:
    """Each run of a letter as one letter."""
    return _REPEATED.sub("", word)


def plain_key(word: str) -> str:
    """Without accents, apostrophes or repeated letters."""
    return _REPEATED.sub("", unaccent(word).replace("'", ""))


def skeleton(plain: str) -> str:
    """The first letter and the consonants."""
    return plain[:1] + plain[1:].translate(_NO_VOWELS)


def deletions(plain: str) -> list[str]:
    """The word less one letter. Two words that share one, or are one, are within two edits."""
    return [plain[:at] + plain[at + 1 :] for at in range(len(plain))]


class SoundKey:
    """Spell a word by its sounds, with a language's (pattern, replacement) list in one pass."""

    def __init__(self, sounds: Sequence[Sequence[str]]) -> None:
        self._replacements = ["", *(replacement for _, replacement in sounds)]
        self._pattern = re.compile("|".join(f"({pattern})" for pattern, _ in sounds) or "(?!)")

    def __call__(self, plain: str) -> str:
        return squeeze(self._pattern.sub(self._replace, plain))

    def _replace(self, match: re.Match[str]) -> str:
        return self._replacements[match.lastindex or 0]
