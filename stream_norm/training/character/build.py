"""Train a language's character model from its lists and its unlabelled text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import nsmallest
from pathlib import Path
from zlib import crc32

from stream_norm.board.character_model import FILE
from stream_norm.errors import StreamNormError
from stream_norm.training.character.crf import train_crf
from stream_norm.training.character.elman import alphabet_of, train_elman
from stream_norm.training.character.examples import CleanText, Pair, indirect_pairs, listed_pairs
from stream_norm.training.corpus import COUNTED, NOT_HELD_OUT, Counts, count, read_part
from stream_norm.training.noise import Noise
from stream_norm.training.recipe import RECIPE, Recipe, read_recipe


@dataclass(frozen=True)
class Effort:
    lines: int = 150_000  # of raw posts, and of clean text
    units: int = 96
    characters: int = 12_000_000  # that the language model reads
    repeats: int = 3  # of each listed pair
    unchanged: int = 80_000
    corrupted: int = 200_000
    epochs: int = 1


FULL = Effort()


def train_character(
    folder: Path,
    data: Path,
    effort: Effort = FULL,
    report: Callable[[str], None] = lambda step: None,
) -> Path:
    """Write `folder`/character.npz. It reads none of the recipe's labelled posts."""
    recipe = read_recipe(folder)
    listed, indirect = listed_pairs(recipe), indirect_pairs(recipe)
    if all(word == form for word, form in listed + indirect):
        raise StreamNormError(
            f"{folder} has no respellings to learn from: "
            "add slang.txt, misspellings.txt, examples.txt or mined.tsv"
        )
    report("reading posts and clean text")
    posts = raw_text(recipe, data, effort)
    pairs = training_pairs(listed, indirect, clean_counts(recipe, data, effort), effort)
    report(f"training the language model on {effort.characters:,} characters")
    alphabet = alphabet_of(posts)
    recurrence, bits = train_elman(posts, alphabet, effort.units, effort.characters)
    report(f"{bits:.2f} bits a character; training the CRF on {len(pairs):,} words")
    train_crf(pairs, alphabet, recurrence, effort.epochs).save(folder / FILE)
    return folder / FILE


def raw_text(recipe: Recipe, data: Path, effort: Effort) -> str:
    """A sample of the posts as one text, folded as the analyzer's words are."""
    posts = _sample(read_part([data / name for name in recipe.sources.raw], NOT_HELD_OUT), effort)
    chunks = (chunk for post in posts for chunk in recipe.script.fold(post).split())
    text = " ".join(chunk for chunk in chunks if chunk[0] != "@" and "://" not in chunk)
    if not text:
        raise StreamNormError(f"{recipe.folder / RECIPE} names no raw posts, or they are empty")
    return text


def clean_counts(recipe: Recipe, data: Path, effort: Effort) -> Counts:
    lines = read_part([data / name for name in recipe.sources.clean], COUNTED)
    return count(_sample(lines, effort), recipe.script)


def training_pairs(
    real: list[Pair], indirect: list[Pair], counts: Counts, effort: Effort
) -> list[Pair]:
    """The real pairs, correct words, and noise like that of the real and indirect pairs."""
    clean = CleanText(counts, real)
    return [
        *real * effort.repeats,
        *clean.unchanged(effort.unchanged),
        *clean.corrupted(Noise(real + indirect), effort.corrupted),
    ]


def _sample(lines: Iterable[str], effort: Effort) -> list[str]:
    """Corpora are often grouped by source, so their first lines would not do."""
    return nsmallest(effort.lines, lines, key=lambda line: crc32(line.encode()))
