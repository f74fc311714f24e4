"""Tokenize posts once, to a file, and train skip-gram vectors on it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from numpy.typing import NDArray

from stream_norm.text.case import Script
from stream_norm.training.corpus import keyed_tokens

Report = Callable[[str], None]

LEAST_COUNT = 3  # a rarer word could identify a post, and its vector is noise
_REPORT_EVERY = 100_000  # posts
# A small corpus is read more often, up to this many tokens in all.
_TOKENS_TO_SEE, _FEWEST_EPOCHS, _MOST_EPOCHS = 50_000_000, 3, 20
_BANDS_PER_DOUBLING, _SMALLEST_BAND = 3, 300
_WHITENING = 0.3  # 0.5 would make all directions equal


@dataclass
class Corpus:
    path: Path  # a post a line, as folded tokens between spaces
    posts: int = 0
    counts: Counter[str] = field(default_factory=Counter)


def write_corpus(posts: Iterable[str], script: Script, path: Path, report: Report) -> Corpus:
    corpus = Corpus(path)
    with path.open("w", encoding="utf-8", errors="replace") as file:
        for post in posts:
            keys = [key for key, _ in keyed_tokens(post, script)]
            file.write(" ".join(keys) + "\n")
            corpus.counts.update(keys)
            corpus.posts += 1
            if corpus.posts % _REPORT_EVERY == 0:
                report(f"read {corpus.posts:,} posts")
    return corpus


def train_vectors(corpus: Corpus, threads: int, report: Report) -> KeyedVectors:
    """With one thread, the same corpus gives the same vectors."""
    epochs = min(max(_TOKENS_TO_SEE // corpus.counts.total(), _FEWEST_EPOCHS), _MOST_EPOCHS)
    # A narrow window puts together the words that can stand for each other, not those of a topic.
    model = Word2Vec(vector_size=100, sg=1, window=2, min_count=LEAST_COUNT, workers=threads)
    model.build_vocab_from_freq(corpus.counts)
    model.train(
        corpus_file=str(corpus.path),
        total_words=corpus.counts.total(),
        epochs=epochs,
        callbacks=[_Progress(epochs, report)],
    )
    return model.wv


def levelled(vectors: KeyedVectors, counts: Mapping[str, int]) -> NDArray[np.float32]:
    """Unit vectors whose cosine tells of contexts and not of frequency.

    Skip-gram puts all rare words near each other, far from the common words that they misspell.
    So each band of frequency is centred on its own mean, and the main directions are damped.
    """
    bands = np.log2([counts[word] for word in vectors.index_to_key]) * _BANDS_PER_DOUBLING
    rows = _unit(vectors.vectors)
    for band in _bands(bands.astype(int)):
        rows[band] -= rows[band].mean(axis=0)
    variances, directions = np.linalg.eigh(rows.T @ rows)
    return _unit(rows @ (directions * np.maximum(variances, 1e-3) ** -_WHITENING))


def _bands(levels: NDArray[np.int_]) -> list[slice]:
    """Cut rows, which run from common to rare, where the level changes and enough have passed."""
    starts = [0]
    for at in (np.flatnonzero(np.diff(levels)) + 1).tolist():
        if min(at - starts[-1], len(levels) - at) >= _SMALLEST_BAND:
            starts.append(at)
    return [slice(start, end) for start, end in pairwise([*starts, len(levels)])]


def _unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    unit: NDArray[np.float32] = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
    return unit


class _Progress(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, epochs: int, report: Report) -> None:
        self._steps = (f"training vectors, pass {n} of {epochs}" for n in range(1, epochs + 1))
        self._report = report

    def on_epoch_begin(self, model: Word2Vec) -> None:
        self._report(next(self._steps))
