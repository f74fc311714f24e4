"""contexts.txt, and the decisions about rare dictionary forms."""

from dataclasses import replace

import pytest

from stream_norm import Normalizer
from stream_norm.errors import StreamNormError
from stream_norm.packs.pack import open_pack, shipped_packs
from stream_norm.packs.storage import write_trie
from stream_norm.packs.vocabulary import Vocabulary
from stream_norm.pipeline.decisions import Decider, Decision
from stream_norm.training.rare_decisions import rare_decisions
from stream_norm.training.recipe import read_recipe

RULES = r"""
bi -> bih / ja _
bi -> qqq / ti _
(ko)>.+ -> \1 / _ fm
"""


def read_contexts(folder, text):
    (folder / "pack.toml").write_text('language = "hr"\n[sources]\ndictionaries = []\n')
    (folder / "contexts.txt").write_text(text + "sto -> što / zato _\n", "utf-8")
    return read_recipe(folder).lists.contexts


@pytest.fixture
def pack(tmp_path):
    shipped = open_pack(shipped_packs()["hr"])
    return replace(shipped, lists=replace(shipped.lists, contexts=read_contexts(tmp_path, RULES)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ja BI to", "Ja BIH to"),
        ("on bi to", "on bi to"),
        ("Maja bi to", "Maja bi to"),
        ("ti bi to", "ti bi to"),  # the reading is no word
        ("radio ko fm", "radio ko fm"),
    ],
)
def test_the_words_around_settle_a_reading(pack, text, expected):
    assert Normalizer(packs=[pack]).normalize(text, "hr").normalized == expected


def test_an_accent_is_settled_only_where_the_writer_types_none(pack):
    normalizer = Normalizer(packs=[pack])
    assert [edit.analyzer for edit in normalizer.normalize("zato sto ne", "hr").edits] == ["rules"]
    assert "rules" not in [e.analyzer for e in normalizer.normalize("zato sto neće", "hr").edits]


def test_a_lexicon_and_a_disabled_analyzer_overrule_a_context(pack, tmp_path):
    (lexicon := tmp_path / "mine.txt").write_text("bi\n")
    for options in ({"lexicons": [lexicon]}, {"disable_analyzers": ["rules"]}):
        assert Normalizer(packs=[pack], **options).normalize("ja bi to", "hr").edits == []


@pytest.mark.parametrize("line", ["bi -> bih", "bi -> bih / ja", "bi -> bih / ( _", "bi / ja _"])
def test_a_faulty_line_is_named(tmp_path, line):
    with pytest.raises(StreamNormError, match=r"contexts\.txt, line 1"):
        read_contexts(tmp_path, line + "\n")


def test_a_rare_form_has_its_decision_stored(pack, tmp_path):
    vocabulary = Vocabulary(pack.folder)
    forms = ["prekopavat", "prekopavati", "prekopavamo"]
    vocabulary.forms = write_trie(tmp_path / "forms.marisa", forms)
    small = replace(pack, vocabulary=vocabulary, decisions=None)
    decisions = rare_decisions(small, Decider(small))
    assert [*decisions] == ["prekopavat"]
    assert Decision.decode(decisions["prekopavat"]).choices[0].text == "prekopavati"
