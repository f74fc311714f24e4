"""Writing systems, and the languages that they point to."""

import unicodedata
from collections import Counter

SHARED_SCRIPTS = ("LATIN", "CYRILLIC", "ARABIC")
"""Scripts whose languages are told apart by their words."""

# A script that several languages use stands for the one with the most writers.
_LANGUAGE_OF_SCRIPT = {
    "ARMENIAN": "hy",
    "BENGALI": "bn",
    "CJK": "zh",
    "DEVANAGARI": "hi",
    "ETHIOPIC": "am",
    "GEORGIAN": "ka",
    "GREEK": "el",
    "GUJARATI": "gu",
    "GURMUKHI": "pa",
    "HANGUL": "ko",
    "HEBREW": "he",
    "HIRAGANA": "ja",
    "KANNADA": "kn",
    "KATAKANA": "ja",
    "KHMER": "km",
    "LAO": "lo",
    "MALAYALAM": "ml",
    "ORIYA": "or",
    "SINHALA": "si",
    "TAMIL": "ta",
    "TELUGU": "te",
    "THAANA": "dv",
    "THAI": "th",
    "TIBETAN": "bo",
}
_SHARED_BY_SEVERAL = frozenset({"zh", "hi"})


def script_of(character: str) -> str:
    """Return the first word of the character's Unicode name, which for a letter is its script."""
    return "LATIN" if character < "ɐ" else unicodedata.name(character, "").partition(" ")[0]


def names_a_language(script: str) -> bool:
    """Whether `language_by_script` knows this script."""
    return script in _LANGUAGE_OF_SCRIPT


def language_by_script(text: str) -> tuple[str, bool]:
    """Return the language of the commonest script that names one, and whether that is sure."""
    counts = Counter(filter(None, map(_LANGUAGE_OF_SCRIPT.get, map(script_of, text))))
    if not counts:
        return "und", False
    language = counts.most_common(1)[0][0]
    if language == "zh":
        # Japanese and Korean use Chinese characters too.
        language = next((code for code in ("ja", "ko") if code in counts), language)
    return language, language not in _SHARED_BY_SEVERAL
