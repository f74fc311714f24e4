import pytest
from hypothesis import given, settings

from stream_norm.language import detector as module
from stream_norm.language.detector import Detector
from stream_norm.text.tokenizer import split_chunks
from tests.text.strategies import posts

DETECTOR = Detector()


def detect(text):
    return DETECTOR.detect(split_chunks(text))


SURE = [
    ("en", "thx, u r gr8"),
    ("en", "We ate gnocchi and tzatziki after karaoke"),
    ("en", "I don’t know ¯\\_(ツ)_/¯"),
    ("es", "tqm xq"),
    ("es", "HOY NO HAY CLASES EN TODA LA CIUDAD"),
    ("es", "Hoy hay streaming del podcast por WhatsApp"),
    ("nl", "Kunt u mij morgen even terugbellen?"),
    ("pt", "nao sei o q vc quer fazer hoje"),
    ("ca", "avui no tinc ganes de sortir de casa"),
    ("fr", "mdr c'est trop bien"),
    ("tl", "ano ba yan ang init na naman"),
    ("hi", "mujhe nahi pata bhai"),
    ("da", "jeg har ikke noget at lave i aften, hvad med dig"),
    ("de", "hab heute leider keine Zeit"),
    ("id", "gue udah nggak bisa tidur nih"),
    ("it", "stasera nn ho voglia di uscire"),
    ("sl", "danes je zelo lepo vreme, kaj pa jutri"),
    ("tr", "BUGÜN HAVA ÇOK GÜZEL"),
    ("sr", "Данас је лепо време и идемо у шетњу"),
    ("ru", "Сегодня очень хорошая погода"),
    ("ar", "الجو جميل جدا في هذا اليوم"),
    ("ja", "今日は晴れです"),
    ("ko", "오늘 날씨 좋다 lol"),
    ("th", "วันนี้อากาศดี"),
    ("my", "thank you so much ကျေးဇူးပါ"),
]


@pytest.mark.parametrize(("language", "text"), SURE)
def test_plain_cases_are_sure(language, text):
    assert detect(text) == (language, True)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "pls"),
        ("en", "u ok?"),
        ("en", "gooooooooooooooood"),
        ("es", "holaaaaaaaaaaaaaa"),
        ("es", "no se"),
        ("hr", "tko zna što će biti sljedeći tjedan"),
        ("gl", "hoxe non teño moitas ganas de facer a cea"),
        ("zh", "今天天气很好"),
        ("und", "habari za asubuhi rafiki yangu"),
    ],
)
def test_short_and_close_cases(language, text):
    assert detect(text)[0] == language


def test_a_unit_with_a_greek_letter_is_not_greek():
    assert detect("32 µm")[0] != "el"


def test_a_word_of_many_languages_is_not_sure():
    assert not detect("ok")[1]


@pytest.mark.parametrize(
    "text", ["", "RT @thanks: #gracias https://example.com/the/best", "😀 12:30 :) xD", "`the end`"]
)
def test_no_words_no_language(text):
    assert detect(text) == ("und", False)


@pytest.mark.parametrize(("language", "text"), SURE)
def test_long_posts_do_not_overflow(language, text):
    assert detect(" ".join([text] * 997))[0] == language
    assert detect(" ".join([text.replace(" ", "\n")] * 997))[0] == language


def test_a_list_of_tags_does_not_hide_the_text():
    assert detect("#tag " * 500 + "muchas gracias por todo") == ("es", True)


def test_the_cache_is_bounded_and_changes_no_answer(monkeypatch):
    monkeypatch.setattr(module, "_CACHE_SIZE", 5)
    small = Detector()
    for language, text in SURE * 2:
        assert small.detect(split_chunks(text)) == (language, True)
        assert len(small._evidence.__self__) <= 5


@settings(derandomize=True, max_examples=500, deadline=None)
@given(posts)
def test_any_text_gets_the_answer_of_a_fresh_detector(text):
    assert detect(text) == Detector().detect(split_chunks(text))
