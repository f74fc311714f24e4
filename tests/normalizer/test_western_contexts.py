"""The contexts.txt of four packs, on sentences written for this test and model-labelled."""

from dataclasses import replace
from functools import cache

import pytest

from stream_norm import Normalizer
from stream_norm.packs.pack import open_pack, shipped_packs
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
]


@cache
def with_current_contexts(lang):
    folder = shipped_packs()[lang]
    pack = open_pack(folder)
    lists = replace(pack.lists, contexts=read_recipe(folder).lists.contexts)
    return Normalizer(packs=[replace(pack, lists=lists)], prepare=False)


@pytest.mark.parametrize(("lang", "text", "expected"), CHANGED)
def test_the_words_around_settle_a_reading(lang, text, expected):
    assert with_current_contexts(lang).normalize(text, lang).normalized == expected


@pytest.mark.parametrize(("lang", "text"), KEPT)
def test_the_same_words_stay_where_they_are_correct(lang, text):
    assert with_current_contexts(lang).normalize(text, lang).edits == []
