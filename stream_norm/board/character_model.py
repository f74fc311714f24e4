"""The character model: a linear-chain CRF that labels each letter with an edit script."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from stream_norm.errors import StreamNormError

Floats = NDArray[np.float32]
Codes = NDArray[np.int64]

FILE = "character.npz"
_FORMAT = 1

# A script is the text to write for a letter, with this sign for the letter itself.
SAME = "="
# A letter's code is its place in the alphabet, from 1. The space comes first; 0 is any other.
LARGEST_ALPHABET = 127
_SPACE = 1
_REACH = 4
# The n-grams that describe a letter, as first and last offset from it.
_GRAMS = [
    *((at, at) for at in range(-2, 3)),
    *((at, at + 1) for at in range(-2, 2)),
    *((at, at + 2) for at in range(-3, 2)),
    *((at, at + 3) for at in range(-3, 1)),
    *((at, at + 4) for at in (-4, -2, 0)),
]
# A window of codes times this matrix spells each n-gram as a number.
_DIGITS = np.array(
    [
        [
            len(_GRAMS) * (LARGEST_ALPHABET + 1) ** (at - first) if first <= at <= last else 0
            for first, last in _GRAMS
        ]
        for at in range(-_REACH, _REACH + 1)
    ]
)
# N-gram weights are stored as whole multiples of this.
WEIGHT_STEP = 1 / 16


class Alphabet:
    def __init__(self, letters: str) -> None:
        self.letters = letters
        self._codes = {letter: code for code, letter in enumerate(letters, _SPACE)}

    def encode(self, words: Sequence[str]) -> Codes:
        """A row for each word. They must be equally long."""
        code = self._codes.get
        return np.array([[code(letter, 0) for letter in word] for word in words], np.int64)


@dataclass(frozen=True)
class Recurrence:
    """The hidden layer of an Elman network. It may have no units."""

    inputs: Floats  # code x unit
    feedback: Floats  # unit x unit

    def run(self, codes: Codes) -> Floats:
        """The state after each code, as place x text x unit."""
        states = self.inputs[codes.T]
        np.tanh(states[0], out=states[0])
        for before, state in pairwise(states):
            state += before @ self.feedback
            np.tanh(state, out=state)
        return states

    def describe(self, words: Codes) -> Floats:
        """For each letter, the state after it and the state one place later."""
        states = self.run(_padded(words, 1))
        return np.concatenate([states[1:-1], states[2:]], axis=2)


def gram_keys(words: Codes) -> Codes:
    """Each letter's n-grams, as place x word x kind."""
    windows = np.arange(words.shape[1])[:, None] + np.arange(len(_DIGITS))
    keys: Codes = _padded(words, _REACH)[:, windows] @ _DIGITS + np.arange(len(_GRAMS))
    return keys.swapaxes(0, 1)


def gram_rows(known: Codes, keys: Codes) -> NDArray[np.intp]:
    """Each key's place among the sorted keys, which begin with -1 to stand for all others."""
    rows = known.searchsorted(keys, side="right") - 1
    return np.where(known[rows] == keys, rows, 0)


def look_ahead(scores: Floats, steps: Floats) -> Floats:
    """The backward pass: each script's weight at each place, summed over all that can follow.

    The first axis of `scores` is the place and the last the script. Each place has its own scale.
    """
    ahead: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    for at in range(len(ahead) - 2, -1, -1):
        ahead[at] *= ahead[at + 1] @ steps[:-1].T
        ahead[at] /= ahead[at].sum(axis=-1, keepdims=True)
    return ahead


def _padded(words: Codes, width: int) -> Codes:
    padded = np.full((len(words), words.shape[1] + 2 * width), _SPACE)
    padded[:, width:-width] = words
    return padded


@dataclass(frozen=True)
class CharacterModel:
    alphabet: Alphabet
    recurrence: Recurrence
    scripts: list[str]  # SAME is the first
    grams: Codes
    gram_weights: NDArray[np.int8]  # n-gram x script
    state_weights: Floats  # value of `Recurrence.describe` x script
    transitions: Floats  # script x next script; the last row starts a word

    def scores(self, word: str) -> Floats:
        """Letter x script."""
        codes = self.alphabet.encode([word])
        rows = gram_rows(self.grams, gram_keys(codes)[:, 0])
        scores: Floats = self.recurrence.describe(codes)[:, 0] @ self.state_weights
        scores += self.gram_weights[rows].sum(axis=1, dtype=np.float32) * WEIGHT_STEP
        return scores

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            format=_FORMAT,
            alphabet=self.alphabet.letters,
            inputs=self.recurrence.inputs.astype(np.float16),
            feedback=self.recurrence.feedback.astype(np.float16),
            scripts=self.scripts,
            gram_gaps=np.diff(self.grams, prepend=0),
            gram_weights=self.gram_weights,
            state_weights=self.state_weights.astype(np.float16),
            transitions=self.transitions.astype(np.float16),
        )

    @classmethod
    def load(cls, path: Path) -> "CharacterModel":
        try:
            with path.open("rb") as file, np.load(file) as arrays:
                if arrays["format"] != _FORMAT:
                    raise ValueError(f"it has format {arrays['format']}, not {_FORMAT}")
                inputs, feedback, state_weights, transitions = (
                    arrays[name].astype(np.float32)
                    for name in ("inputs", "feedback", "state_weights", "transitions")
                )
                return cls(
                    Alphabet(arrays["alphabet"].item()),
                    Recurrence(inputs, feedback),
                    arrays["scripts"].tolist(),
                    arrays["gram_gaps"].cumsum(),
                    arrays["gram_weights"],
                    state_weights,
                    transitions,
                )
        except (BadZipFile, EOFError, KeyError, ValueError, zlib.error) as error:
            raise StreamNormError(
                f"{path} is not a character model that this release reads: "
                "run `stream-norm pack character`, then `pack build`"
            ) from error
