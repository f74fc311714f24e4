"""Read a language's folder: pack.toml and the lists that people edit."""

import re
import tomllib
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_type_hints

from stream_norm.board.board import BUILT_IN
from stream_norm.errors import StreamNormError
from stream_norm.normalizer import BURMESE
from stream_norm.packs.entries import Entry, read_entries, read_lines
from stream_norm.packs.pack import Lists
from stream_norm.text.case import Script
from stream_norm.training.corpus import in_language, read_part
from stream_norm.training.recipe_settings import check_patterns, check_table
from stream_norm.training.rule_lists import read_contexts, read_rules

RECIPE = "pack.toml"
_SETTINGS: dict[str, Any] = {
    "language": str,
    "keyboard": list[str],
    "capitalised": list[str],
    "unlabelled": list[str],
    "restores_case": bool,
    "first_word_labels": bool,
    "stray_labels": int,
    "sources": dict,
    "limits": dict,
}
# The settings that go into the pack's Lists as they are.
_OPTIONS = (
    "sounds",
    "regional",
    "inflection_depth",
    "compound_links",
    "doubt_known_words",
    "guess_accents",
    "keep_in",
    "never_guessed",
    "skip_on_new_words",
    "capital_letters",
    "second_script",
)


@dataclass(frozen=True)
class Sources:
    """Dictionaries by file name, other data by path within the data folder."""

    dictionaries: list[str]
    wordfreq: str | None = None
    foreign: tuple[str, ...] = ()  # wordfreq's codes of the languages that get mixed in
    raw: tuple[str, ...] = ()
    clean: tuple[str, ...] = ()
    gold: tuple[str, ...] = ()
    cased: tuple[str, ...] = ()
    cased_frequencies: tuple[str, ...] = ()  # `package:path` of forms and their log probabilities
    filter_language: bool = False  # drop the raw and clean lines that are surely in another


@dataclass(frozen=True)
class Limits:
    """What a pack's size depends on."""

    general_words: int = 120_000  # from wordfreq
    foreign_words: int = 10_000  # from each other language
    guessed_words: int = 60_000  # that a sound or skeleton key can lead to
    mistyped_words: int = 30_000  # that edit distance can lead to
    bigrams: int = 500_000
    quiet_chunks: int = 40_000  # that every process holds in memory
    rare_forms: int = 1_000_000  # of the dictionary, that no corpus has


@dataclass(frozen=True)
class Recipe:
    folder: Path
    language: str
    sources: Sources
    limits: Limits
    lists: Lists
    words: frozenset[str]
    examples: dict[str, str]  # word -> its right form, for training
    unlabelled: frozenset[str]
    restores_case: bool
    first_word_labels: bool
    stray_labels: int
    script: Script

    def lines(self, data: Path, names: Iterable[str], parts: Container[int]) -> Iterator[str]:
        """These parts of some raw or clean sources."""
        lines = read_part([data / name for name in names], parts)
        return in_language(lines, self.language) if self.sources.filter_language else lines


def read_config(folder: Path) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(read_lines(folder / RECIPE)))
    except tomllib.TOMLDecodeError as error:
        raise StreamNormError(f"{folder / RECIPE}: {error}") from None


def read_recipe(folder: Path) -> Recipe:
    config = read_config(folder)
    try:
        _check(config)
    except StreamNormError as error:
        raise StreamNormError(f"{folder / RECIPE}: {error}") from None
    return _recipe(folder, config)


def _check(config: dict[str, Any]) -> None:
    of_lists = get_type_hints(Lists)
    check_table(config, _SETTINGS | {name: of_lists[name] for name in _OPTIONS})
    check_table(config.get("sources", {}), get_type_hints(Sources), "sources")
    check_table(config.get("limits", {}), get_type_hints(Limits), "limits")
    check_patterns(config)
    if not re.fullmatch("[a-z0-9]+", config.get("language", "")):
        raise StreamNormError('`language` must be a lower-case code with no region, such as "pt"')
    if config["language"] == BURMESE:
        raise StreamNormError("Burmese has a recipe of its own kind: start from the shipped one")
    if "dictionaries" not in config.get("sources", {}):
        raise StreamNormError("[sources] lacks `dictionaries`")
    for name in config.get("skip_on_new_words", ()):
        if name not in BUILT_IN:
            raise StreamNormError(f"no analyzer {name!r}: choose from {', '.join(BUILT_IN)}")


def _recipe(folder: Path, config: dict[str, Any]) -> Recipe:
    options = {name: config[name] for name in _OPTIONS if name in config}
    options.setdefault("skip_on_new_words", ["clipping"])
    script = Script(options.get("capital_letters"), options.get("second_script"))
    fold = script.fold

    def entries(name: str) -> list[Entry]:
        return read_entries(folder / name) if (folder / name).exists() else []

    def pairs(name: str) -> dict[str, str]:
        return {fold(e.text): fold(e.replacement or e.text) for e in entries(name)}

    def first_readings(name: str) -> dict[str, str]:
        return {word: readings.partition("|")[0].strip() for word, readings in pairs(name).items()}

    misspellings = pairs("misspellings.txt")
    names = [entry.text for entry in entries("names.txt")] + config.get("capitalised", [])
    lists = Lists(
        replacements={
            word: [reading.strip() for reading in readings.split("|")]
            for word, readings in (misspellings | pairs("slang.txt")).items()
        },
        expanded=first_readings("expanded.txt"),
        merges=first_readings("merges.txt"),
        names={fold(name): name for name in names if " " not in name},
        misspellings=sorted(misspellings),
        slurs=sorted(pairs("slurs.txt")),
        rules=read_rules(folder / "rules.txt", script),
        inflections=read_rules(folder / "inflections.txt", script),
        contexts=read_contexts(folder / "contexts.txt", script),
        **options,
        keyboard=config.get("keyboard", ["qwertyuiop", "asdfghjkl", "zxcvbnm"]),
    )
    return Recipe(
        folder,
        config["language"],
        Sources(**config["sources"]),
        Limits(**config.get("limits", {})),
        lists,
        frozenset(pairs("words.txt")),
        first_readings("examples.txt"),
        frozenset(config.get("unlabelled", ())),
        config.get("restores_case", False),
        config.get("first_word_labels", False),
        config.get("stray_labels", 0),
        script,
    )
