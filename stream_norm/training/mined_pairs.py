"""The mined.tsv file of a language's folder: pairs that feed the `mined` analyzer."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from stream_norm.errors import StreamNormError
from stream_norm.packs.entries import read_lines

_HEADER = "# noisy<TAB>standard<TAB>cosine similarity of their embeddings. From `stream-norm mine`."


class MinedPair(NamedTuple):
    noisy: str
    standard: str
    similarity: float


def read_mined(path: Path) -> Iterator[MinedPair]:
    for number, line in enumerate(read_lines(path), 1):
        if line.strip() and not line.startswith("#"):
            try:
                noisy, standard, similarity = line.split("\t")[:3]
                yield MinedPair(noisy, standard, float(similarity))
            except ValueError:
                raise StreamNormError(
                    f"{path}, line {number}: expected two words and a number, between tabs"
                ) from None


def write_mined(path: Path, pairs: Iterable[MinedPair]) -> None:
    lines = (f"{pair.noisy}\t{pair.standard}\t{pair.similarity:.2f}" for pair in pairs)
    path.write_text("\n".join([_HEADER, *lines, ""]), "utf-8")
