"""Read labelled posts: the MultiLexNorm, LexNorm2015 and TweetNorm formats."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from unicodedata import normalize

import orjson

from stream_norm.errors import StreamNormError
from stream_norm.packs.entries import read_lines

_TWEETNORM_POST = re.compile(r"\d{6,}\s")
_TWEETNORM_LABEL = re.compile(r"\s+(\S+)\s+([012])(?:\s+(\S+))?\s*")
_JSON = re.compile(r'\s*(?:\[\s*\]|(?:\[\s*)?\{\s*"[^"]+"\s*:|\[\s*\{\s*$)')
_RAW_HEADERS = {"raw", "input", "original", "token", "word"}
_GOLD_HEADERS = {"gold", "output", "norm", "normalized", "normalised", "normalization", "standard"}
_QUOTED = re.compile(r'"(?:[^"]|"")*"')

_Posts = Iterator[tuple[list[str], list[str]]]


@dataclass(frozen=True)
class GoldPost:
    """`gold` is "" for a token merged into the previous one, and None for one left out."""

    raw: tuple[str, ...]
    gold: tuple[str | None, ...]

    @property
    def text(self) -> str:
        return " ".join(self.raw)

    @property
    def key(self) -> str:
        """What copies of a post share, however they are cased, tokenized and anonymized."""
        return "".join(token for token in self.raw if not token.startswith("@")).lower()


def read_gold(path: Path) -> list[GoldPost]:
    lines = [normalize("NFC", line) for line in read_lines(path)]
    if _JSON.match("\n".join(islice(filter(str.strip, lines), 2))):
        posts = _lexnorm2015(path, lines)
    elif any(map(_TWEETNORM_LABEL.fullmatch, lines)) and any(map(_TWEETNORM_POST.match, lines)):
        posts = _tweetnorm(path, lines)
    else:
        posts = _multilexnorm(path, lines)
    found = [GoldPost(tuple(raw), tuple(map(_spaced, raw, gold))) for raw, gold in posts if raw]
    if not found:
        raise StreamNormError(f"{path} holds no labelled post")
    return found


def _spaced(raw: str, gold: str) -> str:
    """TweetNorm joins several words with an underscore."""
    return " ".join((gold if "_" in raw else gold.replace("_", " ")).split())


def _multilexnorm(path: Path, lines: list[str]) -> _Posts:
    rows = _rows(path, lines)
    start = _first_label(path, rows)
    raw: list[str] = []
    gold: list[str] = []
    for number, row in enumerate(rows[start:], start + 1):
        if not any(row):
            yield raw, gold
            raw, gold = [], []
            continue
        token, *forms = row
        fault = None
        if len(token.split()) != 1:
            fault = f"{len(token.split())} tokens in the first column"
        elif any(forms[1:]):
            fault = "more than two columns"
        # Editors strip the tab that ends the line of a merged word.
        elif not forms and not (raw and any(map(str.isalnum, token))):
            fault = "no tab"
        if fault:
            raise StreamNormError(f"{path}, line {number}: expected `raw<TAB>gold`, found {fault}")
        raw.append(token)
        gold.append(forms[0] if forms else "")
    yield raw, gold


def _first_label(path: Path, rows: list[list[str]]) -> int:
    """The number of rows that titles and a header take."""
    start = next((at for at, row in enumerate(rows) if any(row[1:])), None)
    if start is None:
        return len(rows)
    first, second = (cell.lower() for cell in rows[start][:2])
    if first in _GOLD_HEADERS and second in _RAW_HEADERS:
        raise StreamNormError(f"{path}, line {start + 1}: the raw column must come first")
    if first in _RAW_HEADERS and second in _GOLD_HEADERS:
        return start + 1
    # A post may open with a token that the gold drops.
    while start and len(rows[start - 1]) > 1 and len(rows[start - 1][0].split()) == 1:
        start -= 1
    return start


def _rows(path: Path, lines: list[str]) -> list[list[str]]:
    """Each line's cells. Quotes are text, unless a spreadsheet wrote them."""
    filled = [line for line in lines if line.strip()]
    separator = next((s for s in "\t;,|" if 2 * sum(s in x for x in filled) >= len(filled)), None)
    if separator is None:
        raise StreamNormError(f"{path}: expected `raw<TAB>gold` lines, and most have no tab")
    rows = [line.split(separator) for line in lines]
    cells = [cell for row in rows for cell in row if cell]
    quoted = [cell for cell in cells if '"' in cell]
    # A spreadsheet quotes every cell, or those with a comma or a quote, which it doubles.
    escaped = len(quoted) == len(cells) or all(re.search('[,;]|""', c[1:-1]) for c in quoted)
    if separator != "\t" or (escaped and all(map(_QUOTED.fullmatch, quoted))):
        for at, line in enumerate(lines):
            try:
                rows[at] = next(csv.reader([line], delimiter=separator, strict=True))
            except csv.Error as error:
                raise StreamNormError(f"{path}, line {at + 1}: {error}") from None
    return [[cell.strip() for cell in row] for row in rows]


def _lexnorm2015(path: Path, lines: list[str]) -> _Posts:
    """A JSON list of posts, or one post a line."""
    text = "\n".join(lines).strip()
    if text.startswith("{"):
        text = "[" + re.sub(r"\}(?=[ \t]*\n\s*\{)", "},", text) + "]"
    try:
        posts = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise StreamNormError(f"{path} is not JSON: {error}") from None
    for number, post in enumerate(posts):
        fields = {k.strip().lower(): v for k, v in post.items()} if isinstance(post, dict) else {}
        raw, gold = fields.get("input"), fields.get("output")
        if not (isinstance(raw, list) and isinstance(gold, list)):
            raise StreamNormError(f"{path}, post {number}: expected `input` and `output` lists")
        if len(raw) != len(gold):
            raise StreamNormError(f"{path}, post {number}: input and output differ in length")
        if not all(isinstance(token, str) for token in raw + gold):
            raise StreamNormError(f"{path}, post {number}: every token must be a string")
        yield [token.strip() for token in raw], gold


def _tweetnorm(path: Path, lines: list[str]) -> _Posts:
    """A post, then a line for each unknown word: the word, a class and perhaps its form."""
    raw: list[str] = []
    gold: list[str] = []
    position = 0
    for number, line in enumerate(lines, 1):
        if _TWEETNORM_POST.match(line):
            yield raw, gold
            raw = line.split()[1:]
            gold, position = list(raw), 0
        elif label := _TWEETNORM_LABEL.fullmatch(line):
            if not raw:
                raise StreamNormError(f"{path}, line {number}: a label needs a post, with its id")
            word = re.compile(rf"(?<![\w@#]){re.escape(label[1])}(?!\w)")
            for at in [*range(position, len(raw)), *range(position)]:
                if match := word.search(gold[at]):
                    if label[2] == "0" and label[3] not in (None, "-"):
                        gold[at] = gold[at][: match.start()] + label[3] + gold[at][match.end() :]
                    position = at + 1
                    break
        elif raw and line.strip():  # a title may come before the first post
            raise StreamNormError(f"{path}, line {number}: expected a post or a word's label")
    yield raw, gold


def leave_out(
    posts: Iterable[GoldPost], slurs: Collection[str], unlabelled: Collection[str]
) -> list[GoldPost]:
    """Drop the labels that write a slur, and those of words that labellers could not change."""

    def label(raw: str, gold: str | None) -> str | None:
        if gold is None:
            return None
        if gold.lower() == raw.lower():
            return None if raw.lower().strip(".,;:!?¿¡") in unlabelled else gold
        return None if any(word in slurs for word in gold.lower().split()) else gold

    return [replace(post, gold=tuple(map(label, post.raw, post.gold))) for post in posts]


def as_written(posts: Iterable[GoldPost], cased: Iterable[GoldPost]) -> list[GoldPost]:
    """Give lower-cased posts their capitals back, from another copy of the same posts."""
    tokens = {post.text.lower(): post.raw for post in cased}
    return [replace(post, raw=tokens.get(post.text, post.raw)) for post in posts]
