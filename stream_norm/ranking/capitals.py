"""Choose each word's case, in languages whose labelled posts correct it."""

from collections.abc import Iterator
from typing import NamedTuple

from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import GENRE, NAME, STANDARD, UNSEEN
from stream_norm.text.case import Shape, shape_of
from stream_norm.text.tokenizer import tokenize

FEATURES = (
    "shape",
    "length",
    "standard",
    "name",
    "genre",
    "capitals",
    "clean_capitals",
    "clean",
    "general",
    "foreign",
    "inner_apostrophe",
    "words_before",
    "kind_before",
    "kind_after",
    "shape_before",
    "shape_after",
    "capitals_before",
    "capitals_after",
    "general_before",
    "upper_share",
    "title_share",
    "new_shape",
    "listed",
)
_KINDS = {"word": 0, "mention": 5, "hashtag": 6, "url": 7, "emoticon": 8, "emoji": 8}
_MARKS = {",": 1, ":": 3, '"': 4, "“": 4, "„": 4, "«": 4, ".": 11, "!": 12, "?": 12}
_OTHER, _DOTS, _EDGE = 2, 9, 13
_NO_WORD = (-1, UNSEEN)


class Recasing(NamedTuple):
    """The ways to write one word, as it stands first, each with a row of FEATURES."""

    start: int
    end: int
    forms: list[str]
    rows: list[list[float]]


def _kind(kind: str, text: str) -> int:
    if kind != "punctuation":
        return _KINDS.get(kind, _OTHER)
    return _DOTS if text.startswith(("..", "…")) else _MARKS.get(text[-1], _OTHER)


def recasings(pack: Pack, text: str) -> Iterator[Recasing]:
    script = pack.script
    tokens = tokenize(text)
    kinds = [_EDGE, *(_kind(kind, text[start:end]) for kind, start, end in tokens), _EDGE]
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
            stats.clean_capitals,
            stats.clean,
            stats.general,
            stats.foreign,
            "'" in word[2:],
            min(number, 4),
            kinds[at],
            kinds[at + 2],
            shape_before,
            shape_after,
            before.capitals,
            after.capitals,
            before.general,
            upper,
            title,
        ]
        listed = pack.lists.names.get(script.fold(word), word)
        cased = (script.cased(word, new) for new in (Shape.LOWER, Shape.TITLE))
        forms = [
            form
            for form in dict.fromkeys([word, *cased, listed])
            if script.lower(form) == script.lower(word) and len(form) == len(word)
        ]
        rows = [[*shared, shape_of(form), form == listed != word] for form in forms]
        rows[0][-2] = -1
        yield Recasing(*tokens[at][1:], forms, rows)
