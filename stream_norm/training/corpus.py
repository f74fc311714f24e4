"""Count words, capitals and word pairs in unlabelled text."""

import zlib
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, pairwise, repeat
from pathlib import Path

from xopen import xopen

from stream_norm.language.detector import Detector
from stream_norm.packs.bigrams import BOUNDARY, SENTENCE_OPENERS, stand_in
from stream_norm.text.case import DEFAULT_SCRIPT, Script, Shape, shape_of
from stream_norm.text.repair import repair
from stream_norm.text.tokenizer import split_chunks, tokenize

# A line's checksum puts it in one of 20 parts. No pack is built from the first. Clean sentences
# of the second are not counted, so that they can teach the ranker about unseen correct text.
HELD_OUT, NEGATIVES, COUNTED, NOT_HELD_OUT = (0,), (1,), range(2, 20), range(1, 20)


def part_of(line: str) -> int:
    return zlib.crc32(line.encode()) % 20


def read_part(paths: Iterable[Path], parts: Container[int]) -> Iterator[str]:
    """The distinct lines of these parts."""
    seen = set()
    for path in paths:
        with xopen(path, "rt", encoding="utf-8-sig", errors="replace", threads=0) as file:
            for line in file:
                line = line.rstrip("\n")
                if part_of(line) in parts and hash(line) not in seen:
                    seen.add(hash(line))
                    yield line


def in_language(lines: Iterable[str], language: str) -> Iterator[str]:
    """The lines that are not surely in another language."""
    detect = Detector().detect
    for line in lines:
        found, sure = detect(split_chunks(line))
        if found == language or not sure:
            yield line


@dataclass
class Counts:
    words: Counter[str] = field(default_factory=Counter)  # and the stand-ins of other tokens
    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)
    # Uses inside a sentence, in posts that are mostly lower case.
    inner: Counter[str] = field(default_factory=Counter)
    capitalised: Counter[str] = field(default_factory=Counter)
    upper: Counter[str] = field(default_factory=Counter)


def keyed_tokens(line: str, script: Script = DEFAULT_SCRIPT) -> list[tuple[str, Shape | None]]:
    """Each token's context key, and its case; None if it is not a word."""
    repaired = repair(line)
    chunks = split_chunks(repaired.text if repaired else line)
    return list(chain.from_iterable(map(_keyed_chunk, chunks, repeat(script))))


@lru_cache(maxsize=500_000)
def _keyed_chunk(chunk: str, script: Script) -> list[tuple[str, Shape | None]]:
    tokens = [(kind, chunk[start:end]) for kind, start, end in tokenize(chunk)]
    return [
        (script.fold(text), shape_of(text)) if kind == "word" else (stand_in(kind, text), None)
        for kind, text in tokens
    ]


def count(lines: Iterable[str], script: Script = DEFAULT_SCRIPT) -> Counts:
    counts = Counts()
    for line in lines:
        tokens = keyed_tokens(line, script)
        keys = [BOUNDARY, *[key for key, _ in tokens]]
        counts.words.update(keys)
        counts.pairs.update(pairwise([*keys, BOUNDARY]))
        inner = [
            token
            for token, before in zip(tokens, keys, strict=False)
            if token[1] is not None and before not in SENTENCE_OPENERS
        ]
        capitalised = [key for key, capital in inner if capital]
        if 2 * len(capitalised) <= len(inner):
            counts.inner.update([key for key, _ in inner])
            counts.capitalised.update(capitalised)
            if capitalised:
                counts.upper.update([key for key, shape in inner if shape is Shape.UPPER])
    return counts
