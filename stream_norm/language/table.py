"""The stored table: for each word, one byte of evidence for each language.

`words.marisa` numbers the words. `rows.bin` holds each word's row number (two bytes, little-endian)
and then the distinct rows. `table.json` gives the format version, the columns and their priors.
"""

import json
import mmap
import struct
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

import marisa_trie

from stream_norm.errors import StreamNormError

SHIPPED = Path(str(files("stream_norm.resources"))) / "languages"
VERSION = 1
UNITS_PER_NAT = 2
"""Evidence and priors are log-likelihoods, in this many steps to one natural-log unit."""


def unknown_word(script: str) -> str:
    """The key of the row for any word of this script that the table lacks."""
    return f"<{script}>"


class Table:
    """A table mapped into memory, so that processes share it."""

    def __init__(self, folder: Path) -> None:
        header = json.loads((folder / "table.json").read_bytes())
        if header["version"] != VERSION:
            raise StreamNormError(
                f"The language table in {folder} has format {header['version']}, "
                f"and this release reads format {VERSION}."
            )
        self.priors: dict[str, int] = header["priors"]
        words = marisa_trie.Trie()
        words.mmap(str(folder / "words.marisa"))
        with (folder / "rows.bin").open("rb") as file:
            self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._number = words.get
        self._rows_start = 2 * len(words)
        self._width = len(self.priors)

    def row(self, word: str) -> bytes | None:
        """Return the word's evidence, in the order of `priors`."""
        number = self._number(word)
        if number is None:
            return None
        data, width = self._data, self._width
        start = self._rows_start + (data[2 * number] + 256 * data[2 * number + 1]) * width
        return data[start : start + width]


def write_table(folder: Path, priors: Mapping[str, int], rows: Mapping[str, bytes]) -> None:
    """Store a table. The same arguments give the same bytes."""
    words = marisa_trie.Trie(sorted(rows))
    numbers = {row: number for number, row in enumerate(sorted(set(rows.values())))}
    if len(numbers) > 1 << 16:
        raise StreamNormError(f"The language table has {len(numbers)} distinct rows; 65536 fit.")
    index = [numbers[rows[words.restore_key(number)]] for number in range(len(words))]
    folder.mkdir(parents=True, exist_ok=True)
    header = json.dumps({"version": VERSION, "priors": dict(priors)}, indent=1) + "\n"
    contents = {
        "words.marisa": words.tobytes(),
        "rows.bin": struct.pack(f"<{len(index)}H", *index) + b"".join(numbers),
        "table.json": header.encode(),
    }
    for name, content in contents.items():
        # Replace, never overwrite: a running process may have the old file mapped.
        partial = folder / f"{name}.partial"
        partial.write_bytes(content)
        partial.replace(folder / name)
