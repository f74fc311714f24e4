"""Find UTF-8 that was read in a one-byte encoding. ftfy judges each run and decodes it."""

import re
from functools import cache

from stream_norm.text.fixes import Fix, minimal_fix


def _read_as(first: int, last: int, *encodings: str) -> str:
    """The characters that a range of bytes turns into, as a character class."""
    data = bytes(range(first, last + 1))
    return "[" + "".join(data.decode(encoding, "ignore") for encoding in encodings) + "]"


def _sequence(*encodings: str) -> str:
    """A pattern for one UTF-8 character read in these encodings."""
    tail = _read_as(0x80, 0xBF, *encodings)
    two, three, four = (
        _read_as(first, last, *encodings)
        for first, last in ((0xC2, 0xDF), (0xE0, 0xEF), (0xF0, 0xF4))
    )
    return f"{two}{tail}|{three}{tail}{{2}}|{four}{tail}{{3}}"


_WESTERN_TAIL = _read_as(0x80, 0xBF, "latin-1", "cp1252")

SUSPECT_STARTS = "Â-ô√¬‚вРС"
SUSPECT_ENDS = (
    f"(?<=[Â-ß]){_WESTERN_TAIL}|(?<=[à-ô]){_WESTERN_TAIL}{{2}}"
    "|(?<=[√¬])[^\\x00-\\x7f¬]|(?<=‚)[Äùòú]|(?<=в)Ђ|(?<=[РС])[°µ»ЂЃѓ‚ѕЅ]"
)
"""Mojibake holds one of the `SUSPECT_STARTS` followed by a match of `SUSPECT_ENDS`."""


@cache
def _run_patterns() -> list[re.Pattern[str]]:
    families = (("latin-1", "cp1252"), ("mac-roman",), ("cp1251",))
    return [re.compile(f"(?:{_sequence(*encodings)})++") for encodings in families]


_search_suspect = re.compile(f"[{SUSPECT_STARTS}](?:{SUSPECT_ENDS})|\uf8ffü").search
_CONTEXT = 3


def mojibake_fixes(text: str) -> list[Fix]:
    """Return a fix for each garbled run, leaving the good text around it alone."""
    if not _search_suspect(text):
        return []
    for pattern in _run_patterns():
        runs = list(pattern.finditer(text))
        decoded = [_decode(text, *run.span()) for run in runs]
        sure = next((run[0] for run, new in zip(runs, decoded, strict=True) if new != run[0]), None)
        if sure is None:
            continue
        if pattern.sub("", text).isascii():
            # The whole post was misread, so a run that looks innocent alone is garbled too.
            decoded = [
                _decode_beside(sure[:60], run[0]) if new == run[0] else new
                for run, new in zip(runs, decoded, strict=True)
            ]
        return [
            minimal_fix(run.start(), run[0], new)
            for run, new in zip(runs, decoded, strict=True)
            if new != run[0]
        ]
    return []


def _fix_encoding(text: str) -> str:
    import ftfy

    # These steps guess at lost bytes or change text that is not a misread run.
    return ftfy.fix_encoding(text, restore_byte_a0=False, fix_c1_controls=False)


def _decode(text: str, start: int, end: int) -> str:
    """Decode one run if ftfy finds it garbled, given the ASCII text on either side."""
    before = re.split(r"[^\x00-\x7f]", text[max(start - _CONTEXT, 0) : start])[-1]
    after = re.split(r"[^\x00-\x7f]", text[end : end + _CONTEXT])[0]
    fixed = _fix_encoding(before + text[start:end] + after)
    return fixed[len(before) : len(fixed) - len(after)]


def _decode_beside(garbled: str, run: str) -> str:
    """Decode `run` the way that ftfy decodes a run known to be garbled."""
    return _fix_encoding(f"{garbled} {run}").partition(" ")[2]
