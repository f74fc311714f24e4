"""Fit the CRF by stochastic gradient descent, on batches of equally long words.

With over a hundred scripts and dense recurrent features, the work is all matrix products.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from stream_norm.board.character_model import (
    SAME,
    WEIGHT_STEP,
    Alphabet,
    CharacterModel,
    Codes,
    Floats,
    Recurrence,
    gram_keys,
    gram_rows,
    look_ahead,
)
from stream_norm.errors import StreamNormError
from stream_norm.training.character.descent import Weights
from stream_norm.training.character.scripts import edit_scripts

_MOST_SCRIPTS = 160
_MOST_GRAMS = 40_000
_LEAST_GRAM_COUNT = 2
_BATCH = 128
_GRAM_RATE, _STATE_RATE, _TRANSITION_RATE = 0.3, 0.1, 0.3


class _Batch(NamedTuple):
    words: Codes  # word x place
    labels: Codes  # place x word


def train_crf(
    pairs: Sequence[tuple[str, str]],
    alphabet: Alphabet,
    recurrence: Recurrence,
    epochs: int,
    seed: int = 0,
) -> CharacterModel:
    """Learn from (noisy, standard) pairs. Those that need a rare script are left out."""
    random = np.random.default_rng(seed)
    aligned = {pair: edit_scripts(*pair) for pair in pairs if pair[0] and SAME not in "".join(pair)}
    uses = Counter(script for pair in pairs for script in aligned.get(pair, ()) if script != SAME)
    if not uses:
        raise StreamNormError("no pair of a noisy word and its standard form to learn from")
    scripts = [SAME, *(script for script, _ in uses.most_common(_MOST_SCRIPTS - 1))]
    shuffled = (pairs[at] for at in random.permutation(len(pairs)))
    labelled = ((pair[0], aligned[pair]) for pair in shuffled if pair in aligned)
    batches = _batches(labelled, alphabet, scripts)

    grams = _common_grams(batches)
    rows = [gram_rows(grams, gram_keys(batch.words)).astype(np.int32) for batch in batches]
    # An n-gram has a weight only for the scripts that it was seen with, which keeps the file small.
    seen = np.zeros((len(grams), len(scripts)), np.bool_)
    for batch, batch_rows in zip(batches, rows, strict=True):
        seen[batch_rows, batch.labels[..., None]] = True
    seen[0] = False
    of_grams = Weights(np.zeros(seen.shape, np.float32), free=seen)
    of_states = Weights(np.zeros((2 * len(recurrence.feedback), len(scripts))))
    transitions = Weights(np.zeros((len(scripts) + 1, len(scripts))))

    order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
    for step, number in enumerate(order):
        words, labels = batches[number]
        used, columns = np.unique(rows[number].ravel(), return_inverse=True)
        starts = np.arange(0, len(columns) + 1, rows[number].shape[-1])
        present = csr_array((np.ones(len(columns), np.float32), columns, starts))
        states = recurrence.describe(words).reshape(labels.size, len(of_states.values))
        scores = present @ of_grams.values[used] + states @ of_states.values
        errors, moves = gradients(scores.reshape(*labels.shape, -1), transitions.values, labels)
        errors = errors.reshape(scores.shape)
        pace = min(2 * (1 - step / len(order)), 1)
        of_grams.descend(present.T @ errors, _GRAM_RATE * pace, used)
        of_states.descend(states.T @ errors, _STATE_RATE * pace)
        transitions.descend(moves, _TRANSITION_RATE * pace)

    rounded = np.rint(of_grams.values / WEIGHT_STEP).clip(-127, 127).astype(np.int8)
    return CharacterModel(
        alphabet, recurrence, scripts, grams, rounded, of_states.values, transitions.values
    )


def gradients(scores: Floats, transitions: Floats, labels: Codes) -> tuple[Floats, Floats]:
    """Of minus the log likelihood, for the scores (place x word x script) and the transitions."""
    steps = np.exp(transitions)
    ahead = look_ahead(scores, steps)
    chances = np.empty_like(ahead)
    moves = np.zeros_like(steps)
    chances[0] = steps[-1] * ahead[0]
    chances[0] /= chances[0].sum(axis=1, keepdims=True)
    moves[-1] = chances[0].sum(axis=0)
    for at in range(1, len(ahead)):
        before = chances[at - 1] / (ahead[at] @ steps[:-1].T)
        chances[at] = (before @ steps[:-1]) * ahead[at]
        moves[:-1] += before.T @ ahead[at]
    moves[:-1] *= steps[:-1]

    chances.reshape(labels.size, -1)[np.arange(labels.size), labels.ravel()] -= 1
    np.subtract.at(moves, (-1, labels[0]), 1)
    np.subtract.at(moves, (labels[:-1], labels[1:]), 1)
    return chances, moves


def _batches(
    labelled: Iterable[tuple[str, list[str]]], alphabet: Alphabet, scripts: list[str]
) -> list[_Batch]:
    numbers = {script: number for number, script in enumerate(scripts)}
    by_length = defaultdict(list)
    for word, its_scripts in labelled:
        if all(script in numbers for script in its_scripts):
            by_length[len(word)].append((word, [numbers[script] for script in its_scripts]))
    batches = []
    for alike in by_length.values():
        for start in range(0, len(alike), _BATCH):
            words, labels = zip(*alike[start : start + _BATCH], strict=True)
            batches.append(_Batch(alphabet.encode(words), np.array(labels).T))
    return batches


def _common_grams(batches: list[_Batch]) -> Codes:
    every = np.concatenate([gram_keys(batch.words).ravel() for batch in batches])
    keys, counts = np.unique(every, return_counts=True)
    common = np.argsort(-counts, kind="stable")[:_MOST_GRAMS]
    return np.sort(np.append(keys[common[counts[common] >= _LEAST_GRAM_COUNT]], -1))
