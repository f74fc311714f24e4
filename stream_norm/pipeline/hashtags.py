"""Split a hashtag into its words: `#throwbackthursday` is `throwback thursday`."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import inf, log
from typing import NamedTuple
from unicodedata import normalize

import regex

from stream_norm.packs.domain import Domain
from stream_norm.packs.keys import plain_key, unaccent
from stream_norm.packs.pack import PLAIN, Pack
from stream_norm.packs.vocabulary import KNOWN, NAME, STANDARD, ZIPF_STEPS
from stream_norm.text.case import Script, Shape, shape_of

_LONGEST_WORD = 40
_ACCENTED_LENGTHS = range(6, 15)
_LONGEST_CACHED = 60
_CACHE_SIZE = 50_000

_RUN = regex.compile(r"[\p{L}\p{M}\p{N}\u200c\u200d]+")
# Where the writer marked a new word: a capital, or the start or end of a number.
_MARK = regex.compile(
    r"""(?<=\p{Ll})(?=\p{Lu})
      | (?<=\p{Lu})(?=\p{Lu}\p{Ll})(?!.s(?!\p{Ll}))  # NASAMission, but not DVDs
      | (?<=\D)(?=\d) | (?<=\d)(?=\D)
    """,
    regex.VERBOSE,
)
_NUMBER = regex.compile(r"\d++((?<=1)st|(?<=2)nd|(?<=3)rd|th|(?<=0)s|k|[ap]m)?")

# Costs are negative natural logarithms of a probability.
_STEP = log(10) / ZIPF_STEPS
_ONCE = 9 * log(10)  # of a word seen once in a billion
_RAREST = 1.0 * ZIPF_STEPS
_LISTED = 9.0  # of a domain word, or a number
_UNKNOWN, _UNKNOWN_LETTER = 13.0, 2.1
# Added for each letter past the sixth of a word in no dictionary: many are themselves hashtags.
_UNLISTED_LETTER = 1.0
_SHORT = 2.0  # added if it has one or two letters, and is not among the commonest
_COMMON = 6.0 * ZIPF_STEPS
_EACH_WORD = 0.5
_UNMARKED = 5.0  # added to a break with no mark, in a tag that has capitals to mark them
_CONTEXT = 0.8


class _Word(NamedTuple):
    key: str  # its standard spelling in lower case; empty if it is unknown
    cost: float
    spans_marks: bool = False  # as in YouTube, or 4th
    respelt: bool = False  # with the key's accents or apostrophe
    listed: str | None = None  # the domain lexicon's spelling


class _Path(NamedTuple):
    cost: float
    start: int  # of its last word
    word: _Word
    before: "_Path | None"


_UNKNOWN_WORD = _Word("", 0.0)
_NUMBER_WORD = _Word("", _LISTED, spans_marks=True)


class HashtagSplitter:
    """Finds the likeliest words, in time linear in the tag's length.

    Words keep the writer's case, and get back missing accents and apostrophes. A domain word
    takes its listed spelling. With no pack, only capitals, digits and underscores divide a tag.
    """

    def __init__(self, pack: Pack | None, domain: Domain | None = None) -> None:
        self._pack = pack
        self._slurs = frozenset(pack.lists.slurs if pack else ())
        # English has é, for a few loanwords.
        self._has_accents = pack and sum(not c.isascii() for c in pack.lists.letters) > 1
        # joined, unaccented letters -> the word or phrase
        self._listed: dict[str, _Word] = {}
        for key, entry in domain.entries.items() if domain else ():
            spelling = entry.text if entry.replacement is None else None
            letters = unaccent("".join(_RUN.findall(key)))
            self._listed[letters] = _Word(key, _LISTED, spans_marks=True, listed=spelling)
        self._lengths = sorted({len(letters) for letters in self._listed} - {0})
        self._cached = lru_cache(_CACHE_SIZE)(self._split)
        self._word = lru_cache(_CACHE_SIZE)(self._look_up)

    def words(self, tag: str) -> list[str]:
        """The words of a tag, given with or without its `#`."""
        return list(self._cached(tag) if len(tag) <= _LONGEST_CACHED else self._split(tag))

    def _split(self, tag: str) -> tuple[str, ...]:
        runs = _RUN.findall(normalize("NFC", tag))
        return tuple(word for run in runs for word in self._split_run(run, len(runs) > 1))

    def _split_run(self, run: str, marked: bool) -> list[str]:
        marks = [0, *(match.start() for match in _MARK.finditer(run)), len(run)]
        as_marked = [run[start:end] for start, end in pairwise(marks)]
        if self._pack is None:
            return as_marked
        marked = marked or (run[1:] != run[1:].lower() and not run.isupper())
        script = self._pack.script
        letters = script.cased(run.replace("İ", "i"), Shape.LOWER)  # İ would become two letters
        path = self._best_path(self._pack, letters, marks, marked)
        words: list[str] = []
        end = len(run)
        while path.before:
            words += reversed(_spelling(run[path.start : end], path.word, script).split())
            end, path = path.start, path.before
        # A guess must neither make a slur nor hide one.
        found = {script.lower(word).removesuffix("'s") for word in words + as_marked}
        return words[::-1] if self._slurs.isdisjoint(found) else as_marked

    def _best_path(self, pack: Pack, letters: str, marks: list[int], marked: bool) -> _Path:
        """Viterbi's search. `ending[n]` holds a path for each word that can end at letter n."""
        association = pack.bigrams.association
        ending = {0: [_Path(0.0, 0, _UNKNOWN_WORD, None)]}
        unaccented = unaccent(letters)
        for first, last in pairwise(marks):
            unknown = _Path(inf, first, _UNKNOWN_WORD, None)
            for at in range(first, last):
                paths = ending.pop(at, [])
                if at > first:
                    if letters[first].isdigit():
                        continue
                    paths.append(unknown._replace(cost=unknown.cost + _UNKNOWN_LETTER * at))
                toll = _EACH_WORD + _UNMARKED * (marked and at > first)
                best = min(paths, key=_cost)
                # An unknown word's cost is kept less its letters so far, so one start is the best.
                opening = best.cost + toll + _UNKNOWN - _UNKNOWN_LETTER * at
                if opening < unknown.cost:
                    unknown = _Path(opening, at, _UNKNOWN_WORD, best)
                for end, word in self._words_at(pack, letters, unaccented, at):
                    if end > last and not word.spans_marks:
                        continue
                    if letters[end - 1].isdigit() and letters[end : end + 1].isdigit():
                        continue
                    cost, before = inf, best
                    for path in paths:
                        fit = (
                            association(path.word.key, word.key)
                            if path.word.key and word.key
                            else 0
                        )
                        if (here := path.cost - _CONTEXT * fit) < cost:
                            cost, before = here, path
                    ending.setdefault(end, []).append(
                        _Path(cost + toll + word.cost, at, word, before)
                    )
            whole = unknown._replace(cost=unknown.cost + _UNKNOWN_LETTER * last)
            ending.setdefault(last, []).append(whole)
        return min(ending[len(letters)], key=_cost)

    def _words_at(
        self, pack: Pack, letters: str, unaccented: str, at: int
    ) -> Iterator[tuple[int, _Word]]:
        if number := _NUMBER.match(letters, at):
            yield number.end(), _NUMBER_WORD
            if number[1]:
                yield number.start(1), _NUMBER_WORD
        ahead = letters[at : at + _LONGEST_WORD]
        found = {*pack.vocabulary.words.prefixes(ahead), *pack.vocabulary.forms.prefixes(ahead)}
        if self._has_accents:
            # The vocabulary has only the commoner words without their accents.
            found.update(
                ahead[:n]
                for n in _ACCENTED_LENGTHS
                if n <= len(ahead) and _accented(pack, ahead[:n])
            )
        for written in sorted(found - {""}):
            yield at + len(written), self._word(written)
        for length in self._lengths:
            if at + length <= len(letters):
                if word := self._listed.get(unaccented[at : at + length]):
                    yield at + length, word

    def _look_up(self, written: str) -> _Word:
        assert self._pack is not None
        vocabulary = self._pack.vocabulary
        key = written
        if not vocabulary.flags(written) & KNOWN:
            key = _accented(self._pack, written) or written
        stats = vocabulary.stats(key)
        frequency = max(stats.posts, stats.general, _RAREST)
        cost = _ONCE - _STEP * frequency
        cost += _UNLISTED_LETTER * max(len(written) - 6, 0) * (not stats.flags & KNOWN)
        cost += _SHORT * (len(written) <= 2 and frequency < _COMMON)
        return _Word(key, cost, stats.flags & (NAME | STANDARD) == NAME, key != written)


def _accented(pack: Pack, written: str) -> str | None:
    """The commonest word that is this one with accents or an apostrophe."""
    for word in pack.words_with(PLAIN, plain_key(written)):
        if word != written and unaccent(word).replace("'", "") == written:
            return word
    return None


def _cost(path: _Path) -> float:
    return path.cost


def _spelling(written: str, word: _Word, script: Script) -> str:
    if word.listed:
        return word.listed
    return script.raised(word.key, shape_of(written)) if word.respelt else written
