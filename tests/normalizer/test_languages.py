"""Each shipped pack, on sentences written for this test. The expectations are model-labelled."""

import pytest

from stream_norm import Normalizer
from stream_norm.packs.pack import BUILT, shipped_packs

CHANGED = [
    ("da", "det ved jeg ik, vi ses imorgen", "det ved jeg ikke, vi ses i morgen"),
    ("de", "das weiß ich nich, vllt morgen", "das weiß ich nicht, vielleicht morgen"),
    ("hr", "ne mogu doci jer je vec kasno", "ne mogu doći jer je već kasno"),
    ("id", "aku gk tau yg mana, dont ask", "aku tidak tahu yang mana, do not ask"),
    ("it", "nn lo so, cmq grazie piu' tardi", "non lo so, comunque grazie più tardi"),
    ("nl", "'k heb gwn geen tijd", "ik heb gewoon geen tijd"),
    ("sl", "tud jst sem tam, blo je lepo", "tudi jaz sem tam, bilo je lepo"),
    ("sr", "nesto nece da radi", "nešto neće da radi"),
    ("sr", "нзм где је", "не знам где је"),
    ("tr", "Icin cok tesekkurler", "İçin çok teşekkürler"),
]
KEPT = [
    ("da", "Cykelparkeringen ved stationen er lukket."),
    ("de", "Der Fahrradständerschlüssel liegt in der Küche."),
    ("hr", "Sutra ćemo objasniti zašto je vlak kasnio."),
    ("id", "Kehidupan di kota itu menyenangkan."),
    ("it", "L'uomo è arrivato un po' tardi dall'ufficio."),
    ("nl", "Zijn fietsenstalling staat bij het station."),
    ("sl", "Jutri bomo šli na izlet v hribe."),
    ("sr", "Сутра идемо у позориште."),
    ("tr", "Arkadaşlarımızla İstanbul'da buluşacağız."),
]
RECASED = [
    ("de", "wir haben ein haus mit garten in berlin", "Wir haben ein Haus mit Garten in Berlin"),
    ("nl", "ik woon in amsterdam", "Ik woon in Amsterdam"),
    ("en", "we live in london", "we live in london"),
]


@pytest.mark.parametrize(("lang", "text", "expected"), CHANGED)
def test_noise_is_normalized(normalizer, lang, text, expected):
    assert normalizer.normalize(text, lang).normalized == expected


@pytest.mark.parametrize(("lang", "text"), KEPT)
def test_correct_text_stays(normalizer, lang, text):
    assert normalizer.normalize(text, lang).edits == []


@pytest.mark.parametrize(("lang", "text", "expected"), RECASED)
def test_capitals_are_restored_only_on_request(normalizer, lang, text, expected):
    assert normalizer.normalize(text, lang).edits == []
    assert Normalizer(restore_case=True).normalize(text, lang).normalized == expected


@pytest.mark.parametrize("lang", "da de en es hr id it my nl sl sr tr".split())
def test_a_pack_is_small_and_credited(lang):
    folder = shipped_packs()[lang]
    size = sum(path.stat().st_size for path in (folder / BUILT).iterdir())
    assert size < (16e6 if lang in ("en", "es") else 6e6)
    assert (folder / "NOTICE").read_text("utf-8").strip()


@pytest.mark.parametrize(
    ("text", "expected"), [("ankarada", "Ankara'da"), ("icermisin", "içer misin")]
)
def test_a_turkish_suffix_leaves_the_rest_in_its_right_form(normalizer, text, expected):
    assert normalizer.normalize(f"sen {text}", "tr").normalized == f"sen {expected}"


def test_a_cyrillic_word_lacks_no_accent(normalizer):
    assert normalizer.normalize("ove teze su moje", "sr").edits
    assert normalizer.normalize("ове тезе су моје", "sr").edits == []
