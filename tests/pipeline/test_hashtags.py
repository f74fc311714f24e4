from functools import cache
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm.packs.domain import Domain
from stream_norm.packs.entries import Entry
from stream_norm.packs.keys import unaccent
from stream_norm.packs.pack import open_pack, shipped_packs
from stream_norm.pipeline.hashtags import HashtagSplitter


@cache
def pack(language):
    return open_pack(shipped_packs()[language])


@cache
def splitter(language):
    return HashtagSplitter(pack(language) if language else None)


@pytest.mark.parametrize(
    ("language", "tag", "words"),
    [
        ("en", "#throwbackthursday", "throwback thursday"),
        ("en", "＃photooftheday", "photo of the day"),
        ("en", "therapist", "therapist"),
        ("en", "NowHere", "Now Here"),
        ("en", "NASAMission", "NASA Mission"),
        ("en", "MyDVDs", "My DVDs"),
        ("en", "YouTubeLive", "YouTube Live"),
        ("en", "iPhone15Pro", "iPhone 15 Pro"),
        ("en", "DONTSTOP", "DON'T STOP"),
        ("en", "love_is__love_", "love is love"),
        ("en", "4thofjuly", "4th of july"),
        ("en", "10things", "10 things"),
        ("en", "top100songs", "top 100 songs"),
        ("en", "visitlondon", "visit london"),
        ("en", "İstanbul", "İstanbul"),
        ("en", "東京タワー", "東京タワー"),
        ("en", "#", ""),
        ("es", "felizañonuevo", "feliz año nuevo"),
        ("es", normalize("NFD", "buenosdías"), "buenos días"),
        ("es", "alertasismica", "alerta sísmica"),
        ("es", "FelizDia", "Feliz Día"),
        (None, "#BonneAnnée2027_àtous", "Bonne Année 2027 àtous"),
    ],
)
def test_words(language, tag, words):
    assert splitter(language).words(tag) == words.split()


def test_domain_words_are_found_and_take_their_spelling():
    entries = [Entry("Íker Zorblax"), Entry("QX5"), Entry("ggwp", "good game"), Entry("/a+/")]
    words = HashtagSplitter(pack("en"), Domain(entries, "en")).words
    assert words("thanksikerzorblax") == ["thanks", "Íker", "Zorblax"]
    assert words("mynewqx5") == ["my", "new", "QX5"]
    assert words("ggwpeveryone") == ["ggwp", "everyone"]
    assert words("qx55")[-1] == "55"


def test_a_slur_is_set_apart_only_by_its_writer():
    slurs = [slur for slur in pack("en").lists.slurs if slur.isalpha()]
    assert slurs
    for slur in slurs:
        assert slur not in splitter("en").words(f"the{slur}house")
        assert slur in splitter("en").words(f"the_{slur}_house")


def test_a_very_long_tag_is_split():
    assert splitter("en").words("happybirthday" * 400) == ["happy", "birthday"] * 400


def test_a_caller_cannot_change_the_cache():
    splitter("en").words("goodmorning").clear()
    assert splitter("en").words("goodmorning") == ["good", "morning"]


PIECES = ["the", "Day", "dont", "NASA", "dia", "4", "th", "_", "é", "İ", "ß", "語", "x", "٣", "0s"]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from(["en", "es", None]))
def test_no_letter_is_lost_or_added(pieces, language):
    tag = "".join(pieces)
    words = splitter(language).words(tag)
    assert all(words)
    joined = "".join(words).replace("'", "")
    assert unaccent(joined).casefold() == unaccent(tag.replace("_", "")).casefold()
