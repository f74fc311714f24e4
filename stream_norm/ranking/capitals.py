"""Choose each word's case, in languages whose labelled posts correct it."""

from collections.abc import Iterator
from typing import NamedTuple

from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import GENRE, KNOWN, NAME, STANDARD, UNSEEN
from stream_norm.text.case import Shape, shape_of
from stream_norm.text.tokenizer import Span, tokenize

FEATURES = (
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
    "words_before",
    "kind_before",
    "kind_two_before",
    "kind_after",
    "shape_before",
    "shape_after",
    "shouted_neighbours",
    "capitals_before",
    "capitals_after",
    "general_before",
    "upper_share",
    "title_share",
    "new_shape",
    "listed",
)
_SHORTEST_TAIL = 4
_KINDS = {"word": 0, "mention": 5, "hashtag": 6, "url": 7, "emoticon": 8, "emoji": 8}
_MARKS = {",": 1, ":": 3, '"': 4, "“": 4, "„": 4, "«": 4, ".": 11, "!": 12, "?": 12}
_OTHER, _DOTS, _EDGE = 2, 9, 13
_NO_WORD = (-1, UNSEEN)


class Recasing(NamedTuple):
    """The other ways to write one word, the FEATURES that they share, and each one's own."""

    start: int
    end: int
    forms: list[str]
    shared: list[float]
    rows: list[list[float]]


def recasings(pack: Pack, text: str) -> Iterator[Recasing]:
    script = pack.script
    tokens = _without_placeholders(text, tokenize(text))
    kinds = [_EDGE, _EDGE, *(_kind(kind, text[start:end]) for kind, start, end in tokens), _EDGE]
    words = {at: text[s:e] for at, (kind, s, e) in enumerate(tokens) if kind == "word"}
    seen = {at: (shape_of(w), pack.vocabulary.stats(script.fold(w))) for at, w in words.items()}
    shapes = [shape for shape, _ in seen.values()]
    upper, title = (shapes.count(s) / (len(shapes) or 1) for s in (Shape.UPPER, Shape.TITLE))
    for number, (at, word) in enumerate(words.items()):
        shape, stats = seen[at]
        shape_before, before = seen.get(at - 1, _NO_WORD)
        shape_after, after = seen.get(at + 1, _NO_WORD)
        shared = [
            shape,
            len(word),
            *(bool(stats.flags & flag) for flag in (STANDARD, NAME, GENRE)),
            stats.capitals,
            stats.upper,
            stats.clean_capitals,
            -1 if stats.flags & KNOWN else _tail_capitals(pack, script.fold(word)),
            stats.clean,
            stats.general,
            stats.foreign,
            min(number, 4),
            kinds[at + 1],
            kinds[at],
            kinds[at + 3],
            shape_before,
            shape_after,
            shapes[max(number - 2, 0) : number + 3].count(Shape.UPPER),
            before.capitals,
            after.capitals,
            before.general,
            upper,
            title,
        ]
        listed = pack.lists.names.get(script.fold(word), word)
        new_shapes = [Shape.LOWER, Shape.TITLE, *[Shape.UPPER] * (stats.upper > 30)]
        forms = [
            form
            for form in dict.fromkeys([*(script.cased(word, new) for new in new_shapes), listed])
            if form != word and len(form) == len(word) and script.lower(form) == script.lower(word)
        ]
        if forms:
            rows: list[list[float]] = [[shape_of(form), form == listed] for form in forms]
            yield Recasing(*tokens[at][1:], forms, shared, rows)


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
