"""Build the language detector's table from word frequencies and from raw and clean text.

Run as `python -m stream_norm.training.language_table DATA_FOLDER OUT_FOLDER`.
"""

import lzma
import math
import sys
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path

import numpy as np
import wordfreq

from stream_norm.errors import StreamNormError
from stream_norm.language.scripts import SHARED_SCRIPTS, script_of
from stream_norm.language.table import UNITS_PER_NAT, unknown_word, write_table
from stream_norm.language.words import split_word, words_of

Frequencies = dict[str, float]

# Log prior, in nats, of each column. The likeliest two come first; "und" is any other language.
_PRIORS = {
    "en": 8.0,
    "es": 7.5,
    "pt": 6.0,
    **dict.fromkeys(["fr", "id", "de", "it", "nl", "tr", "ru", "ar"], 5.0),
    **dict.fromkeys(["tl", "ca", "pl", "da", "sv", "hr", "sr", "sl", "uk", "fa"], 4.0),
    **dict.fromkeys(["no", "fi", "cs", "ro", "hu", "vi", "ms", "ur", "bg"], 3.0),
    **dict.fromkeys(["sk", "lt", "lv", "is", "mk"], 2.0),
    "und": 4.0,
}
_SCRIPTS = {
    "sr": ("LATIN", "CYRILLIC"),
    "und": SHARED_SCRIPTS,
    **dict.fromkeys(["ru", "uk", "bg", "mk"], ("CYRILLIC",)),
    **dict.fromkeys(["ar", "fa", "ur"], ("ARABIC",)),
}
_WORDFREQ_NAMES = {"hr": "sh", "sr": "sh", "tl": "fil", "no": "nb"}
CORPUS_LANGUAGES = ("en", "es", "da", "de", "hr", "id", "it", "nl", "sl", "sr", "tr")

_MIN_COUNT = 3
_MIN_FREQUENCY = 1e-6  # Where wordfreq's shorter lists end; all are cut there, to be fair.
_MIN_FREQUENCY_WITHOUT_PACK = 4e-6
_CORPUS_WEIGHTS = {"raw": 0.5, "clean": 0.2}
_HALF_TRUSTED_WORDS = 30_000  # A corpus of this many words gets half of its weight.
_UNACCENTED_SHARE = 0.15
_UNLISTED_SHARE = 0.1
_BORROWED_FROM_ENGLISH = 0.01
_BORROWED_FROM_ANY = 0.01
_FLOOR = 3e-7
_MAX_EVIDENCE = 10.0
_OTHER_SCRIPT_COST = 6.0

_TO_CYRILLIC = str.maketrans("abcčćdđefghijklmnoprsštuvzž", "абцчћдђефгхијклмнопрсштувзж")


def corpus_lines(path: Path, *, held_out: bool = False) -> Iterator[str]:
    """Yield the training lines of a compressed corpus, or the held-out twentieth."""
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as file:
        for line in file:
            line = line.rstrip("\n")
            if (zlib.crc32(line.encode()) % 20 == 0) == held_out:
                yield line


def build(data_folder: Path, out_folder: Path) -> None:
    """Build the table from `raw/<language>.txt.xz` and `clean/<language>.txt.xz`."""
    for language in CORPUS_LANGUAGES:
        if not (path := data_folder / "clean" / f"{language}.txt.xz").is_file():
            raise StreamNormError(f"The language table needs {path}, which does not exist.")
    frequencies = {code: _frequencies(code, data_folder) for code in _PRIORS if code != "und"}
    priors = {code: round(prior * UNITS_PER_NAT) for code, prior in _PRIORS.items()}
    write_table(out_folder, priors, _rows(frequencies))


def _scripts(language: str) -> tuple[str, ...]:
    return _SCRIPTS.get(language, ("LATIN",))


def _count_words(path: Path) -> Counter[str]:
    chunks: Counter[str] = Counter()
    for line in corpus_lines(path):
        chunks.update(set(line.split()))
    words: Counter[str] = Counter()
    for chunk, count in chunks.items():
        for word in words_of(chunk):
            words[word] += count
    return words


def _frequencies(language: str, data_folder: Path) -> Frequencies:
    """Mix wordfreq's list with the corpora, and add the other ways that people type each word."""
    mixed: Frequencies = defaultdict(float)
    listed_share = 1.0
    for source, weight in _CORPUS_WEIGHTS.items():
        if (path := data_folder / source / f"{language}.txt.xz").is_file():
            counts = _count_words(path)
            size = counts.total() + _HALF_TRUSTED_WORDS
            listed_share -= weight * counts.total() / size
            for word, count in counts.items():
                if count >= _MIN_COUNT:
                    mixed[word] += weight * count / size
    listed = wordfreq.get_frequency_dict(_WORDFREQ_NAMES.get(language, language), "small")
    for entry, frequency in listed.items():
        for word in split_word(entry):
            mixed[word] += listed_share * frequency

    result: Frequencies = defaultdict(float)
    for word, frequency in mixed.items():
        if script_of(word[0]) not in _scripts(language) or not any(map(str.isalpha, word)):
            continue
        result[word] += frequency
        if (plain := _unaccented(word)) != word and plain.isascii():
            result[plain] += _UNACCENTED_SHARE * frequency
        if language == "sr" and (cyrillic := _serbian_cyrillic(word)):
            result[cyrillic] += frequency
    return result


def _unaccented(word: str) -> str:
    decomposed = unicodedata.normalize("NFD", word.replace("ı", "i").replace("ł", "l"))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def _serbian_cyrillic(word: str) -> str | None:
    cyrillic = word.replace("lj", "љ").replace("nj", "њ").replace("dž", "џ").translate(_TO_CYRILLIC)
    return cyrillic if cyrillic != word and min(cyrillic) >= "а" else None


def _spelling_chances(words: list[str], frequencies: Mapping[str, Frequencies]) -> list[float]:
    """How likely each string is as a word of any language, by its pairs of letters."""
    pairs: dict[tuple[str, str], float] = defaultdict(float)
    firsts: dict[str, float] = defaultdict(float)
    for word in words:
        weight = sum(table.get(word, 0.0) for table in frequencies.values())
        for pair in pairwise(f" {word} "):
            pairs[pair] += weight
            firsts[pair[0]] += weight
    return [math.prod(pairs[p] / firsts[p[0]] for p in pairwise(f" {word} ")) for word in words]


def _rows(frequencies: Mapping[str, Frequencies]) -> dict[str, bytes]:
    """Turn frequencies into evidence: each language's log-likelihood above the least likely's."""
    vocabulary: set[str] = set()
    for language, table in frequencies.items():
        least = _MIN_FREQUENCY if language in CORPUS_LANGUAGES else _MIN_FREQUENCY_WITHOUT_PACK
        if "LATIN" not in _scripts(language):
            least *= 3
        vocabulary.update(word for word, frequency in table.items() if frequency >= least)

    rows = {}
    for script in SHARED_SCRIPTS:
        words = sorted(word for word in vocabulary if script_of(word[0]) == script)
        native = np.array([script in _scripts(language) for language in _PRIORS])
        unlisted = native * np.array([1 if code == "und" else _UNLISTED_SHARE for code in _PRIORS])
        own = np.array([[frequencies.get(c, {}).get(w, 0.0) for w in words] for c in _PRIORS]).T
        # Any post may quote English or name something foreign, and any string may be a new word.
        borrowed = _BORROWED_FROM_ENGLISH * own[:, :1] + _BORROWED_FROM_ANY * own.mean(1)[:, None]
        spelling = np.outer(_spelling_chances(words, frequencies), unlisted)
        scores = np.log(own + borrowed + spelling + _FLOOR * np.where(native, 1, 0.01))
        unknown = np.log(np.maximum(unlisted, _UNLISTED_SHARE * math.exp(-_OTHER_SCRIPT_COST)))
        scores = np.vstack([scores, unknown])
        # Languages of other scripts get what the least likely language of this script gets, or less.
        lowest = scores[:, native].min(1) if script == "LATIN" else scores.min(1)
        lowest = np.maximum(lowest, scores.max(1) - _MAX_EVIDENCE)
        evidence = np.maximum(scores - lowest[:, None], 0)
        # Coarse steps for rare words let many of them share a row.
        step = np.append(np.where(own.max(1) >= 1e-4, 1, UNITS_PER_NAT), 1)[:, None]
        units = (np.rint(evidence * UNITS_PER_NAT / step) * step).astype(np.uint8)
        rows.update(zip([*words, unknown_word(script)], map(bytes, units), strict=True))
    return rows


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:]))
