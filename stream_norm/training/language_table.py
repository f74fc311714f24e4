"""Build the language detector's table from word frequencies and from raw and clean text.

Run as `python -m stream_norm.training.language_table DATA_FOLDER OUT_FOLDER`.
"""

import math
import sys
import tomllib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import wordfreq

from stream_norm.errors import StreamNormError
from stream_norm.language.detector import Detector
from stream_norm.language.scripts import SHARED_SCRIPTS, script_of
from stream_norm.language.table import SHIPPED, UNITS_PER_NAT, unknown_word, write_table
from stream_norm.language.words import split_word, words_of
from stream_norm.training.corpus import NOT_HELD_OUT, read_part

Frequencies = dict[str, float]

# Log prior, in nats, of each column. The likeliest two come first; "und" is any other language.
_PRIORS = {
    "en": 8.0,
    "es": 7.5,
    "pt": 6.5,
    **dict.fromkeys(["fr", "id", "de", "it", "nl", "tr", "ru", "ar"], 5.0),
    **dict.fromkeys(["tl", "ca", "pl", "da", "sv", "hr", "sr", "sl", "uk", "fa", "hi"], 4.0),
    **dict.fromkeys(["no", "fi", "cs", "ro", "hu", "vi", "gl", "ur", "bg"], 3.0),
    **dict.fromkeys(["ms", "sk", "lt", "lv", "is", "mk"], 2.0),
    "und": 4.0,
}
_SCRIPTS = {
    "sr": ("LATIN", "CYRILLIC"),
    "und": SHARED_SCRIPTS,
    **dict.fromkeys(["ru", "uk", "bg", "mk"], ("CYRILLIC",)),
    **dict.fromkeys(["ar", "fa", "ur"], ("ARABIC",)),
}
_WORDFREQ_NAMES = {"hr": "sh", "sr": "sh", "tl": "fil", "no": "nb"}
# Word lists alone cannot tell these apart, so such a verdict does not reject a corpus line.
_LOOK_ALIKES = {"id": "ms", "hr": "sr", "sr": "hr", "da": "no"}
CORPUS_LANGUAGES = ("en", "es", "da", "de", "hr", "id", "it", "nl", "sl", "sr", "tr")

_MIN_COUNT = 3
_MIN_FREQUENCY = 1e-6  # Where wordfreq's shorter lists end; all are cut there, to be fair.
_MIN_FREQUENCY_WITHOUT_PACK = 4e-6
_CORPUS_WEIGHTS = {"raw": 0.5, "clean": 0.2}
_HALF_TRUSTED_WORDS = 30_000  # A corpus of this many words gets half of its weight.
_MAX_RELATIVE_FREQUENCY = 1e-3  # The commonest words are where relatives differ.
_UNACCENTED_SHARE = 0.15
_UNLISTED_SHARE = 0.1
_BORROWED_FROM_ENGLISH = 0.01
_BORROWED_FROM_ANY = 0.01
_FLOOR = 3e-7
_MAX_EVIDENCE = 10.0
_OTHER_SCRIPT_COST = 6.0

_TO_CYRILLIC = str.maketrans("abcčćdđefghijklmnoprsštuvzž", "абцчћдђефгхијклмнопрсштувзж")


def build(data_folder: Path, out_folder: Path) -> None:
    """Build the table from `raw/<language>.txt.xz` and `clean/<language>.txt.xz`."""
    for language in CORPUS_LANGUAGES:
        if not (path := data_folder / "clean" / f"{language}.txt.xz").is_file():
            raise StreamNormError(f"The language table needs {path}, which does not exist.")
    listed = _listed_frequencies()
    priors = {code: round(prior * UNITS_PER_NAT) for code, prior in _PRIORS.items()}
    frequencies = {code: _as_typed(code, table) for code, table in listed.items()}
    with TemporaryDirectory() as folder:
        # The corpora hold posts in other languages. A table made without them picks those out.
        write_table(Path(folder), priors, _rows(frequencies))
        detector = Detector(Path(folder))
        for code in CORPUS_LANGUAGES:
            mixed = _with_corpora(code, listed[code], data_folder, detector)
            frequencies[code] = _as_typed(code, mixed)
    write_table(out_folder, priors, _rows(frequencies))


def _scripts(language: str) -> tuple[str, ...]:
    return _SCRIPTS.get(language, ("LATIN",))


def _listed_frequencies() -> dict[str, Frequencies]:
    """Read wordfreq's lists, and make up for those it lacks from common-words.toml."""
    described = tomllib.loads((SHIPPED / "common-words.toml").read_text("utf-8"))
    listed: dict[str, Frequencies] = {code: defaultdict(float) for code in _PRIORS if code != "und"}
    for code, table in listed.items():
        if code not in described:
            entries = wordfreq.get_frequency_dict(_WORDFREQ_NAMES.get(code, code), "small")
            for entry, frequency in entries.items():
                for word in split_word(entry):
                    table[word] += frequency
    for code, description in described.items():
        for rank, word in enumerate(description["words"].split()):
            listed[code][word] += 0.12 / (rank + 4)  # Zipf's law
        for relative, share in description["relatives"].items():
            for word, frequency in listed[relative].items():
                listed[code][word] += share * min(frequency, _MAX_RELATIVE_FREQUENCY)
    return listed


def _count_words(path: Path, language: str, detector: Detector) -> Counter[str]:
    """Count the posts that hold each word, leaving out those plainly in another language."""
    chunks: Counter[str] = Counter()
    for line in read_part([path], NOT_HELD_OUT):
        split = line.split()
        found, sure = detector.detect(split)
        if found in (language, _LOOK_ALIKES.get(language)) or not sure:
            chunks.update(dict.fromkeys(split).keys())
    words: Counter[str] = Counter()
    for chunk, count in chunks.items():
        for word in words_of(chunk):
            words[word] += count
    return words


def _with_corpora(
    language: str, listed: Frequencies, data_folder: Path, detector: Detector
) -> Frequencies:
    mixed: Frequencies = defaultdict(float)
    listed_share = 1.0
    for source, weight in _CORPUS_WEIGHTS.items():
        if (path := data_folder / source / f"{language}.txt.xz").is_file():
            counts = _count_words(path, language, detector)
            size = counts.total() + _HALF_TRUSTED_WORDS
            listed_share -= weight * counts.total() / size
            for word, count in counts.items():
                if count >= _MIN_COUNT:
                    mixed[word] += weight * count / size
    for word, frequency in listed.items():
        mixed[word] += listed_share * frequency
    return mixed


def _as_typed(language: str, mixed: Frequencies) -> Frequencies:
    """Keep the words in the language's script, and add the other ways that people type them."""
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

    rows: dict[str, bytes] = {}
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
        # For a Latin word, zero is the least likely Latin language; the others cannot go lower.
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
