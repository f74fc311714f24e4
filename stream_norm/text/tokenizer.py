"""A lossless tokenizer: every character but white space is in exactly one token."""

import re
from collections.abc import Callable, Iterable
from typing import Protocol

from stream_norm.text.grammar import EMOTICONS, branches, emoji_pattern, url_pattern

Span = tuple[str, int, int]
"""A token's kind, start and end."""

# A backtick that touches a letter on its outer side is an apostrophe: don`t.
_CODE_SPAN = re.compile(
    r"(?<!`)```++.+?```++|(?<![\w`])(``?)(?![\s`])[^`\n]++(?<!\s)\1(?![\w`])", re.DOTALL
)
_PIECE = re.compile(r"\S+")

STOPS = ".!?…,"  # never part of a word of letters that they follow

# Most new chunks are one plain token with a little punctuation. This shortcut gives what the full
# grammar would, several times faster.
_LETTER = "A-Za-zÀ-ÖØ-öø-ſЀ-џ"
_match_plain = re.compile(
    rf"""[("“'‘¿¡«—]*+
    (?: (?P<url>https?://t\.co/[A-Za-z0-9]++)
      | (?P<mention>@[A-Za-z0-9][A-Za-z0-9_]*+)
      | (?P<hashtag>\#[0-9]*+[{_LETTER}][{_LETTER}0-9_]*+)
      | (?P<word>(?![xX]['’-]?[Dd])[{_LETTER}][{_LETTER}0-9]*+(?:['’-][{_LETTER}]++)*+)
      | (?P<number>[0-9]++)
    ) [.!?…,)"”'’»]*+ [:;]?""",
    re.VERBOSE,
).fullmatch
_MARK = re.compile("[.!?…]+|.")


class _Match(Protocol):
    def span(self) -> tuple[int, int]: ...


def split_chunks(text: str) -> list[str]:
    """Split at spaces outside code spans, so that `" ".join(chunks) == text`."""
    if "`" not in text:
        return text.split(" ")
    chunks = []
    start = position = 0
    spans = [match.span() for match in _CODE_SPAN.finditer(text)]
    for code_start, code_end in [*spans, (len(text), len(text))]:
        while (space := text.find(" ", position, code_start)) >= 0:
            chunks.append(text[start:space])
            start = position = space + 1
        position = code_end
    chunks.append(text[start:])
    return chunks


def tokenize(text: str) -> list[Span]:
    """Return the tokens of a chunk or of a whole text, in order."""
    if text.isascii() and text.isprintable() and " " not in text and "`" not in text:
        return _without_emoji(text, 0)
    if "`" in text:
        return _around("code", _CODE_SPAN.finditer(text), text, 0, _pieces)
    return _plain(text, 0) or _pieces(text, 0)


def lone_token(chunk: str) -> tuple[str, str, int] | None:
    """The kind, text and start of a chunk's one token besides punctuation, if it is plain."""
    match = _match_plain(chunk)
    if match is None or chunk in EMOTICONS:
        return None
    kind: str = match.lastgroup  # type: ignore[assignment]
    return kind, match[kind], match.start(kind)


def _plain(text: str, offset: int) -> list[Span] | None:
    token = lone_token(text)
    if token is None:
        return None
    kind, core, start = token
    end = start + len(core)
    tokens = [(kind, offset + start, offset + end)]
    if start:
        tokens[:0] = [("punctuation", at, at + 1) for at in range(offset, offset + start)]
    if end < len(text):
        for mark in _MARK.findall(text, end):
            tokens.append(("punctuation", offset + end, offset + (end := end + len(mark))))
    return tokens


def _around(
    kind: str,
    matches: Iterable[_Match],
    text: str,
    offset: int,
    scan: Callable[[str, int], list[Span]],
) -> list[Span]:
    """Make a token of each match, and `scan` the text between them."""
    tokens: list[Span] = []
    position = 0
    for match in matches:
        start, end = match.span()
        if position < start:
            tokens += scan(text[position:start], offset + position)
        tokens.append((kind, offset + start, offset + end))
        position = end
    if position < len(text):
        tokens += scan(text[position:], offset + position)
    return tokens


def _pieces(text: str, offset: int) -> list[Span]:
    tokens: list[Span] = []
    for match in _PIECE.finditer(text):
        piece, start = match[0], offset + match.start()
        if piece.isascii():
            tokens += _without_emoji(piece, start)
        else:
            tokens += _around(
                "emoji", emoji_pattern().finditer(piece), piece, start, _without_emoji
            )
    return tokens


def _without_emoji(piece: str, offset: int) -> list[Span]:
    if piece in EMOTICONS:
        return [("emoticon", offset, offset + len(piece))]
    if tokens := _plain(piece, offset):
        return tokens
    if "://" in piece:
        return _around("url", url_pattern().finditer(piece), piece, offset, _scan)
    return _scan(piece, offset)


def _scan(piece: str, offset: int) -> list[Span]:
    characters = set(piece)
    tokens = []
    start = 0
    while start < len(piece):
        for kind, match_at, needs in branches(piece[start]):
            if not (needs and needs.isdisjoint(characters)) and (match := match_at(piece, start)):
                tokens.append((kind, offset + start, offset + (start := match.end())))
                break
    return tokens
