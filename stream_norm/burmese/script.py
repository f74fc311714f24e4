"""The Myanmar script: clusters, the order of their marks, and syllables.

A cluster is a letter with its marks and the letters stacked under it. A syllable is a cluster
with the final consonants that follow it. A stack cannot be cut, so it stays in one syllable.
"""

import re
from functools import lru_cache

ASAT, STACK, E_SIGN = "\u103a", "\u1039", "\u1031"
TONES = "\u1037\u1038"
CONSONANT = "[\u1000-\u1021]"
DIGITS = "၀၁၂၃၄၅၆၇၈၉"
DEGREE = "\u1036"  # the anusvara, which is typed for the degree sign
INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff"
# A renderer draws this under a mark that is out of order, and it is copied with the text.
DOTTED_CIRCLE = "\u25cc"
CACHE_SIZE = 20_000
# No real syllable is longer, so nothing longer is cached or looked up.
LONGEST_SYLLABLE = 24

# Unicode Technical Note 11: medials, vowels, anusvara, dot below, asat, visarga.
_ORDER = (
    "\u103b\u103c\u103d\u103e\u1031\u102d\u102e\u1032\u102f\u1030\u102b\u102c"
    "\u1036\u1037\u103a\u1038"
)
_MEDIALS = "[\u103b-\u103e]"
_AA = "[\u102b\u102c]"
_TAKES_TALL_AA = "ခဂငဒပဝ"
_VOWEL = "\u102d-\u1032\u1036"
_OPEN_VOWELS = "\u102b\u102c\u102d\u102e\u102f\u1030"

# The vowel e is drawn before its consonant, and is often typed there too. It belongs to the next
# consonant if the one before cannot take it.
_EARLY_E = (
    rf"(?:(?<![\u1000-\u102c\u103b-\u103f])(?={E_SIGN}{CONSONANT}(?![{ASAT}{STACK}\u1037]))"
    rf"|(?<={_AA})(?={E_SIGN}{CONSONANT}{_MEDIALS}{{0,3}}+"
    rf"(?:{_AA}|(?![{_VOWEL}{ASAT}{STACK}\u1037]|{CONSONANT}\u1037?{ASAT}))))"
)
CLUSTER = re.compile(
    rf"(?:{_EARLY_E}{E_SIGN})?[^ {INVISIBLE}]"
    rf"(?:{STACK}{CONSONANT}|[ {INVISIBLE}{DOTTED_CIRCLE}]*+(?!{_EARLY_E})[\u102b-\u103e])*+"
)
_PARTS = re.compile(
    rf"({E_SIGN}?)([\u1000-\u102a\u103f-\u1049\u104e](?:{ASAT}?{STACK}{CONSONANT})*)([{_ORDER}]*)"
)
# A closed syllable has no place for this vowel e.
_stray_e = re.compile(f"[{ASAT}{TONES}]+{E_SIGN}").fullmatch
_NO_FILLERS = str.maketrans("", "", f" {INVISIBLE}{DOTTED_CIRCLE}")
# Its first consonant closes the syllable before.
is_final = re.compile(
    rf"[\u1000-\u1021\u1025၀၇၈](?:[\u103b\u103e]?[{TONES}]?{ASAT}|{STACK}{CONSONANT})"
).match
is_burmese = re.compile("[\u1000-\u1032\u1036-\u103f\u104c-\u104f]+").fullmatch

_match_aa = re.compile(f"{CONSONANT}{_MEDIALS}*{E_SIGN}?{_AA}").match
# After a medial or the vowel e, these letters are printed with either height of aa.
has_free_aa = re.compile(f"[{_TAKES_TALL_AA}](?:{_MEDIALS}+{E_SIGN}?|{E_SIGN}){_AA}(?!{_AA})").match

_LOOKALIKES = (
    ("သြော်", "ဪ"),
    ("ဩော်", "ဪ"),
    ("သြ", "ဩ"),
    ("စျ", "ဈ"),
    ("ဥ်", "ဉ်"),
    ("\u1025\u1037\u103a", "\u1009\u1037\u103a"),
    ("ဥာ", "ဉာ"),
    ("ဥ္", "ဉ္"),
    ("\u1025\u102e", "\u1026"),
    ("\u1009\u102e", "\u1026"),
)


def in_order(cluster: str) -> str:
    """The cluster with each mark once, in canonical order. One that makes no sense is kept."""
    parts = _PARTS.fullmatch(cluster.translate(_NO_FILLERS))
    if parts is None or _stray_e(parts[3]):
        return cluster
    base, marks = parts[2], set(parts[1] + parts[3])
    for short, long in ("\u102d\u102e", "\u102f\u1030"):  # the long vowel hides the short one
        if long in marks:
            marks.discard(short)
    if ASAT in marks and E_SIGN not in marks and not marks.isdisjoint("\u103b\u102f\u102c"):
        # A consonant that closes one syllable and opens the next: ယောက်ျား, ကျွန်ုပ်.
        # Without a vowel it is the "ch" that ends a loanword, and both orders are in wide use.
        if parts[3][0] == ASAT or ("\u103b" in marks and not marks.isdisjoint(_OPEN_VOWELS)):
            base += ASAT
            marks.remove(ASAT)
    return base + "".join(mark for mark in _ORDER if mark in marks)


def with_true_letters(cluster: str) -> str:
    """Replace the letters and signs that only look like the right ones."""
    for wrong, right in _LOOKALIKES:
        if cluster.startswith(wrong):
            return right + cluster[len(wrong) :]
    if _match_aa(cluster):
        tall = cluster[0] in _TAKES_TALL_AA and cluster[1] < "\u103b"
        return re.sub(f"{_AA}+", "\u102b" if tall else "\u102c", cluster)
    return cluster


@lru_cache(CACHE_SIZE)
def _mended(cluster: str) -> str:
    return with_true_letters(in_order(cluster))


def syllables(text: str, mend: bool = True) -> list[str]:
    """The syllables of Unicode Burmese. Spaces are dropped."""
    found: list[list[str]] = []
    for cluster in CLUSTER.findall(text):
        if mend:
            cluster = _mended(cluster)
        if found and is_final(cluster):
            found[-1].append(cluster)
        else:
            found.append([cluster])
    return ["".join(clusters) for clusters in found]


def onset_and_rhyme(syllable: str) -> tuple[str, str]:
    """The first letter with its medials, and the rest."""
    rhyme = syllable[1:].lstrip("\u103b\u103c\u103d\u103e")
    return syllable[: len(syllable) - len(rhyme)], rhyme
