"""Find the words whose case is in doubt, in languages whose labelled posts correct it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from math import inf
from typing import NamedTuple

from stream_norm.packs.bigrams import BOUNDARY, stand_in
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import GENRE, KNOWN, NAME, STANDARD, UNSEEN, WordStats
from stream_norm.ranking.case_odds import SIDES, CaseOdds, neighbour_keys, place_keys
from stream_norm.text.case import Shape, shape_of
from stream_norm.text.tokenizer import Span, lone_token, split_chunks, tokenize

_OF_WORD = (
    "shape",
    "length",
    "standard",
    "name",
    "genre",
    "capitals",
    "upper",
    "clean_capitals",
    "tail_capitals",
    "clean",
    "general",
    "foreign",
    "odds",
)
_OF_POST = (
    "upper_share",
    "title_share",
    "words",
    "first_shape",
    "lacking_capitals",  # lower-case words that nearly always have a capital
    "stray_capitals",  # and the reverse, inside a sentence
    "tidy",  # it opens with a capital and ends with a sentence's mark
)
_OF_PLACE = (
    "odds_here",
    "words_before",
    "words_after",
    "kind_before",
    "kind_two_before",
    "kind_after",
    "shape_before",
    "shape_after",
    "shouted_neighbours",
    "titled_neighbours",
    "capitals_before",
    "capitals_after",
    "general_before",
    "odds_before",
    "odds_after",
)
FEATURES = (*_OF_WORD, *_OF_POST, *_OF_PLACE, "new_shape", "listed", "odds_for")

_APOSTROPHE = re.compile("(['’])")
_SHORTEST_TAIL = 4
_WORD, _COMMA, _OTHER, _DOTS, _FULL_STOP, _EDGE = 0, 1, 2, 9, 11, 13
_KINDS = {"word": _WORD, "mention": 5, "hashtag": 6, "url": 7, "emoticon": 8, "emoji": 8}
_MARKS = {",": _COMMA, ":": 3, '"': 4, "“": 4, "„": 4, "«": 4, ".": _FULL_STOP, "!": 12, "?": 12}
_LOWER, _TITLE, _UPPER = map(int, (Shape.LOWER, Shape.TITLE, Shape.UPPER))
# A word that is written as its odds say is not looked at beyond these, here and in any place.
_SURELY_LOWER, _SURELY_CAPITAL = -2.5, 1.5
_ALWAYS_LOWER, _ALWAYS_CAPITAL = -4.0, 3.0
_CACHE_SIZE, _LONGEST_CACHED = 30_000, 22


@dataclass(slots=True)
class _Token:
    text: str
    kind: int
    key: str
    shape: int = -1
    stats: WordStats = UNSEEN
    odds: float = 0.0
    special: bool = False  # it may have a form that is neither lower nor title case
    # Once it has been in doubt: its other forms, its own features, and each form's.
    described: tuple[list[str], list[float], list[list[float]]] | None = None


class Recasing(NamedTuple):
    """The other ways to write one word, the FEATURES that they share, and each one's own."""

    start: int
    end: int
    forms: list[str]
    shared: list[float]
    rows: list[list[float]]
    tidy: bool


class CaseDoubts:
    """Remembers each chunk's tokens, with all that depends on them alone."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._odds = CaseOdds(pack.folder)
        self._chunks: dict[str, tuple[_Token, ...]] = {}
        self._edge = _Token("", _EDGE, BOUNDARY)
        self._effect = lru_cache(_CACHE_SIZE)(self._effect_of)

    def __call__(self, text: str) -> Iterator[Recasing]:
        known, edge = self._chunks.get, self._edge
        chunks = [known(chunk) or self._read(chunk) for chunk in split_chunks(text)]
        tokens = [edge, edge, *chain.from_iterable(chunks), edge]
        doubted = self._doubted(tokens)
        if not doubted:
            return
        shapes = [token.shape for token in tokens if not token.kind]
        of_post = _describe_post(tokens, shapes)
        located = end = 0
        for at, number, odds in doubted:
            for token in tokens[located : at + 1]:
                end = text.index(token.text, end) + len(token.text)
            located = at + 1
            two_before, before, word, after = tokens[at - 2 : at + 2]
            forms, of_word, rows = word.described or self._describe(word)
            near = shapes[max(number - 2, 0) : number + 3]
            shared = [
                *of_word,
                *of_post,
                odds,
                min(number, 4),
                min(len(shapes) - number - 1, 4),
                before.kind,
                two_before.kind,
                after.kind,
                before.shape,
                after.shape,
                near.count(_UPPER),
                near.count(_TITLE),
                before.stats.capitals,
                after.stats.capitals,
                before.stats.general,
                before.odds,
                after.odds,
            ]
            if forms:
                rows = [[*row, odds if row[0] else -odds] for row in rows]
                yield Recasing(end - len(word.text), end, forms, shared, rows, bool(of_post[-1]))

    def _doubted(self, tokens: list[_Token]) -> list[tuple[int, int, float]]:
        """Each doubtful word's place among the tokens and among the words, and its odds there."""
        doubted = []
        number = -1
        for at, word in enumerate(tokens):
            if word.kind:
                continue
            number += 1
            before = tokens[at - 1]
            # It is in doubt if its odds are between these.
            low, high = -inf, inf
            if not word.special:
                if word.shape != _LOWER:
                    if (
                        word.odds > _ALWAYS_CAPITAL
                        or before.kind >= _FULL_STOP
                        or not number
                        or word.shape > _TITLE
                    ):
                        continue
                    high = _SURELY_CAPITAL
                elif before.kind <= _OTHER and number:
                    if word.odds < _ALWAYS_LOWER:
                        continue
                    low = _SURELY_LOWER
            after = tokens[at + 1]
            odds = word.odds
            for side, near in zip(SIDES, (tokens[at - 2], before, after), strict=True):
                odds += self._effect(side, near.key, near.odds)
            if low < odds < high:
                odds += self._odds.total(place_keys(before.key, word.key, after.key, after.odds))
                doubted.append((at, number, odds))
        return doubted

    def _effect_of(self, side: str, key: str, odds: float) -> float:
        return self._odds.total(neighbour_keys(side, key, odds))

    def _read(self, chunk: str) -> tuple[_Token, ...]:
        lone = lone_token(chunk)
        if lone and lone[1] == chunk:
            tokens: tuple[_Token, ...] = (self._token_of(lone[0], chunk),)
            if lone[0] in ("mention", "url"):
                return tokens  # These would crowd out the words.
        else:
            spans = tokenize(chunk)
            spans = _without_placeholders(chunk, spans) if "%" in chunk else spans
            tokens = tuple([self._token_of(kind, chunk[start:end]) for kind, start, end in spans])
        if len(chunk) <= _LONGEST_CACHED:
            if len(self._chunks) >= _CACHE_SIZE:
                self._chunks.clear()
            self._chunks[chunk] = tokens
        return tokens

    def _token_of(self, kind: str, text: str) -> _Token:
        if kind == "hashtag":  # To its neighbours it is a word: `#mario monti`.
            word = self._token_of("word", text[1:])
            return _Token(text, _KINDS[kind], word.key, odds=word.odds)
        if kind != "word":
            return _Token(text, _kind(kind, text), stand_in(kind, text))
        known = self._chunks.get(text)
        if known and known[0].text == text and not known[0].kind:
            return known[0]
        key = self._pack.script.fold(text)
        stats, shape = self._pack.vocabulary.stats(key), int(shape_of(text))
        odds = self._odds.of_word(key, stats.flags & KNOWN)
        listed = self._listed(text, key)
        if listed is not None:
            special = listed != text
        elif shape > _UPPER:
            # ABD'yi and dell'Arte are meant so.
            special = len(parts := _APOSTROPHE.split(text)) == 1 or Shape.MIXED in map(
                shape_of, parts
            )
        else:
            special = shape == _UPPER or stats.upper > 30 or "-" in text
        return _Token(text, _WORD, key, shape, stats, odds, special)

    def _listed(self, text: str, key: str) -> str | None:
        """The word as names.txt has it, or has a part that an apostrophe sets off."""
        names, script = self._pack.lists.names, self._pack.script
        if key in names or "'" not in key:
            return names.get(key)
        parts = _APOSTROPHE.split(text)
        if names.keys().isdisjoint(keys := [script.fold(part) for part in parts]):
            return None
        # After a name comes an ending, which may be spelled like another.
        at = next(at for at, part in enumerate(keys) if part in names)
        return "".join(
            [*parts[:at], names[keys[at]], script.cased("".join(parts[at + 1 :]), Shape.LOWER)]
        )

    def _describe(self, word: _Token) -> tuple[list[str], list[float], list[list[float]]]:
        script, text, stats = self._pack.script, word.text, word.stats
        listed = self._listed(text, word.key) or text
        shapes = [Shape.LOWER, Shape.TITLE, *[Shape.UPPER] * (stats.upper > 30)]
        cased = [script.cased(text, shape) for shape in shapes]
        if "-" in text:
            cased.append("-".join([self._as_part(part) for part in text.split("-")]))
        forms = [
            form
            for form in dict.fromkeys([*cased, listed])
            if form != text and len(form) == len(text) and script.lower(form) == script.lower(text)
        ]
        features = [
            word.shape,
            len(text),
            *[bool(stats.flags & flag) for flag in (STANDARD, NAME, GENRE)],
            stats.capitals,
            stats.upper,
            stats.clean_capitals,
            -1 if stats.flags & KNOWN else _tail_capitals(self._pack, word.key),
            stats.clean,
            stats.general,
            stats.foreign,
            word.odds,
        ]
        word.described = forms, features, [[shape_of(form), form == listed] for form in forms]
        return word.described

    def _as_part(self, part: str) -> str:
        """As it stands in a hyphenated name or noun: `Anne-Sofie`, `EU-Gipfel`."""
        script = self._pack.script
        return self._pack.lists.names.get(script.fold(part)) or script.cased(part, Shape.TITLE)


def _describe_post(tokens: list[_Token], shapes: list[int]) -> list[float]:
    lacking = stray = 0
    before = tokens[0]
    for token in tokens:
        if token.shape == _LOWER:
            lacking += token.odds > _SURELY_CAPITAL
        elif token.shape == _TITLE:
            stray += token.odds < _SURELY_LOWER and not before.kind
        before = token
    return [
        shapes.count(_UPPER) / len(shapes),
        shapes.count(_TITLE) / len(shapes),
        len(shapes),
        shapes[0],
        lacking,
        stray,
        shapes[0] == _TITLE and tokens[-2].kind >= _FULL_STOP,
    ]


def _without_placeholders(text: str, tokens: list[Span]) -> list[Span]:
    """`%Link` stands for something else."""
    kept: list[Span] = []
    for kind, start, end in tokens:
        if kind == "word" and kept and text[kept[-1][1] : start] == "%":
            kind, start = "emoticon", kept.pop()[1]
        kept.append((kind, start, end))
    return kept


def _kind(kind: str, text: str) -> int:
    if kind != "punctuation":
        return _KINDS.get(kind, _OTHER)
    return _DOTS if text.startswith(("..", "…")) else _MARKS.get(text[-1], _OTHER)


def _tail_capitals(pack: Pack, word: str) -> int:
    """A compound is a noun if its last part is."""
    for at in range(max(len(word) - 20, 2), len(word) - _SHORTEST_TAIL + 1):
        stats = pack.vocabulary.stats(word[at:])
        if stats.flags & KNOWN and stats.general:
            return stats.capitals
    return -1
