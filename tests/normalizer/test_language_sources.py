"""The editable lists of hr, id, sl, sr and tr, over their shipped tables. Model-labelled."""

from dataclasses import replace
from functools import cache

import pytest

from stream_norm import Normalizer
from stream_norm.packs.pack import open_pack, shipped_packs
from stream_norm.training.dictionaries import read_dictionary
from stream_norm.training.recipe import read_recipe

CHANGED = [
    ("hr", "ja bi to kupio", "ja bih to kupio"),
    ("hr", "ja san umoran", "ja sam umoran"),
    ("hr", "bilo ih je 20ak", "bilo ih je 20-ak"),
    ("sr", "izgleda ko lud", "izgleda kao lud"),
    ("sr", "nema smisla to reci", "nema smisla to reći"),
    ("sl", "to smo mu že povedal", "to smo mu že povedali"),
    ("sl", "grem domov prnest knjigo", "grem domov prinest knjigo"),
    ("tr", "bakar misin", "bakar mısın"),
    ("tr", "napıyosunuz", "ne yapıyorsunuz"),
    ("id", "dia bertanya tanya", "dia bertanya-tanya"),
]
KEPT = [
    ("hr", "čekamo već sto godina"),
    ("hr", "pas je dobro treniran, a sunce je na nebu"),
    ("sr", "Оцу је рођендан."),
    ("sr", "Je l' mogu da uđem?"),
    ("sl", "grem malo spat"),
    ("sl", "vse je v zapletu"),
    ("sl", "čakam že pol ure"),
    ("sl", "lani so festival odprli v maju"),
    ("tr", "bu hikâye çok güzel, ona âşık oldum"),
    ("tr", "bu bahiste kaybettik"),
    ("tr", "normal mi"),
    ("tr", "çok fıstıkta tuz var"),
]


@cache
def from_sources(lang):
    folder = shipped_packs()[lang]
    pack = open_pack(folder)
    lists = replace(read_recipe(folder).lists, letters=pack.lists.letters)
    return Normalizer(packs=[replace(pack, lists=lists, decisions=None)])


@pytest.mark.parametrize(("lang", "text", "expected"), CHANGED)
def test_noise_is_normalized(lang, text, expected):
    assert from_sources(lang).normalize(text, lang).normalized == expected


@pytest.mark.parametrize(("lang", "text"), KEPT)
def test_correct_text_stays(lang, text):
    assert from_sources(lang).normalize(text, lang).edits == []


@pytest.mark.parametrize(
    ("lang", "forms"),
    [
        ("hr", {"lajkaš", "retvitala", "tviterašima"}),
        ("sl", {"poguglaš", "zrihtali", "spojlerjev"}),
        ("sr", {"anfolujem", "anfolovala"}),
    ],
)
def test_colloquial_words_take_their_endings(lang, forms):
    assert forms <= read_dictionary("colloquial.dic", shipped_packs()[lang])
