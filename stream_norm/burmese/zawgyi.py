"""Zawgyi, the font encoding that puts other glyphs on the Myanmar code points."""

import re
from functools import cache
from typing import Any

from stream_norm.burmese.script import CONSONANT, INVISIBLE

# Zawgyi is typed as it is drawn: the vowel e and the medial ra come before their consonant.
_BEFORE = "\u1031\u103b\u107e-\u1084"
_LETTERS = "\u1000-\u102a\u103f-\u104f\u106a\u106b\u106e\u106f\u1086\u108f-\u1092\u1097.,:/"
CLUSTER = re.compile(
    rf"(?:[{_BEFORE}][{_BEFORE}{INVISIBLE}]{{0,5}})?[^ {INVISIBLE}]"
    rf"(?:[ {INVISIBLE}]*+[^ {_BEFORE}{_LETTERS}{INVISIBLE}]){{0,200}}+"
)

# What well-formed Unicode Burmese does not have. Without any of it, the detector is not asked.
is_suspect = re.compile(
    "[\u1033\u1034\u105a\u1060-\u1097]"
    f"|\u1039(?!{CONSONANT})"
    "|(?<![\u1000-\u1021\u103b-\u103f])[\u1031\u103c-\u103e]"
    "|(?<![\u1000-\u1021\u103a])\u103b"
    "|\u103a[\u102b-\u102e\u1030\u1032\u1036\u103c\u103d]"
    f"|\u1031{CONSONANT}\u1038"
    # Only a consonant of the same row can be stacked under another.
    "|[က-င](?<!င)\u1039[^က-ဃ]|[စ-ည]\u1039[^စ-ဈ]|[တ-န]\u1039[^တ-န]|[ပ-မ]\u1039[^ပ-မ]"
    "|[ငယရဝ]\u1039"
    # Only these take the medial ya, which Zawgyi uses for ra; and few take ra, its wa.
    "|[^ကခဂစပဖဗဘမယလသတဒရ\u103a]\u103b|[စဆညတထနယရလဝဟ]\u103c"
).search


def probability(text: str) -> float:
    """How likely it is that the text is Zawgyi, from its pairs of characters."""
    return max(float(_detector().get_zawgyi_probability(text)), 0.0)


def to_unicode(text: str) -> str:
    """Convert text that is known to be Zawgyi. Unicode would be damaged."""
    return str(_transliterator().transliterate(text))


@cache
def can_convert() -> bool:
    """Whether ICU loads. Where it does not, Zawgyi is only flagged."""
    try:
        _transliterator()
    except ImportError:
        return False
    return True


@cache
def _detector() -> Any:
    from myanmartools import ZawgyiDetector

    return ZawgyiDetector()


@cache
def _transliterator() -> Any:
    from icu import Transliterator

    return Transliterator.createInstance("Zawgyi-my")
