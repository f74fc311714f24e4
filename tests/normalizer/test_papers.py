"""Examples from Cotelo et al. (2015) and van der Goot et al. (2018), in our own sentences."""

import pytest

SPANISH = [
    ("me hace {} mucho", "trapirar", "transpirar"),
    ("los puntos cuentan {}", "x2", "por dos"),
    ("creo {} llueve", "q", "que"),
    ("estoy en {}", "kasa", "casa"),
    ("dame un {} de pan", "caxo", "cacho"),
    ("{} me muero", "jajajajajja", "ja"),
    ("te {} mucho", "quiiiiieeeroooo", "quiero"),
    ("buenos {}", "diass", "días"),
    ("voy {} ella", "kn", "con"),
    ("voy {} ella", "cn", "con"),
    ("es un buen {}", "xaval", "chaval"),
    ("voy en {}", "coxe", "coche"),
    ("{} eso nunca", "nononono", "no"),
    ("amiga, {}", "tkm", "te quiero mucho"),
    ("{} le han pitado", "menudopenalty", "menudo penalty"),
]
# The paper corrects sacalo, which is right where people say vos.
SPANISH_KEPT = [
    "sacalo",
    "gatino",
    "besote",
    "bonico",
    "flow",
    "ftw",
    "great",
    "lol",
    "asdfasdfsdf",
    "oOo",
]
ENGLISH = [
    ("the old {} fell", "bidge", "bridge", "typo"),
    ("they keep {}", "complaing", "complaining", None),
    ("{} at home", "im", "I'm", "missing_apostrophe"),
    ("see {} soon", "yall", "y'all", "missing_apostrophe"),
    ("the plant is {}", "dieing", "dying", "spelling"),
    ("take a {} of it", "screen shot", "screenshot", "split"),
    ("I like it {}", "alot", "a lot", "merge"),
    ("there is {} milk", "nomore", "no more", "merge"),
    ("that is {} good", "soooo", "so", "repetition"),
    ("that is {}", "weiiiiird", "weird", "repetition"),
    ("{} sit down", "pls", "please", "shortening_vowels"),
    ("it {} well", "wrked", "worked", "shortening_vowels"),
    ("most {} agree", "pple", "people", "shortening_vowels"),
    ("{} on the job", "congrats", "congratulations", "shortening_end"),
    ("say {} nice", "smth", "something", None),
    ("we got {}", "hackd", "hacked", None),
    ("that is too {}", "rizky", "risky", "phonetic"),
    ("stop {} around", "foolin", "fooling", "regular_transformation"),
    ("do {} you want", "wateva", "whatever", None),
    ("I left {} it rained", "cuz", "because", None),
]


@pytest.mark.parametrize(("frame", "noisy", "standard"), SPANISH)
def test_spanish(normalizer, frame, noisy, standard):
    assert normalizer.normalize(frame.format(noisy), "es").normalized == frame.format(standard)


@pytest.mark.parametrize("word", SPANISH_KEPT)
def test_inflections_foreign_words_and_drawings_stay(normalizer, word):
    assert normalizer.normalize(f"un {word} para ti", "es").edits == []


@pytest.mark.parametrize(("frame", "noisy", "standard", "category"), ENGLISH)
def test_english(normalizer, frame, noisy, standard, category):
    [edit] = normalizer.normalize(frame.format(noisy), "en").edits
    assert (edit.original, edit.replacement) == (noisy, standard)
    assert category in (None, edit.category)
