"""The hand-written algorithms, against enumeration and finite differences."""

from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm.board.character import Lattice
from stream_norm.board.character_model import SAME, Alphabet, Recurrence, gram_keys, gram_rows
from stream_norm.training.character.crf import gradients
from stream_norm.training.character.elman import alphabet_of, loss_and_gradients, train_elman
from stream_norm.training.character.scripts import edit_scripts


def probabilities(scores, transitions):
    length, scripts = scores.shape
    weights = {
        path: np.exp(
            scores[range(length), path].sum() + sum(transitions[m] for m in pairwise((-1, *path)))
        )
        for path in product(range(scripts), repeat=length)
    }
    return {path: weight / sum(weights.values()) for path, weight in weights.items()}


def slopes(loss, array):
    found = np.zeros_like(array)
    for at in np.ndindex(array.shape):
        array[at] += 1e-5
        above = loss()
        array[at] -= 2e-5
        found[at] = (above - loss()) / 2e-5
        array[at] += 1e-5
    return found


@pytest.mark.parametrize("length", [1, 2, 4])
def test_the_lattice_gives_each_path_its_probability(length):
    random = np.random.default_rng(length)
    scores, transitions = random.normal(size=(length, 3)), random.normal(size=(4, 3))
    lattice = Lattice(scores, np.exp(transitions))
    expected = probabilities(scores, transitions)
    for path, probability in expected.items():
        chances = [
            {script: p for p, script in lattice.choices(at, last)}[script]
            for at, (last, script) in enumerate(pairwise((-1, *path)))
        ]
        assert np.prod(chances) == pytest.approx(probability)
    assert lattice.unchanged() == pytest.approx(expected[(0,) * length])


@pytest.mark.parametrize("length", [1, 3])
def test_the_gradients_of_the_crf(length):
    random = np.random.default_rng(0)
    scores, transitions = random.normal(size=(length, 2, 3)), random.normal(size=(4, 3))
    labels = random.integers(3, size=(length, 2))

    def loss():
        return -sum(
            np.log(probabilities(scores[:, word], transitions)[tuple(labels[:, word])])
            for word in range(2)
        )

    for found, array in zip(
        gradients(scores, transitions, labels), (scores, transitions), strict=True
    ):
        assert found == pytest.approx(slopes(loss, array), abs=1e-6)


def test_the_gradients_of_the_language_model():
    random = np.random.default_rng(0)
    arrays = [random.normal(size=shape) for shape in ((4, 3), (3, 3), (3, 4))]
    arguments = Recurrence(*arrays[:2]), arrays[2], random.integers(4, size=(2, 6))
    for found, array in zip(loss_and_gradients(*arguments)[1], arrays, strict=True):
        expected = slopes(lambda: loss_and_gradients(*arguments)[0], array)
        assert found == pytest.approx(expected, abs=1e-5)


def test_the_language_model_remembers_more_than_one_character():
    # From the last character alone, this text takes a bit a character.
    text = "aabb" * 100
    assert train_elman(text, alphabet_of(text), units=8, characters=150_000)[1] < 0.3


def test_distinct_grams_have_distinct_keys_and_unknown_ones_have_row_zero():
    keys = gram_keys(Alphabet(" ab").encode(["ab", "ba"]))
    known = np.unique([-1, *keys[:, 0].ravel()])
    assert len(set(keys[0, 0])) == keys.shape[2]
    assert (known[gram_rows(known, keys[:, 0])] == keys[:, 0]).all()
    assert (gram_rows(known, keys[:, 1]) > 0).tolist() == np.isin(keys[:, 1], known).tolist()
    assert not gram_rows(known, keys[:, 1]).all()


@pytest.mark.parametrize(
    ("noisy", "standard", "scripts"),
    [
        ("wat", "what", ["=h", "=", "="]),
        ("u", "you", ["yo="]),
        ("realy", "really", ["=", "=", "=", "==", "="]),
        ("alot", "a lot", ["= ", "=", "=", "="]),
        ("kieee", "qué", ["q", "u", "é", "", ""]),
        ("ssooo", "so", ["=", "", "=", "", ""]),
    ],
)
def test_edit_scripts(noisy, standard, scripts):
    assert edit_scripts(noisy, standard) == scripts


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("abeé'", min_size=1, max_size=9), st.text("abeé' ", max_size=9))
def test_scripts_spell_the_standard_form(noisy, standard):
    labelled = zip(noisy, edit_scripts(noisy, standard), strict=True)
    assert "".join(script.replace(SAME, letter) for letter, script in labelled) == standard
