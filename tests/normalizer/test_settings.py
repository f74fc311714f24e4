from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from stream_norm import Normalizer
from stream_norm.board import plugins
from stream_norm.cli.main import main
from stream_norm.errors import StreamNormError
from stream_norm.packs.entries import Entry


def normalized(normalizer, text, lang="en"):
    return normalizer.normalize(text, lang).normalized


def test_styles(normalizer):
    text = "omg im gonna cry lol"
    assert normalized(normalizer, text) == "omg I'm going to cry lol"
    expanded = normalized(Normalizer(style="expanded"), text)
    assert expanded == "oh my god I'm gonna cry laughing out loud"


@pytest.mark.parametrize(
    ("text", "given", "lang", "expected"),
    [
        ("thx, u r gr8", {}, "en", "thanks, you are great"),
        ("no kiero ir xq llueve", {}, "es", "no quiero ir porque llueve"),
        ("thx u", {"lang": "en-US"}, "en", "thanks you"),
        ("thx &amp; u", {"lang": "fr"}, "fr", "thx & u"),
        ("thx u", {"hint": "EN_gb"}, "en", "thanks you"),
        ("thx, u r gr8", {"hint": "und"}, "en", "thanks, you are great"),
        ("te kiero, nos vemos en la casa", {"hint": "en"}, "es", "te quiero, nos vemos en la casa"),
        ("thx all, we should leave now", {"hint": "es"}, "en", "thanks all, we should leave now"),
    ],
)
def test_language(normalizer, text, given, lang, expected):
    post = normalizer.normalize(text, **given)
    assert (post.lang, post.normalized) == (lang, expected)


def test_a_language_left_out_gets_repair_only():
    post = Normalizer(languages=["es"]).normalize("thx &amp; bye", "en")
    assert (post.normalized, post.pack) == ("thx & bye", None)


def test_min_confidence_drops_the_doubtful_edits(normalizer):
    text = "ya dat pic is sooo gud, wat r ur plans"
    edits = normalizer.normalize(text, "en").edits
    least = sorted(edit.confidence for edit in edits)[len(edits) // 2]
    strict = Normalizer(min_confidence=least).normalize(text, "en").edits
    assert strict == [edit for edit in edits if edit.confidence >= least] != edits


def test_categories_can_be_switched_off():
    normalizer = Normalizer(disable_categories=["repetition", "encoding"])
    assert normalized(normalizer, "sooo good &amp; thx") == "sooo good &amp; thanks"


def test_analyzers_can_be_switched_off(normalizer):
    without = Normalizer(disable_analyzers=["repetition", "merge"])
    [vote] = without.explain("no thing is goooood", "en")
    assert not any("repetition" in candidate.analyzers for candidate in vote.candidates)
    assert without.normalize("no thing", "en").edits == []


def test_thorough_asks_the_character_model(normalizer):
    def proposers(normalizer):
        [vote] = normalizer.explain("wonderfoolie", "en")
        return {name for candidate in vote.candidates for name in candidate.analyzers}

    assert "character" in proposers(Normalizer(thorough=True)) - proposers(normalizer)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"languages": ["xx"]}, "unknown language 'xx'"),
        ({"style": "loud"}, "unknown style 'loud'"),
        ({"min_confidence": 2}, "from 0 to 1"),
        ({"disable_analyzers": ["nope"]}, "unknown analyzer 'nope'"),
        ({"disable_categories": ["nope"]}, "unknown category 'nope'"),
        ({"packs": ["nowhere"]}, "no built pack"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(StreamNormError, match=message):
        Normalizer(**settings)


def test_an_entry_point_adds_an_analyzer(monkeypatch):
    class Backwards:
        def __init__(self, pack):
            self.flags = pack.vocabulary.flags

        def propose(self, word):
            if not word.stats.flags and self.flags(word.text[::-1]):
                yield word.text[::-1], 0.9

    point = SimpleNamespace(name="backwards", load=lambda: Backwards)
    monkeypatch.setattr(plugins, "entry_points", lambda group: [point])
    [edit] = Normalizer().normalize("an tnahpele", "en").edits
    assert (edit.replacement, edit.analyzer, edit.confidence) == ("elephant", "backwards", 0.9)
    assert Normalizer(disable_analyzers=["backwards"]).normalize("an tnahpele", "en").edits == []


def test_a_lexicon_wins_over_the_pack(with_lexicon):
    normalizer = with_lexicon("thx\nppl -> persons\nbank -> riverside\n/gr\\d/\nGr8 Sooo\n")
    assert normalized(normalizer, "thx ppl, Bank gr8 pls") == "thx persons, Riverside gr8 please"
    assert normalized(normalizer, "gr8 sooo") == "gr8 sooo"


def test_a_listed_word_attracts_its_noisy_forms(with_lexicon):
    normalizer = with_lexicon("Íker\nQuillzap\n")
    assert normalized(normalizer, "vamos iiiiker", "es") == "vamos Íker"
    post = normalizer.normalize("quilzpa or quillzap", "en")
    assert (post.normalized, post.unknown) == ("Quillzap or quillzap", [])


def test_a_new_lexicon_leaves_nothing_stale():
    normalizer = Normalizer()
    assert normalized(normalizer, "thx friend") == "thanks friend"
    normalizer.set_lexicon([Entry("thx"), Entry("friend", "pal")])
    post = normalizer.normalize("thx friend", "en")
    assert post.normalized == "thx pal" and post.lexicon
    normalizer.set_lexicon([])
    post = normalizer.normalize("thx friend", "en")
    assert (post.normalized, post.lexicon) == ("thanks friend", None)


@pytest.mark.parametrize("lang", ["en", "es"])
def test_no_slur_is_written(normalizer, lang):
    from stream_norm.packs.pack import open_pack, shipped_packs

    slurs = set(open_pack(shipped_packs()[lang]).lists.slurs)
    for slur in slurs:
        for near in {slur + slur[-1] * 3, slur[:-1], slur[:-2] + "a", slur[0] + slur[2:]} - slurs:
            written = normalized(normalizer, f"my {near} x", lang).lower().split()
            assert slurs.isdisjoint(written), near


def test_the_text_command():
    run = CliRunner().invoke
    assert run(main, ["text", "thx, u r gr8"]).output == "thanks, you are great\n"
    assert run(main, ["text", "--lang", "en"], input="thx\n\npls\n").output == "thanks\n\nplease\n"
    assert "gr8 [0:3] -> great" in run(main, ["text", "gr8", "--lang", "en", "--explain"]).output
    failed = run(main, ["text", "hi", "--languages", "xx"])
    assert failed.exit_code == 1 and "unknown language 'xx'" in failed.output
