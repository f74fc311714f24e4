import json

from click.testing import CliRunner

from stream_norm import Normalizer
from stream_norm.cli.main import main
from stream_norm.packs.entries import Entry
from tests.posts.support import event

RECORD = {"text": "@sam look at this #throwbackthursday", "lang": "en"}


def test_the_option_adds_words_to_hashtags_and_changes_nothing_else():
    split = event(RECORD, hashtag_words=True)
    assert split["entities"][1].pop("words") == ["throwback", "thursday"]
    assert split == event(RECORD)


def test_a_language_with_no_pack_is_split_at_its_marks():
    found = event({"text": "#BonneAnnée", "lang": "fr"}, hashtag_words=True)
    assert found["entities"][0]["words"] == ["Bonne", "Année"]


def test_a_change_of_lexicon_reaches_a_cached_tag():
    normalizer = Normalizer()
    assert "Zorblax" not in normalizer.hashtag_words("#thankszorblax", "en")
    normalizer.set_lexicon([Entry("Zorblax")])
    assert normalizer.hashtag_words("#thankszorblax", "en-GB") == ["thanks", "Zorblax"]


def test_the_flag(tmp_path):
    source, output = tmp_path / "posts.jsonl", tmp_path / "events.jsonl"
    source.write_text(json.dumps(RECORD))
    CliRunner().invoke(main, ["file", str(source), "-o", str(output), "--hashtag-words"])
    assert json.loads(output.read_text())["entities"][1]["words"] == ["throwback", "thursday"]
