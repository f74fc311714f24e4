"""Read labelled posts: the MultiLexNorm, LexNorm2015 and TweetNorm formats."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import orjson

from stream_norm.errors import StreamNormError
from stream_norm.packs.entries import read_lines

_TWEETNORM_POST = re.compile(r"\d{6,}\t")
_TWEETNORM_LABEL = re.compile(r"\t(\S+)\s+([012])(?:\s+(\S+))?\s*")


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
        """What copies of a post share, however they are cased and tokenized."""
        return "".join(self.raw).lower()


def read_gold(path: Path) -> list[GoldPost]:
    lines = read_lines(path)
    first = next((line for line in lines if line.strip()), "")
    if re.match(r"\s*\[\s*(?:\{|$)", first):
        posts = _lexnorm2015(path, lines)
    elif _TWEETNORM_POST.match(first):
        posts = _tweetnorm(path, lines)
    else:
        posts = _multilexnorm(path, lines)
    found = [GoldPost(tuple(raw), tuple(map(_spaced, raw, gold))) for raw, gold in posts]
    if not found:
        raise StreamNormError(f"{path} holds no labelled post")
    return found


def _spaced(raw: str, gold: str) -> str:
    """TweetNorm joins several words with an underscore."""
    return gold if "_" in raw else gold.replace("_", " ")


def _multilexnorm(path: Path, lines: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    raw: list[str] = []
    gold: list[str] = []
    if not any("\t" in line for line in lines):
        raise StreamNormError(f"{path}: expected `raw<TAB>gold` lines, and found no tab")
    for number, line in enumerate([*lines, ""], 1):
        if line.strip():
            token, _, form = line.partition("\t")
            if "\t" in form.strip() or not token.strip():
                raise StreamNormError(f"{path}, line {number}: expected `raw<TAB>gold`")
            raw.append(token.strip())
            gold.append(form.strip())
        elif raw:
            yield raw, gold
            raw, gold = [], []


def _lexnorm2015(path: Path, lines: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    try:
        for number, post in enumerate(orjson.loads("\n".join(lines)), 1):
            if len(post["input"]) != len(post["output"]):
                raise StreamNormError(f"{path}, post {number}: input and output differ in length")
            yield post["input"], post["output"]
    except orjson.JSONDecodeError as error:
        raise StreamNormError(f"{path} is not JSON: {error}") from None
    except (KeyError, TypeError):
        raise StreamNormError(f"{path}: each post needs `input` and `output` lists") from None


def _tweetnorm(path: Path, lines: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """A post, then a line for each unknown word: the word, a class and perhaps its form."""
    raw: list[str] = []
    gold: list[str] = []
    position = 0
    for number, line in enumerate(lines, 1):
        if _TWEETNORM_POST.match(line):
            if raw:
                yield raw, gold
            raw = line.split()[1:]
            gold, position = list(raw), 0
        elif label := _TWEETNORM_LABEL.fullmatch(line):
            word = re.compile(rf"(?<![\w@#]){re.escape(label[1])}(?!\w)")
            for at in [*range(position, len(raw)), *range(position)]:
                if match := word.search(gold[at]):
                    if label[2] == "0" and label[3] not in (None, "-"):
                        gold[at] = gold[at][: match.start()] + label[3] + gold[at][match.end() :]
                    position = at + 1
                    break
        elif line.strip():
            raise StreamNormError(f"{path}, line {number}: expected a post or a word's label")
    if raw:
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
