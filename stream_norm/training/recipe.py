"""Read a language's folder: pack.toml and the lists that people edit."""

import re
import tomllib
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stream_norm.errors import StreamNormError
from stream_norm.packs.entries import Entry, read_entries, read_lines
from stream_norm.packs.pack import Lists
from stream_norm.text.case import Script
from stream_norm.training.corpus import in_language, read_part

RECIPE = "pack.toml"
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
    path = folder / RECIPE
    try:
        return _recipe(folder, read_config(folder))
    except KeyError as error:
        raise StreamNormError(f"{path} lacks {error}") from None
    except TypeError as error:
        raise StreamNormError(f"{path}: {str(error).partition('() ')[2]}") from None


def _recipe(folder: Path, config: dict[str, Any]) -> Recipe:
    options = {name: config.pop(name) for name in _OPTIONS if name in config}
    options.setdefault("skip_on_new_words", ["clipping"])
    script = Script(options.get("capital_letters"), options.get("second_script"))
    fold = script.fold

    def entries(name: str) -> list[Entry]:
        return read_entries(folder / name) if (folder / name).exists() else []

    def pairs(name: str, several: bool = False) -> dict[str, str]:
        found = {fold(e.text): fold(e.replacement or e.text) for e in entries(name)}
        for word, reading in found.items():
            if "|" in reading and not several:
                raise StreamNormError(f"{folder / name}: {word} may have only one reading")
        return found

    misspellings = pairs("misspellings.txt", several=True)
    names = [entry.text for entry in entries("names.txt")] + config.pop("capitalised", [])
    lists = Lists(
        replacements={
            word: [reading.strip() for reading in readings.split("|")]
            for word, readings in (misspellings | pairs("slang.txt", several=True)).items()
        },
        expanded=pairs("expanded.txt"),
        merges=pairs("merges.txt"),
        names={fold(name): name for name in names if " " not in name},
        misspellings=sorted(misspellings),
        slurs=sorted(pairs("slurs.txt")),
        rules=_read_rules(folder / "rules.txt"),
        inflections=_read_rules(folder / "inflections.txt"),
        contexts=_read_rules(folder / "contexts.txt", _context_rule),
        **options,
        keyboard=config.pop("keyboard", ["qwertyuiop", "asdfghjkl", "zxcvbnm"]),
    )
    recipe = Recipe(
        folder,
        config.pop("language"),
        Sources(**config.pop("sources")),
        Limits(**config.pop("limits", {})),
        lists,
        frozenset(pairs("words.txt")),
        pairs("examples.txt"),
        frozenset(config.pop("unlabelled", ())),
        config.pop("restores_case", False),
        config.pop("first_word_labels", False),
        config.pop("stray_labels", 0),
        script,
    )
    if config:
        raise StreamNormError(f"{folder / RECIPE} has an unknown setting: {', '.join(config)}")
    return recipe


def _rule(line: str) -> list[str]:
    pattern, arrow, replacement = (part.strip() for part in line.partition(" ->"))
    if not arrow:
        raise re.error("expected `pattern -> replacement`")
    re.compile(pattern).sub(replacement, "")
    return [pattern, replacement]


def _context_rule(line: str) -> list[str]:
    rule, _, context = line.partition(" / ")
    before, gap, after = (part.strip() for part in f" {context} ".partition(" _ "))
    if not gap:
        raise re.error("expected `word -> reading / before _ after`")
    return [*_rule(rule), *(re.compile(side).pattern for side in (before, after))]


def _read_rules(path: Path, parse: Callable[[str], list[str]] = _rule) -> list[list[str]]:
    rules = []
    for number, line in enumerate(read_lines(path) if path.exists() else (), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                rules.append(parse(line))
            except (re.error, IndexError) as error:
                raise StreamNormError(f"{path}, line {number}: {error}") from None
    return rules
