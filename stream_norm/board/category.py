"""Assign a replacement to a category of the taxonomy, from its letters alone."""

from rapidfuzz.distance import OSA, LCSseq, Prefix

from stream_norm.board.rewriter import Rewriter
from stream_norm.packs.keys import plain_key, skeleton, squeeze, unaccent
from stream_norm.packs.pack import Pack


class Categorizer:
    def __init__(self, pack: Pack) -> None:
        self._sound_key = pack.sound_key
        self._endings = Rewriter([rule for rule in pack.lists.rules if rule[0].endswith("$")])
        self._misspellings = frozenset(pack.lists.misspellings)

    def __call__(self, word: str, standard: str) -> str:
        """Both are in lower case."""
        if " " in word or not standard:
            return "split"
        noisy, meant = plain_key(word), plain_key(standard)
        if " " in standard:
            if noisy == plain_key(standard.replace(" ", "")):
                return "merge"
            initials = plain_key("".join(part[0] for part in standard.split()))
            if LCSseq.similarity(noisy, initials) >= max(2, len(noisy) - 1, len(initials) - 1):
                return "phrasal_abbreviation"
            return "shortening_other" if _within(noisy, meant) else "slang"
        if word.replace("'", "") == standard.replace("'", ""):
            return "missing_apostrophe"
        if unaccent(word) == unaccent(standard):
            return "spelling"
        if len(word) > len(standard) and word not in self._misspellings:
            if noisy == meant or (set(noisy) == set(meant) and len(noisy) >= 2 * len(meant)):
                return "repetition"
        if word in self._misspellings or noisy == meant:
            sounds_alike = self._sound_key(noisy) == self._sound_key(meant)
            return "spelling" if sounds_alike or OSA.distance(word, standard) > 1 else "typo"
        if Prefix.similarity(word, standard) >= 3 and standard in self._endings(word):
            return "regular_transformation"
        return self._respelling(noisy, meant)

    def _respelling(self, noisy: str, meant: str) -> str:
        if not noisy.isalpha():
            return "phonetic"
        if _within(noisy, meant):
            if squeeze(skeleton(noisy)) == squeeze(skeleton(meant)):
                return "shortening_vowels"
            if meant.startswith(noisy.removesuffix("s")):
                return "shortening_end"
        if self._sound_key(noisy) == self._sound_key(meant) or len(noisy) == 1:
            return "phonetic"
        if OSA.distance(noisy, meant) == 1 and len(meant) > 4:
            return "typo"
        if len(noisy) < len(meant) and LCSseq.similarity(noisy, meant) >= max(2, len(noisy) - 1):
            return "shortening_other"
        related = LCSseq.similarity(squeeze(noisy), meant) > 0
        return "slang" if related else "unknown"


def _within(short: str, long: str) -> bool:
    return LCSseq.similarity(short, long) == len(short)
