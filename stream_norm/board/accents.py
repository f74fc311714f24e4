"""Missing or wrong accents: `cancion`, `exámen`, `javnoscu`."""

import re

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.keys import accent_variants, letter_context, unaccent
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import KNOWN, LIKELY_NAME, NAME, TRUSTED, ZIPF_STEPS

_GUESS = 0.2


class Accents:
    def __init__(self, pack: Pack) -> None:
        self._stats = pack.vocabulary.stats
        self._forms = pack.vocabulary.forms
        self._habits = pack.accent_habits.prefixes if pack.lists.guess_accents else None
        self._variants = accent_variants(pack.lists.letters)
        places = "|".join(f"(?={letter})" for letter in self._variants)
        self._split_at_variants = re.compile(places or "(?!)").split
        # English has é only in a few words, which are indexed.
        self._is_accented = len(self._variants) > 1 or pack.lists.guess_accents

    def propose(self, word: Word) -> list[Proposal]:
        if not (word.lookalikes or self._is_accented):
            return []
        bare = unaccent(word.text)
        found = [near for near in word.lookalikes if unaccent(near) == bare]
        if found and word.stats.flags & (NAME | LIKELY_NAME):
            # Antonio is no misspelling of the rarer António.
            least = word.stats.general - ZIPF_STEPS // 2
            return _ranked([near for near in found if self._stats(near).general > least])
        if not found and not word.stats.flags & TRUSTED:
            found = self.rare_forms(bare)
            if not found and not word.stats.flags & KNOWN:
                guess = self.guess(word.text)
                return [(guess, _GUESS)] if guess != word.text else []
        return _ranked(found)

    def rare_forms(self, bare: str) -> list[str]:
        """Forms too rare to be indexed: follow each accent as far as the dictionary does."""
        first, *steps = self._split_at_variants(bare)
        starts = [first]
        for number, step in enumerate(steps, 1):
            tries = [s + each + step[1:] for s in starts for each in self._variants[step[0]]]
            if number == len(steps):
                starts = tries
            elif not (starts := [start for start in tries if any(self._forms.iterkeys(start))]):
                break
        return [form for form in starts if form in self._forms]

    def guess(self, text: str) -> str:
        """Give each bare letter the accent that it has in the most similar known surroundings."""
        if self._habits is None:
            return text
        bare = unaccent(text)
        for at, letter in enumerate(text):
            if letter in self._variants:
                context = letter_context(text[:at], bare[at + 1 :])
                variants = self._variants[letter]
                fits = [max(map(len, self._habits(v + context)), default=0) for v in variants]
                text = text[:at] + variants[fits.index(max(fits))] + text[at + 1 :]
        return text


def _ranked(forms: list[str]) -> list[Proposal]:
    return [(form, 1 / rank) for rank, form in enumerate(forms, 1)]
