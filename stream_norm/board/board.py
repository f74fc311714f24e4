"""The board: ask each analyzer about a word and merge their proposals."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import IntEnum

from stream_norm.board.accents import Accents
from stream_norm.board.analyzer import Analyzer, Proposal, Word
from stream_norm.board.apostrophe import Apostrophe
from stream_norm.board.ascii_art import AsciiArt
from stream_norm.board.character import Character
from stream_norm.board.clipping import Clipping
from stream_norm.board.edit_distance import EditDistance
from stream_norm.board.foreign import Foreign
from stream_norm.board.inflection import Inflection
from stream_norm.board.lookup import Lookup
from stream_norm.board.mined import Mined
from stream_norm.board.phonetic import Phonetic
from stream_norm.board.repetition import Repetition
from stream_norm.board.rules import Rules
from stream_norm.board.splitting import Splitting
from stream_norm.board.vowels import Vowels
from stream_norm.board.wordlist import WordList
from stream_norm.packs.keys import plain_key
from stream_norm.packs.pack import PLAIN, Pack
from stream_norm.packs.vocabulary import TRUSTED, UNSEEN, WordStats

# candidate -> analyzer -> confidence
Votes = dict[str, dict[str, float]]
_Propose = Callable[[Word], Iterable[Proposal]]


class Reach(IntEnum):
    """How far from a word the board may look."""

    LISTED = 0  # only entries that name the word
    LETTERS = 1  # also its own letters, tidied
    RULES = 2  # also what the rules make of it
    GUESS = 3  # also other words that it resembles
    THOROUGH = 4  # also what takes long


_LISTED, _LETTERS, _RULES, _GUESS, _THOROUGH = Reach  # quicker to look up

# An edit is credited to the first of these that proposed it.
BUILT_IN: dict[str, tuple[Callable[[Pack], Analyzer], Reach]] = {
    "lookup": (Lookup, Reach.LISTED),
    "wordlist": (WordList, Reach.LISTED),
    "accents": (Accents, Reach.LETTERS),
    "apostrophe": (Apostrophe, Reach.LETTERS),
    "repetition": (Repetition, Reach.LETTERS),
    "rules": (Rules, Reach.RULES),
    "phonetic": (Phonetic, Reach.GUESS),
    "vowels": (Vowels, Reach.GUESS),
    "edit_distance": (EditDistance, Reach.GUESS),
    "clipping": (Clipping, Reach.GUESS),
    "splitting": (Splitting, Reach.GUESS),
    "mined": (Mined, Reach.GUESS),
    "character": (Character, Reach.THOROUGH),
    "inflection": (Inflection, Reach.RULES),
    "foreign": (Foreign, Reach.RULES),
    "ascii_art": (AsciiArt, Reach.RULES),
}
# These never propose a change: they say why an unknown word should stay.
MARKERS = ("inflection", "foreign", "ascii_art")
_TIDIERS = ("accents", "apostrophe", "repetition")

_LONGEST = 120
_LONGEST_GUESSED = 24
# Hyphenated, dotted and starred terms, and codes with several digits, are not respellings.
_TERM = re.compile(r"[-‐‑&./*!$+#]|\d.*\d")


class Board:
    def __init__(self, pack: Pack, disabled: Collection[str] = (), thorough: bool = False) -> None:
        self._thorough = thorough
        self._doubting = pack.lists.doubt_known_words
        self._pack = pack
        self._slurs = frozenset(pack.lists.slurs)
        members = [
            (name, build(pack).propose, reach)
            for name, (build, reach) in BUILT_IN.items()
            if name not in disabled
        ]
        skipped = pack.lists.skip_on_new_words
        self._for_seen = _by_reach(members)
        self._hurried = skipped is not None and not thorough
        self._for_new = _by_reach([each for each in members if each[0] not in (skipped or ())])
        self._is_meant = [re.compile(pattern).fullmatch for pattern in pack.lists.never_guessed]

    def reach(self, text: str, stats: WordStats, capitalised: bool = False) -> Reach:
        if len(text) > _LONGEST or (not text.isalpha() and (_TERM.search(text) or text.isdigit())):
            return _LISTED
        if stats.flags & TRUSTED:
            return _RULES if self._doubting else _LISTED
        # With a capital, and never seen before, it is most likely a name; but not Jajjajaja.
        if capitalised and stats is UNSEEN:
            repetitive = 2 * len(set(text)) <= len(text)
            return _RULES if repetitive or self._doubting else _LETTERS
        if len(text) > _LONGEST_GUESSED or any(meant(text) for meant in self._is_meant):
            return _RULES
        return _THOROUGH if self._thorough else _GUESS

    def examine(self, text: str, stats: WordStats, reach: Reach) -> Word:
        plain = plain_key(text)
        alike = self._pack.words_with(PLAIN, plain) if reach else []
        if text in alike:
            alike.remove(text)
        return Word(text, stats, plain, alike)

    def vote(self, word: Word, reach: Reach) -> Votes:
        """Every candidate, the word itself first."""
        text = word.text
        votes: Votes = {text: {}}
        hurried = self._hurried and word.is_new
        levels = self._for_new if hurried else self._for_seen
        for members in levels[: reach + 1]:
            if hurried and members is levels[_GUESS] and _is_tidied(votes):
                break
            for name, propose in members:
                for candidate, confidence in propose(word):
                    if candidate == text or self._may_write(candidate, name):
                        backers = votes.setdefault(candidate, {})
                        backers[name] = max(confidence, backers.get(name, 0.0))
        return votes

    def _may_write(self, candidate: str, proposer: str) -> bool:
        """Never a slur; and a listed noisy form only on the word of the labelled posts."""
        if proposer != "lookup":
            readings = self._pack.lists.replacements.get(candidate)
            if readings and candidate not in readings:
                return False
        return not self.is_slur(candidate)

    def is_slur(self, text: str) -> bool:
        return not self._slurs.isdisjoint(text.lower().replace("'s", "").split())


def _by_reach(members: Sequence[tuple[str, _Propose, Reach]]) -> list[list[tuple[str, _Propose]]]:
    return [
        [(name, propose) for name, propose, reach in members if reach is level] for level in Reach
    ]


def _is_tidied(votes: Votes) -> bool:
    """Whether the word's own letters make a word, so that guessing would only cost time."""
    return len(votes) > 1 and any(
        backers.get(name) == 1.0 for backers in votes.values() for name in _TIDIERS
    )
