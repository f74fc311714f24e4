import shutil
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm.board.analyzer import Word
from stream_norm.board.character import Character
from stream_norm.board.character_model import FILE
from stream_norm.errors import StreamNormError
from stream_norm.packs.pack import open_pack, shipped_packs
from stream_norm.packs.vocabulary import UNSEEN


@cache
def pack(language):
    return open_pack(shipped_packs()[language])


def analyzer(folder, language="en"):
    return Character(replace(pack(language), folder=folder))


@cache
def shipped(language):
    return analyzer(shipped_packs()[language], language)


def propose(character, text):
    return character.propose(Word(text, UNSEEN, text, []))


@pytest.mark.parametrize(
    ("language", "noisy", "standard"),
    [
        ("en", "wrkinnn", "working"),
        ("en", "smthin", "something"),
        ("en", "beutifull", "beautiful"),
        ("en", "inlovee", "in love"),
        ("es", "kansaoo", "cansado"),
        ("es", "aciendoo", "haciendo"),
        ("es", "kancionn", "canción"),
    ],
)
def test_several_respellings_in_one_word_are_undone(language, noisy, standard):
    assert max(propose(shipped(language), noisy), key=lambda p: p[1])[0] == standard


@pytest.mark.parametrize(("language", "word"), [("en", "morning"), ("es", "ventana")])
def test_a_correct_word_wins(language, word):
    assert max(propose(shipped(language), word), key=lambda p: p[1])[0] == word


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("aeiostnkgh'2=é日 ", min_size=1, max_size=12) | st.text(min_size=1, max_size=40))
def test_proposals_are_the_word_then_words_of_the_vocabulary(text):
    proposals = propose(shipped("en"), text)
    (own, _), *others = proposals
    assert own == text
    assert len(dict(proposals)) == len(proposals) <= 5
    assert all(0 <= confidence <= 1 for _, confidence in proposals)
    assert sum(confidence for _, confidence in proposals) <= 1.001
    assert all(pack("en").vocabulary.flags(w) for other, _ in others for w in other.split(" "))
    assert propose(shipped("en"), text) == proposals


@pytest.mark.parametrize("text", ["", "ab" * 21])
def test_nothing_is_proposed_for_an_empty_or_overlong_word(text):
    assert propose(shipped("en"), text) == []


def test_nothing_is_proposed_without_a_model(tmp_path):
    assert propose(analyzer(tmp_path), "wrkin") == []


def test_the_model_is_read_on_first_use(tmp_path):
    character = analyzer(tmp_path)
    shutil.copy(shipped_packs()["en"] / FILE, tmp_path)
    assert "working" in dict(propose(character, "wrkin"))


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_text("version https://example.org/spec/v1"),
        lambda path: path.write_bytes(path.read_bytes()[:100_000]),
        lambda path: np.savez(path, format=2),
        lambda path: np.savez(path, format=np.array([{}], object)),
    ],
)
def test_a_damaged_model_is_named(tmp_path, damage):
    shutil.copy(shipped_packs()["en"] / FILE, tmp_path)
    damage(tmp_path / FILE)
    with pytest.raises(StreamNormError, match=r"character\.npz is not a character model"):
        propose(analyzer(tmp_path), "wrkin")
