"""Build the Burmese pack from word frequencies and the editable lists."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict
from itertools import pairwise, permutations
from math import log, sqrt
from pathlib import Path

import numpy as np
import orjson

from stream_norm.burmese.pack import (
    AFTER,
    BEFORE,
    CUTS,
    KIND,
    KNOWN,
    LISTED,
    PARTICLE,
    STANDARD,
    TARGET,
    BurmesePack,
    Lists,
    in_steps,
    key_of,
)
from stream_norm.errors import StreamNormError
from stream_norm.packs.storage import write_table, write_trie
from stream_norm.training.burmese.latin import aligned_spellings, english_index, myanglish_index
from stream_norm.training.burmese.sources import (
    Recipe,
    Word,
    read_pairs,
    read_rows,
    read_words,
    word_of,
)
from stream_norm.training.recipe import RECIPE, read_config
from stream_norm.training.staging import staged_pack, write_manifest

_LIST_CATEGORIES = {
    "misspellings.txt": "spelling",
    "abbreviations.txt": "shortening_other",
    "slang.txt": "slang",
}


def build_burmese(
    folder: Path, data: Path, report: Callable[[str], None] = lambda step: None
) -> BurmesePack:
    """Build `folder`/pack. The same sources give the same bytes."""
    try:
        recipe = read_config(folder)
        with staged_pack(folder) as built:
            _write(folder, data, recipe, built, report)
    except KeyError as error:
        raise StreamNormError(f"{folder / RECIPE} lacks the setting {error}") from None
    except FileNotFoundError as error:
        raise StreamNormError(f"{error.filename}, which the pack needs, is missing") from None
    return BurmesePack(folder)


def _write(
    folder: Path, data: Path, recipe: Recipe, built: Path, report: Callable[[str], None]
) -> None:
    report("counting words")
    sources, limits = recipe["sources"], recipe["counts"]
    counts: Counter[Word] = Counter()
    for text, times in read_rows(data / sources["frequencies"], 2):
        if not times.strip().isdecimal():
            raise StreamNormError(f"{sources['frequencies']}: {times!r} is not a count")
        counts[word_of(text)] += int(times)
    if not (total := counts.total()):
        raise StreamNormError(f"{sources['frequencies']} holds no counts")
    standard = {word_of(text) for (text,) in read_rows(data / sources["spelling_book"], 1)}
    loans = {
        word_of(text) for name, text in read_rows(data / sources["loanwords"], 2) if name.isalpha()
    }
    own, particles = read_words(folder / "words.txt"), read_words(folder / "particles.txt")
    slurs = sorted("".join(word) for word in read_words(folder / "slurs.txt"))
    replacements = {
        noisy: (right, category)
        for name, category in _LIST_CATEGORIES.items()
        for noisy, right in read_pairs(folder / name).items()
        if noisy not in own
    }
    expanded = read_pairs(folder / "expanded.txt")
    standard = (standard | own | particles | expanded.keys()) - replacements.keys()

    # Rare words show which syllables names and loanwords are made of.
    rare = loans | {word for word, n in counts.items() if n < limits["rare"]}
    in_rare = Counter(syllable for word in rare for syllable in word)
    rare_total = in_rare.total() or total
    counts = Counter({word: n for word, n in counts.items() if n >= limits["least"]})
    for words, floor in ((loans, "loanword"), (standard, "standard"), (own, "own")):
        for word in words:
            counts[word] = max(counts[word], limits[floor])
    del counts[()]
    for noisy in (*replacements, *expanded):
        counts[noisy] = max(counts[noisy], limits["listed"])

    report("writing the lexicon")
    flags = {}
    for word, count in counts.items():
        text = "".join(word)
        writable = count >= limits["standard_target" if word in standard else "target"]
        writable = writable and word not in replacements and word not in expanded
        writable = writable and not any(s in text for s in slurs)
        flags[word] = (
            KNOWN * (word in standard or len(word) > 1 or count >= limits["known_syllable"])
            | STANDARD * (word in standard)
            | TARGET * writable
            | PARTICLE * (word in particles)
            | LISTED * (word in replacements)
        )
        if word not in replacements and word not in own and word not in expanded:
            for cut in _cuts(word, counts, particles, limits):
                flags[word] |= 1 << (CUTS + cut)
    trie = write_trie(built / "words.marisa", map(key_of, counts))
    rows = sorted(counts, key=lambda word: trie[key_of(word)])
    costs = [in_steps(log(total / counts[word]) - recipe["costs"]["word_bonus"]) for word in rows]
    np.save(built / "costs.npy", np.array(costs, np.uint8))
    np.save(built / "flags.npy", np.array([flags[word] for word in rows], np.uint16))

    report("indexing syllables and their Latin spellings")
    targets = {word: counts[word] for word in sorted(counts) if flags[word] & TARGET}
    in_use: Counter[str] = Counter()
    for word, count in targets.items():
        in_use.update(dict.fromkeys(word, count))
    seen = aligned_spellings(read_rows(data / sources["myanglish"], 2))
    index = _neighbours(targets) | english_index()
    index |= myanglish_index(in_use, recipe["myanglish"], seen, folder / "myanglish.txt")
    write_table(built / "index.marisa", index)

    lists = Lists(
        replacements={"".join(noisy): list(value) for noisy, value in replacements.items()},
        expanded={"".join(older): newer for older, newer in expanded.items()},
        endings={"".join(k): right for k, right in read_pairs(folder / "endings.txt").items()},
        titles=recipe["titles"],
        english=recipe["english"],
        slurs=slurs,
        syllables=sorted(in_use),
        in_new_words={
            syllable: round(log(rare_total / (in_rare[syllable] + 0.5)), 1)
            for syllable in {*in_use, *(s for s, n in in_rare.items() if n >= limits["least"])}
        },
        confusions=_confusions(recipe["confusions"]),
        costs=recipe["costs"],
        postpositions=recipe.get("postpositions", []),
    )
    (built / "lists.json").write_bytes(orjson.dumps(asdict(lists), option=orjson.OPT_SORT_KEYS))
    write_manifest(built, "my", kind=KIND)


def _cuts(word: Word, counts: Counter[Word], particles: set[Word], limits: Recipe) -> list[int]:
    """Where to cut a compound that is rare beside its parts, and so is usually written as two."""

    def apart(cut: int) -> float:
        head, tail = (min(counts[part], limits["most_part"]) for part in (word[:cut], word[cut:]))
        pair = len(word) == 2 and word[cut:] not in particles
        return float(sqrt(head * tail) * limits["pair_share" if pair else "compound_share"])

    cut = max(range(1, len(word)), key=apart, default=0)
    if not cut or apart(cut) <= counts[word]:
        return []
    head, tail = (_cuts(part, counts, particles, limits) for part in (word[:cut], word[cut:]))
    return [*head, cut, *(cut + later for later in tail)]


def _neighbours(words: Iterable[Word]) -> dict[str, str]:
    beside = defaultdict(set)
    for word in words:
        for first, second in pairwise(word):
            beside[AFTER + first].add(second)
            beside[BEFORE + second].add(first)
    return {key: " ".join(sorted(others)) for key, others in beside.items()}


def _confusions(groups: list[Recipe]) -> dict[str, dict[str, float]]:
    confusions: dict[str, dict[str, float]] = defaultdict(dict)
    for group in groups:
        for members in group["among"]:
            for wrong, right in permutations(members.replace("-", "").split(" "), 2):
                confusions[wrong].setdefault(right, group["cost"])
    return dict(confusions)
