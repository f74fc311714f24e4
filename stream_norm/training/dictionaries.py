"""Expand spelling dictionaries to every word form."""

import gzip
import os
from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import Any
from unicodedata import normalize

import orjson
from spylls.hunspell import Dictionary

from stream_norm.errors import StreamNormError
from stream_norm.packs.entries import read_lines

_SYSTEM_FOLDERS = ("/usr/share/hunspell", "/usr/share/dict")


def read_dictionary(name: str, folder: Path) -> set[str]:
    """The forms of a Hunspell `.dic` file, or of a plain word list.

    It is looked for in `folder`, on Hunspell's `DICPATH`, and where Debian installs them.
    `package:path` names a gzipped JSON object in an installed package, whose keys are the forms.
    """
    if ":" in name:
        return set(packaged_table(*name.split(":", 1)))
    dicpath = filter(None, os.environ.get("DICPATH", "").split(os.pathsep))
    places = [str(folder), *dicpath, *_SYSTEM_FOLDERS]
    for place in places:
        path = Path(place, name)
        if path.is_file():
            if path.suffix == ".dic":
                # Dutch is listed with the ligature ĳ.
                return {normalize("NFKC", form) for form in _hunspell_forms(path)}
            return {form for line in read_lines(path) for form in line.split()}
    raise StreamNormError(f"dictionary {name} is in none of {', '.join(places)}")


def packaged_table(package: str, path: str) -> dict[str, Any]:
    """A gzipped JSON object in an installed package."""
    try:
        packed = Path(str(distribution(package).locate_file(path))).read_bytes()
    except PackageNotFoundError:
        raise StreamNormError(f"the recipe's dictionary needs `pip install {package}`") from None
    except FileNotFoundError:
        raise StreamNormError(f"the package {package} has no {path}") from None
    return dict(orjson.loads(gzip.decompress(packed)))


def _hunspell_forms(path: Path) -> Iterator[str]:
    dictionary = Dictionary.from_files(str(path.with_suffix("")))
    aff = dictionary.aff
    excluded = {aff.FORBIDDENWORD, aff.ONLYINCOMPOUND, aff.SUBSTANDARD}
    for entry in dictionary.dic.words:
        if " " in entry.stem or excluded & entry.flags:
            continue
        if aff.NEEDAFFIX not in entry.flags:
            yield entry.stem
        yield from _prefixed(entry.stem, entry.flags, aff)
        for form, suffix in _suffixed(entry.stem, entry.flags, aff):
            forms = [twice for twice, _ in _suffixed(form, suffix.flags, aff)]
            if aff.NEEDAFFIX not in suffix.flags and not excluded & suffix.flags:
                forms.append(form)
                if suffix.crossproduct and aff.CIRCUMFIX not in suffix.flags:
                    yield from _prefixed(form, entry.flags, aff)
            for each in forms:
                # A suffix may name its own prefixes, and need one: Indonesian ke-hidup-an.
                yield from _prefixed(each, suffix.flags, aff)
                if aff.CIRCUMFIX not in suffix.flags:
                    yield each


def _prefixed(form: str, flags: set[str], aff: Any) -> Iterator[str]:
    for flag in aff.PFX.keys() & flags if aff.PFX else ():
        for prefix in aff.PFX[flag]:
            # Elided articles (dell'uomo) would multiply the forms; inflections.txt can name them.
            if "'" not in prefix.add and prefix.cond_regexp.search(form):
                yield prefix.add + form.removeprefix(prefix.strip)


def _suffixed(stem: str, flags: set[str], aff: Any) -> Iterator[tuple[str, Any]]:
    for flag in flags:
        for suffix in aff.SFX.get(flag, ()):
            if stem.endswith(suffix.strip) and suffix.cond_regexp.search(stem):
                yield stem.removesuffix(suffix.strip) + suffix.add, suffix
