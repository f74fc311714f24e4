"""Read the lists of regular expressions: rules.txt, inflections.txt and contexts.txt."""

import re
from collections.abc import Callable
from pathlib import Path
from unicodedata import normalize

from stream_norm.errors import StreamNormError
from stream_norm.packs.entries import read_lines
from stream_norm.packs.keys import unaccent
from stream_norm.packs.spreadsheet import only_cell
from stream_norm.text.case import Script, Shape

# The `#` of `_ #\w+` starts no comment.
_COMMENT = re.compile(r"^#.*|\s#\s+\S.*|\s\s#.*")
_ARROW = re.compile(r" (?:->|=>|→)")
# Where a capital is syntax, and not a letter to match.
_SYNTAX = re.compile(r"(\\N\{.*?\}|\\g<\w+>|\\.|\(\?P<\w+>|\(\?P=\w+\)|\(\?\(\w+\))")
_BACK_REFERENCE = re.compile(r"\\[1-9]|\(\?P")
_CONTEXT_FORM = "expected `word -> reading / before _ after`, with those spaces"

Rule = list[str]


def read_rules(path: Path, script: Script) -> list[Rule]:
    """Each [pattern, replacement]."""
    return _read(path, script, _rule)


def read_contexts(path: Path, script: Script) -> list[Rule]:
    """Each [word, reading, before, after]."""
    return _read(path, script, _context)


def _read(path: Path, script: Script, parse: Callable[[str], Rule]) -> list[Rule]:
    rules = []
    for number, line in enumerate(read_lines(path) if path.exists() else (), 1):
        try:
            if content := _content(line):
                rules.append(parse(_lower(content, script)))
        except (re.error, IndexError) as error:
            raise StreamNormError(f"{path}, line {number}: {error}") from None
    return rules


def _content(line: str) -> str:
    # A comma may be part of a pattern, so only an empty or a quoted row is taken for a sheet's.
    if not (cell := only_cell(line)) or (line.startswith('"') and not cell.startswith('"')):
        line = cell
    return " ".join(_COMMENT.sub("", normalize("NFC", line).strip()).split())


def _lower(line: str, script: Script) -> str:
    """Rules meet only lower-case text."""
    parts = _SYNTAX.split(line)
    parts[::2] = [script.cased(part, Shape.LOWER) for part in parts[::2]]
    return "".join(parts)


def _rule(line: str) -> Rule:
    pattern, *rest = (part.strip() for part in _ARROW.split(line, maxsplit=1))
    if not rest:
        raise re.error("expected `pattern -> replacement`, with those spaces")
    re.compile(pattern).sub(rest[0], "")
    return [pattern, rest[0]]


def _context(line: str) -> Rule:
    rule, _, context = line.partition(" / ")
    # The words around are matched without their accents.
    before, gap, after = (part.strip() for part in f" {unaccent(context)} ".partition(" _ "))
    if not (gap and _ARROW.search(rule)):
        raise re.error(_CONTEXT_FORM)
    word, reading = _rule(rule)
    if not reading:
        raise re.error(_CONTEXT_FORM)
    if _BACK_REFERENCE.search(word):
        raise re.error("the word's pattern takes no back-reference and no named group")
    for pattern in (word, before, after):
        check_part(pattern)
    return [word, reading, before, after]


def check_part(pattern: str) -> None:
    """Raise re.error unless the pattern can stand inside a longer one."""
    if re.compile(pattern).flags != re.UNICODE:
        raise re.error("flags such as (?i) are not needed here: the text is in lower case")
