"""Find UTF-8 that was read in a one-byte encoding. ftfy judges and decodes; this keeps offsets."""

import re

from stream_norm.text.fixes import Fix

# What the second and later bytes of a UTF-8 character look like in Latin-1 or Windows-1252.
_TAIL = f"[\x80-\xbf{bytes(range(0x80, 0xA0)).decode('cp1252', 'ignore')}]"

SUSPECT_STARTS = "Â-ô√¬‚\uf8ffврРСГ"
SUSPECT_ENDS = (
    f"(?<=[Â-ß]){_TAIL}|(?<=[à-ô]){_TAIL}{{2}}"
    "|(?<=[a-z]Ã)|(?<=â)€"  # with a byte lost
    "|(?<=[√¬‚\uf8ff])[^\\x00-\\x7f¬‚]|(?<=Ô)∏"  # Mac Roman
    "|(?<=в)Ђ|(?<=р)џ|(?<=[РСГ])[°±µ©Ѓѓ‚ѕЅЎ]"  # Windows-1251
)
"""Mojibake holds one of the `SUSPECT_STARTS` followed by a match of `SUSPECT_ENDS`."""

_search_suspect = re.compile(f"[{SUSPECT_STARTS}](?:{SUSPECT_ENDS})").search
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_GARBLED_RUN = re.compile(f"(?:[Â-ß]{_TAIL}|[à-ï]{_TAIL}{{2}}|[ð-ô]{_TAIL}{{3}})++")
# An accented letter before closing punctuation can be valid UTF-8 by chance: SÍ”, café…”, IRMÃ».
_match_innocent = re.compile(
    r"(?:[Æ-áã-ô]|(?<=[A-Z])[ÃÄÅ](?!.[A-Za-z]))[”“’‘…»«–—®™\xa0]++(?![\x80-\uffff])"
).match
_CONTEXT = 3

# The last byte of "à" reads as a no-break space, and that of "”" as nothing, so both get lost.
_LOST_BYTE = re.compile(r"Ã(?<=[a-z]Ã)(?: (?=[ .,;:!?)])|(?=[\s.,;:!?)]|$))|â€\ufffd?(?!\w)")


def mojibake_fixes(text: str) -> list[Fix]:
    """Return a fix for each garbled run, leaving the good text around it alone."""
    if not _search_suspect(text):
        return []
    return _fix_whole(text) or _fix_runs(text)


def lost_byte_fixes(text: str) -> list[Fix]:
    """Return fixes for the two common characters that garbling cuts short."""
    opening_quote = text.find("“")
    return [
        Fix(*match.span(), "à" if match[0][0] == "Ã" else "”")
        for match in _LOST_BYTE.finditer(text)
        if match[0][0] == "Ã" or 0 <= opening_quote < match.start()
    ]


def _decode(text: str) -> str:
    """Decode the text if all of it is garbled. Its ASCII characters stay as they are."""
    import ftfy

    decoded = ftfy.fix_encoding(
        text,
        restore_byte_a0=False,
        replace_lossy_sequences=False,
        decode_inconsistent_utf8=False,
        fix_c1_controls=False,
    )
    # ftfy can leave U+FFFD behind as the control character that stands for it in its codecs.
    return decoded if "\x1a" in text else decoded.replace("\x1a", "\ufffd")


def _fix_whole(text: str) -> list[Fix]:
    """Fix a post that was misread as a whole, where one plain case vouches for the other runs."""
    runs = list(_NOT_ASCII.finditer(text))
    if all(_match_innocent(text, run.start()) for run in runs):
        return []
    decoded = _NOT_ASCII.findall(_decode(text))
    if len(decoded) != len(runs):
        return []
    return [Fix(*run.span(), new) for run, new in zip(runs, decoded, strict=True) if new != run[0]]


def _fix_runs(text: str) -> list[Fix]:
    """Fix garbled runs beside good text, judging each with the ASCII on either side of it."""
    fixes = []
    for run in _GARBLED_RUN.finditer(text):
        start, end = run.span()
        if _match_innocent(text, start):
            continue
        before = _NOT_ASCII.split(text[max(start - _CONTEXT, 0) : start])[-1]
        after = _NOT_ASCII.split(text[end : end + _CONTEXT])[0]
        new = _decode(before + run[0] + after).removeprefix(before).removesuffix(after)
        if new != run[0]:
            fixes.append(Fix(start, end, new))
    return fixes
