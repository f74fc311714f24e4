"""The line format of word lists and domain lexicons.

Íker                 a word or phrase to keep, in its proper case
gg -> good game      a replacement
/[A-Z]{2}-\\d+/      a pattern of words to keep
[es]                 the lines below are for one language; [all] ends that
# a comment, also at the end of a line

A file may also be a spreadsheet's table: see spreadsheet.py.
"""

import re
from collections.abc import Iterable, Iterator
from math import prod
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import regex

from stream_norm.errors import StreamNormError
from stream_norm.packs.spreadsheet import find_table, is_heading, only_cell

ALL = "all"
LONGEST_ENTRY = 200
# `regex` writes out each required repeat of a pattern, at about 250 bytes apiece.
_MOST_REPEATS = 100_000
_EMOJI_JOINER = "\u200d"
# The `#` of `-> #hashtag` and of `#1` starts no comment.
_COMMENT = re.compile(r"^\s*#.*|\s#(?:\s.*)?$|(?<![\s>→=])\s+#\D.*")
_ARROW = re.compile(r"[-–—=]+>|[→⇒➔]|(?<=\s)=(?=\s)|(?<=\w)=(?=\w)")
_BULLET = re.compile(r"^[-*•]\s+")
_SECTION = re.compile(r"\[(.*)\]")
_LANGUAGE = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,4})*")
# What people also put between a word and its replacement, its count or the next word.
_OTHER_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d{3}\b)|[;|\t<>]|:\s|\s[-–—:/]\s|^\d+[.)]\s")
_THIRD_COLUMN = re.compile(r"[;\t]|,(?!\s|\d{3}\b)")
_FLAGGED_PATTERN = re.compile(r"/.+/[gimsux]{1,3}")


class Entry(NamedTuple):
    text: str
    replacement: str | None = None
    language: str | None = None

    @property
    def is_pattern(self) -> bool:
        return len(self.text) > 2 and self.text[0] == self.text[-1] == "/"

    def __str__(self) -> str:
        return self.text if self.replacement is None else f"{self.text} -> {self.replacement}"


def parse_language(name: str) -> str | None:
    """The code of `es` or `es-MX`; None for `all`."""
    if not (match := _LANGUAGE.fullmatch(name.strip().lower())):
        raise StreamNormError("a language is a code such as `en` or `es`, or `all`")
    return None if match[1] == ALL else match[1]


def parse_entry(line: str, language: str | None = None) -> Entry:
    """One entry, with no comment."""
    line = normalize("NFC", line).strip()
    if len(line) > LONGEST_ENTRY:
        raise StreamNormError(f"an entry may have at most {LONGEST_ENTRY} characters")
    if Entry(line).is_pattern:
        _check_pattern(line[1:-1])
        return Entry(line, None, language)
    text, *others = (_unquoted(side.strip()) for side in _ARROW.split(line))
    if len(others) > 1:
        raise StreamNormError("more than one `->`")
    if not all([text, *others]):
        raise StreamNormError("expected `word` or `noisy -> standard`")
    if Entry(text).is_pattern or _FLAGGED_PATTERN.fullmatch(text):
        raise StreamNormError("a pattern takes no replacement, and its flags go inside: /(?i)abc/")
    if _OTHER_SEPARATOR.search(text) or any(map(_THIRD_COLUMN.search, others)):
        raise StreamNormError(
            "this could be a list, a pair or a row: write one `word` or `noisy -> standard` a "
            "line, or give a table the header row `word,replacement`"
        )
    sides = [" ".join(side.split()) for side in (text, *others)]
    if not all(side.replace(_EMOJI_JOINER, "").isprintable() for side in sides):
        raise StreamNormError("it holds a control or invisible character")
    if not any(map(str.isalnum, text)) or text[0] in "[{#":
        raise StreamNormError("it does not start with a word")
    return Entry(sides[0], sides[1] if others else None, language)


def checked_entry(text: str, replacement: str | None, language: str | None) -> Entry:
    """An entry from its parts. It can be written to a file, and read back the same."""
    language = parse_language(language) if language else None
    entry = parse_entry(str(Entry(text, replacement)), language)
    if (entry.replacement is None) != (replacement is None):
        raise StreamNormError("the word and its replacement must be given apart")
    if _content(line := str(entry)) != line or parse_entry(line, language) != entry:
        raise StreamNormError("a file would read part of it as a comment or as punctuation")
    return entry


def parse_entries(lines: Iterable[str], source: str) -> Iterator[Entry]:
    lines = list(lines)
    if table := find_table(lines):
        try:
            yield from (checked_entry(*row) for row in table.rows())
        except StreamNormError as error:
            raise StreamNormError(f"{source}, line {table.line}: {error}") from None
        return
    language, first = None, True
    for number, line in enumerate(lines, 1):
        content = _content(line)
        try:
            if section := _SECTION.fullmatch(content):
                language = parse_language(section[1])
            elif content and not (first and is_heading(_ARROW.split(content))):
                yield parse_entry(content, language)
        except StreamNormError as error:
            raise StreamNormError(f"{source}, line {number}: {error}") from None
        first = first and not (content or "#" in line)


def format_entries(entries: Iterable[Entry]) -> Iterator[str]:
    """The lines of a file that holds these entries, by language and then by word."""
    section = None
    for entry in sorted(entries, key=lambda e: (e.language or "", e.text.lower(), e.text)):
        if section != (section := entry.language or ALL):
            yield f"[{section}]"
        yield str(entry)


def read_lines(path: Path) -> list[str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return [line.rstrip("\n") for line in file]
    except UnicodeDecodeError:
        raise StreamNormError(f"{path} is not UTF-8 text: save it with that encoding") from None


def read_entries(path: Path) -> list[Entry]:
    return list(parse_entries(read_lines(path), str(path)))


def _content(line: str) -> str:
    """The line without its comment, and what a spreadsheet or a list puts around it."""
    return _BULLET.sub("", _COMMENT.sub("", only_cell(line)).strip())


def _unquoted(text: str) -> str:
    return text[1:-1].strip() if len(text) > 1 and text[0] in '"“' and text[-1] in '"”' else text


def _check_pattern(pattern: str) -> None:
    if not pattern.isprintable() or " -> " in pattern:
        raise StreamNormError("a pattern takes no replacement and no control character")
    counts = re.findall(r"\{(\d+)", pattern.replace(" ", ""))
    if prod(int(count) + 1 for count in counts) << pattern.count("+") > _MOST_REPEATS:
        raise StreamNormError("the pattern repeats too much: split it, or use `*`")
    try:
        regex.compile(pattern)
    except regex.error as error:
        raise StreamNormError(f"bad pattern: {error}") from None
    except Exception:  # clashing flags, and a few other faults, have errors of their own
        raise StreamNormError("bad pattern") from None
