"""What a language's folder holds that its built pack has no use for."""

from collections.abc import Iterator
from dataclasses import astuple
from difflib import get_close_matches
from pathlib import Path

from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import KNOWN
from stream_norm.training.recipe import Recipe

_LISTS = (
    "slang misspellings words names merges expanded slurs rules inflections contexts examples"
).split()


def oversights(recipe: Recipe, pack: Pack) -> Iterator[str]:
    named = [names for names in astuple(recipe.sources) if isinstance(names, list | tuple)]
    sources = {Path(name).parts[0] for names in named for name in names}
    missing = [name for name in _LISTS if not (recipe.folder / f"{name}.txt").exists()]
    for path in sorted(recipe.folder.iterdir()):
        if path.name not in sources:
            for name in get_close_matches(path.name.lower().partition(".")[0], missing, 1, 0.85):
                yield f"{path} was not read: the list's name is {name}.txt"
    for word, reading, *_ in pack.lists.contexts:
        if reading != word and "\\" not in reading:
            if not all(pack.vocabulary.flags(part) & KNOWN for part in reading.split()):
                yield f"contexts.txt: `{reading}` is no known word, so add it to words.txt"
