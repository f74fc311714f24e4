"""Missing or wrong accents: `cancion`, `exámen`, `javnoscu`."""

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.keys import unaccent
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import TRUSTED


class Accents:
    def __init__(self, pack: Pack) -> None:
        self._forms = pack.vocabulary.forms
        self._variants: dict[str, str] = {}
        for letter in pack.lists.letters:
            if (bare := unaccent(letter)) != letter:
                self._variants[bare] = self._variants.get(bare, bare) + letter

    def propose(self, word: Word) -> list[Proposal]:
        bare = unaccent(word.text)
        found = [near for near in word.lookalikes if unaccent(near) == bare]
        if not found and not word.stats.flags & TRUSTED:
            found = self._rare_forms(bare)
        return [(form, 1 / rank) for rank, form in enumerate(found, 1)]

    def _rare_forms(self, bare: str) -> list[str]:
        """Forms too rare to be indexed: follow each accent as far as the dictionary does."""
        starts, done = [""], 0
        for at, letter in enumerate(bare):
            if letter in self._variants:
                tries = [
                    s + bare[done:at] + each for s in starts for each in self._variants[letter]
                ]
                starts = [start for start in tries if any(self._forms.iterkeys(start))]
                done = at + 1
                if not starts:
                    return []
        return [form for start in starts if (form := start + bare[done:]) in self._forms]
