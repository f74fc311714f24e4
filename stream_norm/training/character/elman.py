"""An Elman network that predicts the next character of raw posts."""

from collections import Counter

import numpy as np

from stream_norm.board.character_model import LARGEST_ALPHABET, Alphabet, Codes, Floats, Recurrence
from stream_norm.training.character.descent import Weights

_WINDOW = 24
_BATCH = 64
_RATE = 0.04
_LEAST_SHARE = 2e-5  # of the text, for a character to have a code


def alphabet_of(text: str) -> Alphabet:
    common = Counter(text.replace(" ", "")).most_common(LARGEST_ALPHABET - 1)
    return Alphabet(" " + "".join(c for c, times in common if times >= _LEAST_SHARE * len(text)))


def train_elman(
    text: str, alphabet: Alphabet, units: int, characters: int, seed: int = 0
) -> tuple[Recurrence, float]:
    """Read so many characters, in short random windows, by backpropagation through time.

    Also gives the bits a character over the last twentieth of the windows, before each was learned.
    """
    random = np.random.default_rng(seed)
    codes = alphabet.encode([text.ljust(_WINDOW + 1)])[0]
    size = len(alphabet.letters) + 1
    layers = [
        Weights(random.normal(0, spread, shape), memory=0.99)
        for spread, shape in (
            (0.3, (size, units)),
            (0.5 / units**0.5, (units, units)),
            (0.05, (units, size)),
        )
    ]
    recurrence = Recurrence(layers[0].values, layers[1].values)
    steps = max(characters // (_WINDOW * _BATCH), 1)
    losses = []
    for step in range(steps):
        starts = random.integers(len(codes) - _WINDOW, size=(_BATCH, 1))
        windows = codes[starts + np.arange(_WINDOW + 1)]
        loss, gradients = loss_and_gradients(recurrence, layers[2].values, windows)
        losses.append(loss / (_WINDOW * _BATCH))
        for layer, gradient, pace in zip(layers, gradients, (3, 1, 1), strict=True):
            layer.descend(gradient, _RATE * pace * (1 - step / steps))
    return recurrence, float(np.mean(losses[-max(steps // 20, 1) :]) / np.log(2))


def loss_and_gradients(
    recurrence: Recurrence, outputs: Floats, windows: Codes
) -> tuple[float, list[Floats]]:
    """Minus the log likelihood, and its gradients for inputs, feedback and outputs."""
    units, size = outputs.shape
    states = recurrence.run(windows[:, :-1])
    flat = states.reshape(-1, units)
    errors = np.exp(flat @ outputs)
    errors /= errors.sum(axis=1, keepdims=True)
    right = np.arange(len(flat)), windows[:, 1:].T.ravel()
    loss = -float(np.log(errors[right]).sum())
    errors[right] -= 1

    blame = (errors @ outputs.T).reshape(states.shape)
    slopes = 1 - states * states
    blame[-1] *= slopes[-1]
    for at in range(len(states) - 2, -1, -1):
        blame[at] += blame[at + 1] @ recurrence.feedback.T
        blame[at] *= slopes[at]
    read = np.eye(size, dtype=np.float32)[windows[:, :-1].T.ravel()]
    return loss, [
        read.T @ blame.reshape(-1, units),
        states[:-1].reshape(-1, units).T @ blame[1:].reshape(-1, units),
        flat.T @ errors,
    ]
