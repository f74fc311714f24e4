"""Find and open language packs."""

import gzip
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

import orjson

from stream_norm.errors import StreamNormError
from stream_norm.packs.bigrams import Bigrams
from stream_norm.packs.keys import SoundKey
from stream_norm.packs.model import Model
from stream_norm.packs.storage import Table, map_trie
from stream_norm.packs.vocabulary import Vocabulary
from stream_norm.text.case import Script

FORMAT = 2  # that is written; every earlier one is read too
BUILT = "pack"  # the built pack's folder, inside a language's folder
MANIFEST = "pack.json"
QUIET_CHUNKS = "quiet.txt.gz"

# The index maps one of these letters and a key to the words that have the key.
PLAIN, SOUND, SKELETON, PREFIX, DELETION = "pskcd"


@dataclass(frozen=True)
class Lists:
    """The language's editable files, as built into the pack."""

    # noisy word -> its readings, likeliest first; the word itself may be one
    replacements: dict[str, list[str]] = field(default_factory=dict)
    # the same for the `expanded` style, with one reading
    expanded: dict[str, str] = field(default_factory=dict)
    # words written apart -> the word that they are
    merges: dict[str, str] = field(default_factory=dict)
    # folded name -> its proper case
    names: dict[str, str] = field(default_factory=dict)
    misspellings: list[str] = field(default_factory=list)  # the unintentional ones among them
    slurs: list[str] = field(default_factory=list)
    # each of these is a list of [pattern, replacement]
    rules: list[list[str]] = field(default_factory=list)
    inflections: list[list[str]] = field(default_factory=list)
    sounds: list[list[str]] = field(default_factory=list)
    regional: list[list[str]] = field(default_factory=list)
    # [word pattern, reading, pattern before, pattern after]
    contexts: list[list[str]] = field(default_factory=list)
    letters: str = ""
    # The options of pack.toml with the same names.
    inflection_depth: int = 1
    compound_links: list[str] = field(default_factory=list)
    doubt_known_words: bool = False
    guess_accents: bool = False
    keep_in: list[str] = field(default_factory=list)
    never_guessed: list[str] = field(default_factory=list)
    # None in format 1, whose trees expect the whole board's vote on every word.
    skip_on_new_words: list[str] | None = None
    capital_letters: dict[str, str] = field(default_factory=dict)
    second_script: dict[str, str] = field(default_factory=dict)
    keyboard: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Pack:
    id: str
    language: str
    folder: Path
    lists: Lists
    script: Script
    vocabulary: Vocabulary
    bigrams: Bigrams
    index: Table
    mined: Table
    accent_habits: Any
    sound_key: SoundKey
    model: Model
    # What the model decides for each word of the vocabulary; None to work it out on use.
    decisions: Table | None

    def words_with(self, kind: str, key: str) -> list[str]:
        """The words with this key, commonest first."""
        return self.index.get(kind + key).split()

    def quiet_chunks(self) -> list[str]:
        """The commonest chunks that are one word which the stored decisions leave alone."""
        return gzip.decompress((self.folder / QUIET_CHUNKS).read_bytes()).decode().split()


def shipped_packs() -> dict[str, Path]:
    """Each shipped language's folder."""
    resources = Path(str(files("stream_norm.resources")))
    return {
        path.parts[-3]: path.parents[1] for path in sorted(resources.glob(f"*/{BUILT}/{MANIFEST}"))
    }


def pack_language(folder: Path) -> str:
    return str(read_manifest(built_folder(folder))["language"])


def open_pack(folder: Path) -> Pack:
    """Open a built pack, given its own folder or its language's."""
    folder = built_folder(folder)
    manifest = read_manifest(folder)
    if "kind" in manifest:
        raise StreamNormError(f"the {manifest['language']} pack has no board or ranker for this")
    try:
        lists = Lists(**orjson.loads((folder / "lists.json").read_bytes()))
        return Pack(
            id=str(manifest["id"]),
            language=str(manifest["language"]),
            folder=folder,
            lists=lists,
            script=Script(lists.capital_letters, lists.second_script),
            vocabulary=Vocabulary(folder),
            bigrams=Bigrams(folder),
            index=Table(folder / "index.marisa"),
            mined=Table(folder / "mined.marisa"),
            accent_habits=map_trie(folder / "accents.marisa"),
            sound_key=SoundKey(lists.sounds),
            model=Model(**orjson.loads((folder / "model.json").read_bytes())),
            decisions=Table(folder / "decisions.marisa"),
        )
    except (EOFError, OSError, RuntimeError, TypeError, ValueError) as error:
        raise StreamNormError(f"the pack in {folder} is damaged: {error}") from error


def built_folder(folder: Path) -> Path:
    return folder if (folder / MANIFEST).exists() else folder / BUILT


def read_manifest(folder: Path) -> dict[str, object]:
    try:
        manifest: dict[str, object] = orjson.loads((folder / MANIFEST).read_bytes())
    except FileNotFoundError:
        raise StreamNormError(
            f"no built pack in {folder.parent}: run `stream-norm pack build` on it"
        ) from None
    except orjson.JSONDecodeError as error:
        raise StreamNormError(f"the pack in {folder} is damaged: {error}") from error
    if manifest.get("format") not in range(1, FORMAT + 1):
        raise StreamNormError(
            f"the pack in {folder} has format {manifest.get('format')}, "
            f"and this release reads formats up to {FORMAT}: upgrade stream-norm"
        )
    return manifest
