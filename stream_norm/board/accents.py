"""Missing or wrong accents: `cancion`, `exámen`."""

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.keys import unaccent
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import STANDARD


class Accents:
    def __init__(self, pack: Pack) -> None:
        self._flags = pack.vocabulary.flags
        self._accented: dict[str, list[str]] = {}
        for letter in pack.lists.letters:
            if unaccent(letter) != letter:
                self._accented.setdefault(unaccent(letter), []).append(letter)

    def propose(self, word: Word) -> list[Proposal]:
        bare = unaccent(word.text)
        found = [near for near in word.lookalikes if unaccent(near) == bare]
        if not found and self._accented:
            # Forms too rare to be indexed: try one accent in each place.
            tries = (
                bare[:at] + accented + bare[at + 1 :]
                for at, letter in enumerate(bare)
                for accented in self._accented.get(letter, ())
            )
            found = [form for form in tries if self._flags(form) & STANDARD]
        return [(form, 1 / rank) for rank, form in enumerate(found, 1)]
