"""The kinds of file in a pack. They are mapped, so processes share one copy."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np


def map_trie(path: Path) -> Any:
    """A set of strings, each with a row number."""
    return marisa_trie.Trie().mmap(str(path))


def write_trie(path: Path, keys: Iterable[str]) -> Any:
    trie = marisa_trie.Trie(sorted(keys))
    trie.save(str(path))
    return trie


def map_bytes(path: Path) -> memoryview:
    return memoryview(np.load(path, mmap_mode="r"))


class Table:
    """A map from strings to strings."""

    def __init__(self, path: Path) -> None:
        self._starting = map_trie(path).keys

    def get(self, key: str) -> str:
        """The value, or the empty string."""
        found: list[str] = self._starting(key + "\t")
        return found[0][len(key) + 1 :] if found else ""

    def found(self, kind: str, keys: Iterable[str]) -> list[str]:
        """The values of those keys, each after `kind`, that are present."""
        starting = self._starting
        return [line.partition("\t")[2] for key in keys for line in starting(f"{kind}{key}\t")]


def write_table(path: Path, values: Mapping[str, str]) -> None:
    write_trie(path, (f"{key}\t{value}" for key, value in values.items()))
