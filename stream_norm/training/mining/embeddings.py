"""Skip-gram word vectors: train, store and level them."""

from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from numpy.typing import NDArray

from stream_norm.errors import StreamNormError
from stream_norm.training.mining.posts import LEAST_COUNT, Corpus, Report

_FEWEST_WORDS = 100
# A small corpus is read more often, up to this many tokens in all.
_TOKENS_TO_SEE, _FEWEST_EPOCHS, _MOST_EPOCHS = 50_000_000, 3, 20
_BANDS_PER_DOUBLING, _SMALLEST_BAND = 3, 300
_WHITENING = 0.3  # 0.5 would make all directions equal


def has_enough(corpus: Corpus) -> bool:
    return sum(times >= LEAST_COUNT for times in corpus.counts.values()) >= _FEWEST_WORDS


def train_vectors(corpus: Corpus, threads: int, report: Report) -> KeyedVectors:
    """With one thread, the same corpus gives the same vectors."""
    if not has_enough(corpus):
        raise StreamNormError(
            f"too little text to mine: {corpus.posts:,} distinct posts, "
            f"with fewer than {_FEWEST_WORDS} words that occur {LEAST_COUNT} times"
        )
    epochs = min(max(_TOKENS_TO_SEE // corpus.counts.total(), _FEWEST_EPOCHS), _MOST_EPOCHS)
    # A narrow window puts together the words that can stand for each other, not those of a topic.
    model = Word2Vec(vector_size=100, sg=1, window=2, min_count=LEAST_COUNT, workers=threads)
    model.build_vocab_from_freq(corpus.counts)
    model.train(
        corpus_file=str(corpus.tokens),
        total_words=corpus.counts.total(),
        epochs=epochs,
        callbacks=[_Progress(epochs, report)],
    )
    return model.wv


def stored_vectors(path: Path, corpus: Corpus, threads: int, report: Report) -> KeyedVectors:
    """The corpus's vectors from a binary word2vec file, which is written if it is not there."""
    if not path.exists():
        with TemporaryDirectory(dir=path.parent, prefix=".stream-norm-") as scratch:
            draft = Path(scratch, path.name)
            train_vectors(corpus, threads, report).save_word2vec_format(str(draft), binary=True)
            draft.replace(path)
    try:
        stored = KeyedVectors.load_word2vec_format(str(path.resolve()), binary=True)
    except (ValueError, EOFError, MemoryError):
        raise StreamNormError(f"{path} is not a binary word2vec file") from None
    words = [word for word in stored.index_to_key if corpus.counts[word] >= LEAST_COUNT]
    if not words:
        raise StreamNormError(f"{path} has none of the posts' words")
    return stored.vectors_for_all(sorted(words, key=lambda word: -corpus.counts[word]))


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
