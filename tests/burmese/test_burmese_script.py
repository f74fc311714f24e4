from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm.burmese.script import in_order, syllables
from stream_norm.burmese.spelling import similarity

BURMESE = st.text(st.characters(min_codepoint=0x1000, max_codepoint=0x104F), max_size=20)


@pytest.mark.parametrize(
    "cut",
    [
        "ကျောင်း သား တွေ",
        "အ မေ့ အိမ်",
        "ကမ္ဘာ ကြီး",
        "မင်္ဂ လာ ပါ",
        "ယောက်ျား လေး",
        "ကျွန်ုပ် တို့",
        "ဘတ်စ် ကား",
        "ပြ ဿ နာ",
        "သ\u1004\u1037\u103a တော်",
        "သ\u1004\u103a\u1037 တော်",
    ],
)
def test_syllables(cut):
    assert syllables(cut.replace(" ", ""), mend=False) == cut.split()


def test_every_order_of_marks_gives_the_canonical_one():
    for cluster in ("မြှို့", "ကြွေး", "လျှော့", "သုံး"):
        for marks in permutations(cluster[1:]):
            assert in_order(cluster[0] + "".join(marks)) == cluster


@pytest.mark.parametrize("cluster", ["က်ျား", "န်ု", "ကော်", "င်္ဂါ", "န်ေ"])
def test_asat_keeps_its_place(cluster):
    assert in_order(cluster) == cluster


@settings(derandomize=True, max_examples=200, deadline=None)
@given(BURMESE)
def test_syllables_lose_nothing(text):
    assert "".join(syllables(text, mend=False)) == text


def test_similarity_counts_shared_parts_of_syllables():
    book = syllables("စာအုပ်")
    assert similarity(book, book) == 1
    assert similarity(book, syllables("စာအုတ်")) == pytest.approx(2 / 3)
    assert similarity(book, syllables("မိုးရေ")) == 0
