"""Undo the damage that text suffers in transit, and keep the offsets to the original."""

import re
from bisect import bisect_right
from html import unescape
from html.entities import html5
from itertools import accumulate
from unicodedata import is_normalized, normalize

from stream_norm.text.fixes import Fix, Repaired, minimal_fix
from stream_norm.text.grammar import cluster_pattern
from stream_norm.text.mojibake import SUSPECT_ENDS, SUSPECT_STARTS, lost_byte_fixes, mojibake_fixes
from stream_norm.text.tokenizer import STOPS, Span, split_chunks, tokenize

__all__ = ["Fix", "Repaired", "repair"]

_PROTECTED = frozenset({"url", "mention", "hashtag", "cashtag", "email", "code"})
_PRIVATE = "\ue000-\uf8ff\U000f0000-\U0010ffff"
_SURROGATES = "\ud800-\udfff"
# Normalizing is quadratic in the marks on one letter. No language needs more than this.
_MAX_MARKS = 30

# The semicolon is required, so "?q=tea&copy=1" and "R&D" are never entities.
_ENTITY = re.compile(
    r"&#(5[56]\d{3});&#(5[67]\d{3});"
    r"|&(?:amp;|AMP;)*([A-Za-z][A-Za-z0-9]{1,31};|#[0-9]{1,7};|#[xX][0-9A-Fa-f]{1,6};)"
)
_ESCAPED_AMPERSAND = re.compile("&(?:amp;|AMP;)+")
_BEYOND_LATIN = re.compile("[^\x00-\u02ff]+")
_PRIVATE_RUN = re.compile(f"[{_PRIVATE}]+")
_SURROGATE = re.compile(f"[\ud800-\udbff][\udc00-\udfff]|[{_SURROGATES}]")
# One leading character class lets the search skip through ordinary text.
_search_damage = re.compile(
    f"[{SUSPECT_STARTS}{_SURROGATES}{_PRIVATE}](?:(?<=[\ud800-\U0010ffff])|{SUSPECT_ENDS})"
).search


def repair(text: str) -> Repaired | None:
    """Repair entities, mojibake, private-use characters, lone surrogates and decomposed letters.

    Returns None when there is nothing to repair.
    """
    if ("&" not in text or ";" not in text) and _is_sound(text):
        return None
    repaired = Repaired(text, _entity_fixes(text))
    if _is_sound(repaired.text):
        repaired = _spare_protected(repaired)
    else:
        for find in (mojibake_fixes, lost_byte_fixes, _private_use_fixes, _composition_fixes):
            repaired = repaired.then(find(repaired.text))
        repaired = _spare_protected(repaired)
        # Even in code: a surrogate cannot be written as UTF-8.
        repaired = repaired.then(_surrogate_fixes(repaired.text))
    return repaired if repaired.fixes else None


def _is_sound(text: str) -> bool:
    return text.isascii() or (not _search_damage(text) and is_normalized("NFC", text))


def _join_surrogates(text: str) -> str:
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _entity_fixes(text: str) -> list[Fix]:
    fixes = []
    for match in _ENTITY.finditer(text):
        high, low, name = match.groups()
        if high:
            fixes.append(Fix(*match.span(), _join_surrogates(chr(int(high)) + chr(int(low)))))
        elif name in html5 or name[0] == "#":
            fixes.append(Fix(*match.span(), unescape("&" + name)))
        elif ampersand := _ESCAPED_AMPERSAND.match(text, match.start()):
            fixes.append(Fix(*ampersand.span(), "&"))
    return fixes


def _private_use_fixes(text: str) -> list[Fix]:
    return [Fix(*match.span(), "") for match in _PRIVATE_RUN.finditer(text)]


def _surrogate_fixes(text: str) -> list[Fix]:
    return [Fix(*match.span(), _join_surrogates(match[0])) for match in _SURROGATE.finditer(text)]


def _composition_fixes(text: str) -> list[Fix]:
    if is_normalized("NFC", text):
        return []
    fixes = []
    for run in _BEYOND_LATIN.finditer(text):
        for match in cluster_pattern().finditer(text, max(run.start() - 1, 0), run.end()):
            old = match[0]
            if len(old) <= _MAX_MARKS + 1 and (new := normalize("NFC", old)) != old:
                fixes.append(minimal_fix(match.start(), old, new))
    return fixes


def _spare_protected(repaired: Repaired) -> Repaired:
    """Take back the fixes that fall inside a URL, mention, hashtag, address or code.

    Tokens are read from the repaired text, where a garbled "…" after a URL is no longer part of it.
    """
    chunks = split_chunks(repaired.text)
    offsets = [0, *accumulate(len(chunk) + 1 for chunk in chunks)]
    protected: dict[int, list[Span]] = {}
    kept = []
    for fix, (start, end) in zip(repaired.fixes, repaired.replacement_spans(), strict=True):
        index = bisect_right(offsets, start) - 1
        if chunks[index] != fix.replacement and not chunks[index].rstrip(STOPS).isalpha():
            if index not in protected:
                protected[index] = [t for t in tokenize(chunks[index]) if t[0] in _PROTECTED]
            tokens, offset = protected[index], offsets[index]
            after = bisect_right(tokens, start - offset, key=lambda token: token[2])
            if after < len(tokens) and tokens[after][1] < end - offset:
                continue
        kept.append(fix)
    return repaired if len(kept) == len(repaired.fixes) else Repaired(repaired.original, kept)
