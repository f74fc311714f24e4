"""The editable lists of nine packs, over their shipped tables. Model-labelled."""

from dataclasses import replace
from functools import cache

import pytest

from stream_norm import Normalizer
from stream_norm.packs.pack import open_pack, shipped_packs
from stream_norm.training.dictionaries import read_dictionary
from stream_norm.training.recipe import read_recipe

CHANGED = [
    ("da", "Hun far en kage", "Hun får en kage"),
    ("da", "jeg elsker os dig", "jeg elsker også dig"),
    ("da", "Jeg kan svarer", "Jeg kan svare"),
    ("de", "ich hoffe das du kommst", "ich hoffe dass du kommst"),
    ("de", "wo seit ihr", "wo seid ihr"),
    ("it", "si, certo", "sì, certo"),
    ("it", "Lui non e stato qui", "Lui non è stato qui"),
    ("it", "il 15 nov a Roma", "il 15 novembre a Roma"),
    ("nl", "ik ga met me moeder", "ik ga met mijn moeder"),
    ("nl", "hij word boos", "hij wordt boos"),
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
    ("da", "Det er os, der bestemmer."),
    ("da", "Han har os i sin hånd."),
    ("da", "Har du os med?"),
    ("da", "Giver du far en gave?"),
    ("de", "Das Kleid ist so schön, das ich gestern kaufte."),
    ("de", "Das ist das Haus, das es nicht mehr gibt."),
    ("de", "Das Wissen, das ich habe, reicht."),
    ("de", "Er sagt das der Mutter."),
    ("de", "Sie ist bei ihr seit Montag."),
    ("it", "Si sono sposati."),
    ("it", "Ne ho due, ne voglio tre."),
    ("it", "Dimmi con chi e quando."),
    ("it", "Viene da lui, non da un amico."),
    ("nl", "Het gaat me de keel uit."),
    ("nl", "Het is me een raadsel."),
    ("nl", "Ze kan niet met me leven."),
    ("nl", "Ik ben moe je weet wel."),
    ("nl", "Het antwoord staat in het boek."),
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
