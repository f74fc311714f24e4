"""The line format of word lists and domain lexicons.

Íker                 a word or phrase to keep, in its proper case
gg -> good game      a replacement
/[A-Z]{2}-\\d+/      a pattern of words to keep
[es]                 the lines below are for one language; [all] ends that
# a comment, also at the end of a line
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import regex

from stream_norm.errors import StreamNormError

LONGEST_ENTRY = 200
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*)?$|^\s*#.*")
_ARROW = re.compile(r"->|=>|→|\t+|(?<=\w)\s*[,;=]\s*(?=\w)")
_SECTION = re.compile(r"\[\s*([a-z]{2,3})\s*\]", re.IGNORECASE)


class Entry(NamedTuple):
    text: str
    replacement: str | None = None
    language: str | None = None

    @property
    def is_pattern(self) -> bool:
        return len(self.text) > 2 and self.text[0] == self.text[-1] == "/"

    def __str__(self) -> str:
        return self.text if self.replacement is None else f"{self.text} -> {self.replacement}"


def parse_entry(line: str, language: str | None = None) -> Entry:
    line = normalize("NFC", line).strip()
    if len(line) > LONGEST_ENTRY:
        raise StreamNormError(f"an entry may have at most {LONGEST_ENTRY} characters")
    entry = Entry(line, None, language)
    if entry.is_pattern:
        try:
            regex.compile(line[1:-1])
        except regex.error as error:
            raise StreamNormError(f"bad pattern: {error}") from None
        return entry
    sides = [" ".join(side.split()) for side in _ARROW.split(line, maxsplit=1)]
    if len(sides) == 2 and re.search("->|=>|→", sides[1]):
        raise StreamNormError("more than one `->`")
    if not all(sides):
        raise StreamNormError("expected `word` or `noisy -> standard`")
    if not all(side.isprintable() for side in sides):
        raise StreamNormError("it holds a control or invisible character")
    if not any(map(str.isalnum, sides[0])):
        raise StreamNormError("it holds no word")
    return Entry(sides[0], sides[1] if len(sides) == 2 else None, language)


def parse_entries(lines: Iterable[str], source: str) -> Iterator[Entry]:
    language = None
    for number, line in enumerate(lines, 1):
        line = _COMMENT.sub("", line).strip().strip(",;")
        if section := _SECTION.fullmatch(line):
            language = None if section[1].lower() == "all" else section[1].lower()
        elif line:
            try:
                yield parse_entry(line, language)
            except StreamNormError as error:
                raise StreamNormError(f"{source}, line {number}: {error}") from None


def read_lines(path: Path) -> list[str]:
    try:
        return path.read_text("utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise StreamNormError(f"{path} is not UTF-8: save it with that encoding") from None


def read_entries(path: Path) -> list[Entry]:
    return list(parse_entries(read_lines(path), str(path)))
