import signal
from pathlib import Path

import pytest

from stream_norm import Normalizer
from stream_norm.packs.model import Model
from stream_norm.packs.pack import open_pack
from stream_norm.packs.vocabulary import LIKELY_NAME
from stream_norm.ranking.trees import Trees
from stream_norm.training.own_pack.blend import blended, joined_pairs, own_share

TRAIN = "train --lang en --no-detect -o own"


def normalized(text, pack):
    return Normalizer(packs=[pack]).normalize(text, "en").normalized


def test_one_post_leaves_the_shipped_pack_much_as_it_is(run, language):
    assert "too few posts to mine" in run(f"{TRAIN} -", input="hello").stderr
    shipped, own = open_pack(language), open_pack(Path("own"))
    assert own.model == shipped.model
    assert own.mined.get("plnet") == "planet=0.50"
    assert set(own.vocabulary.words) == {*shipped.vocabulary.words, "hello"}
    assert set(own.vocabulary.forms) == set(shipped.vocabulary.forms) == {"unseen"}
    for word in shipped.vocabulary.words:
        before, after = shipped.vocabulary.stats(word), own.vocabulary.stats(word)
        assert after.flags == before.flags
        assert after == pytest.approx(before, abs=1)
    for pair in (("bak", "hospital"), ("<s>", "bak"), ("hospital", "market")):
        before = shipped.bigrams.association(*pair)
        assert own.bigrams.association(*pair) == pytest.approx(before, abs=0.2)


def test_posts_teach_words_names_and_mined_pairs(run, posts_file):
    result = run(f"{TRAIN} posts.txt")
    own = open_pack(Path("own"))
    assert f"Pack {own.id}" in result.stdout
    assert own.vocabulary.flags("zyntrix") == LIKELY_NAME
    assert own.mined.get("hosptl").startswith("hospital=")
    assert own.bigrams.count("<s> bak") > 0
    assert "Zyntrix" in Path("own/new-names.txt").read_text("utf-8")
    assert normalized("plnet Zyntrix", "own") == "planet Zyntrix"
    assert {path.name for path in Path("own").iterdir()} == {"pack", "pairs.txt", "new-names.txt"}


def test_gold_teaches_replacements_and_the_ranker(run, language):
    labels = [("gdn", "garden"), ("wdw", "window"), ("sb", "scumbag")] * 10
    Path("gold.norm").write_text("".join(f"bak\tbak\n{a}\t{b}\n\n" for a, b in labels))
    result = run(f"{TRAIN} - --gold gold.norm", input="hello")
    assert "training on 30 labelled posts" in result.stderr
    assert normalized("bak gdn sb", language) == "bak gdn sb"
    assert normalized("bak gdn sb", "own") == "bak garden sb"
    assert len(open_pack(Path("own")).model.trees) > len(open_pack(language).model.trees)


def test_one_label_teaches_an_unknown_word_but_does_not_overrule_the_dictionary(run):
    Path("gold.norm").write_text("qqw\tgarden\nwindow\tmarket\n")
    run(f"{TRAIN} - --gold gold.norm", input="hello")
    listed = open_pack(Path("own")).lists.replacements
    assert listed["qqw"] == ["garden"]
    assert "window" not in listed
    assert normalized("bak qqw", "own") == "bak garden"


def test_nothing_is_overwritten_unasked(run, language):
    Path("own/pack").mkdir(parents=True)
    Path("own/pack/notes.txt").write_text("mine")
    assert "is not a pack" in run(f"{TRAIN} - --overwrite", input="hello").stderr
    Path("own/pack/pack.json").write_text("{}")
    assert "add --overwrite" in run(f"{TRAIN} -", input="hello").stderr
    assert "there are no posts" in run(f"{TRAIN} - --overwrite", input="").stderr
    assert Path("own/pack/pack.json").read_text() == "{}"
    assert "holds the shipped pack" in run(f"train - --lang en --overwrite -o {language}").stderr


def test_sigterm_leaves_no_copy_of_the_posts(run, monkeypatch):
    def stop(*_):
        assert any(Path("own").iterdir())
        signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr("stream_norm.training.own_pack.train.has_enough", stop)
    assert "Aborted" in run(f"{TRAIN} -", input="hello").stderr
    assert not any(Path("own").iterdir())


def test_a_users_convention_displaces_the_shipped_one_and_a_slip_does_not():
    shipped = {"lol": {"lol": 300}, "u": {"you": 200}, "2": {"2": 40, "to": 20}}
    own = {"lol": {"laughing": 2}, "u": {"u": 1}, "2": {"to": 3}}
    assert joined_pairs(shipped, own) == {
        "lol": {"laughing": 2},
        "u": {"you": 200, "u": 1},
        "2": {"2": 40, "to": 23},
    }


@pytest.mark.parametrize(("changes", "share"), [(1, 0), (25, 0.2), (10_000, 0.5)])
def test_the_users_model_weighs_by_its_labels(changes, share):
    assert own_share({"u": {"you": 100, "u": 7}}, {"r": {"are": changes}}) == share


def test_blended_trees_score_the_weighted_mean():
    shipped = Model(trees=[1.0, ["x", 0.5, -3.0, 1.0]], context={"kind": {"bias": 1.0}})
    own = Model(trees=[["x", 1.5, 6.0, -6.0]], context={"kind": {"bias": 5.0}})
    model = blended(shipped, own, 0.25)
    assert model.context == {"kind": {"bias": 2.0}}
    scores = Trees(model.trees, ["x"]).probabilities([[0], [1], [2]])
    assert scores == pytest.approx([0.5, 0.9526, 0.5], abs=1e-4)
