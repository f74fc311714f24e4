"""Build the Burmese pack from word frequencies and the editable lists."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from itertools import pairwise, permutations
from math import log, sqrt
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from xopen import xopen

from stream_norm.burmese import zawgyi
from stream_norm.burmese.pack import (
    AFTER,
    BEFORE,
    COST_STEPS,
    CUTS,
    ENGLISH,
    KIND,
    KNOWN,
    LISTED,
    LONGEST_WORD,
    PARTICLE,
    PHRASE,
    ROMAN,
    STANDARD,
    TARGET,
    BurmesePack,
    Lists,
    key_of,
)
from stream_norm.burmese.script import INVISIBLE, TONES, is_burmese, onset_and_rhyme, syllables
from stream_norm.errors import StreamNormError
from stream_norm.packs.entries import read_entries
from stream_norm.packs.storage import write_table, write_trie
from stream_norm.training.recipe import RECIPE, read_config
from stream_norm.training.staging import staged_pack, write_manifest

Word = tuple[str, ...]  # its syllables
Recipe = dict[str, Any]

_LIST_CATEGORIES = {
    "misspellings.txt": "spelling",
    "abbreviations.txt": "shortening_other",
    "slang.txt": "slang",
}
_ENGLISH_WORDS = 50_000
_MOST_READINGS = 10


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
    for text, times in _rows(data / sources["frequencies"], 2):
        if not times.strip().isdecimal():
            raise StreamNormError(f"{sources['frequencies']}: {times!r} is not a count")
        counts[_word(text)] += int(times)
    if not (total := counts.total()):
        raise StreamNormError(f"{sources['frequencies']} holds no counts")
    standard = {_word(text) for (text,) in _rows(data / sources["spelling_book"], 1)}
    loans = {_word(text) for name, text in _rows(data / sources["loanwords"], 2) if name.isalpha()}
    own, particles = _listed(folder / "words.txt"), _listed(folder / "particles.txt")
    slurs = sorted("".join(word) for word in _listed(folder / "slurs.txt"))
    replacements = {
        noisy: (right, category)
        for name, category in _LIST_CATEGORIES.items()
        for noisy, right in _pairs(folder / name).items()
        if noisy not in own
    }
    expanded = _pairs(folder / "expanded.txt")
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
    costs = [_steps(log(total / counts[word]) - recipe["costs"]["word_bonus"]) for word in rows]
    np.save(built / "costs.npy", np.array(costs, np.uint8))
    np.save(built / "flags.npy", np.array([flags[word] for word in rows], np.uint16))

    report("indexing syllables and their Latin spellings")
    targets = {word: counts[word] for word in sorted(counts) if flags[word] & TARGET}
    in_use: Counter[str] = Counter()
    for word, count in targets.items():
        in_use.update(dict.fromkeys(word, count))
    seen = _aligned(_rows(data / sources["myanglish"], 2))
    index = _neighbours(targets) | _english()
    index |= _romanized(in_use, recipe["myanglish"], seen, folder / "myanglish.txt")
    write_table(built / "index.marisa", index)

    lists = Lists(
        replacements={"".join(noisy): list(value) for noisy, value in replacements.items()},
        expanded={"".join(older): newer for older, newer in expanded.items()},
        endings={"".join(k): right for k, right in _pairs(folder / "endings.txt").items()},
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
    )
    (built / "lists.json").write_bytes(orjson.dumps(asdict(lists), option=orjson.OPT_SORT_KEYS))
    write_manifest(built, "my", kind=KIND)


def _rows(path: Path, columns: int) -> Iterator[list[str]]:
    with xopen(path, encoding="utf-8-sig") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                row = line.rstrip("\r\n").split("\t")
                if len(row) != columns:
                    raise StreamNormError(f"{path}, line {number}: expected {columns} columns")
                yield row


def _word(text: str) -> Word:
    """Its mended syllables; none if it is not one Burmese word."""
    text = re.sub(f"[ {INVISIBLE}]", "", text)
    text = re.sub("(?<![၀-၉])၀(?![၀-၉])", "ဝ", text) if len(text) > 1 else text
    word = tuple(syllables(text)) if is_burmese(text) else ()
    sound = word and not "\u102b" <= word[0][0] <= "\u103e" and len(word) <= LONGEST_WORD
    return word if sound else ()


def _checked(text: str, path: Path) -> Word:
    if word := _word(text):
        return word
    raise StreamNormError(f"{path}: {text!r} is not 1 to {LONGEST_WORD} Burmese syllables")


def _listed(path: Path) -> set[Word]:
    return {_checked(text, path) for entry in read_entries(path) for text in entry.text.split()}


def _pairs(path: Path) -> dict[Word, str]:
    pairs = {}
    for text, replacement, _ in read_entries(path):
        if replacement is None:
            raise StreamNormError(f"{path}: expected `noisy -> standard`, not {text!r}")
        if zawgyi.is_suspect(replacement) and zawgyi.probability(replacement) > 0.95:
            raise StreamNormError(f"{path}: {replacement!r} is Zawgyi: save the list in Unicode")
        noisy = _checked(text, path)
        right = " ".join("".join(syllables(part)) for part in replacement.split())
        if "".join(noisy) != right:
            pairs[noisy] = right
    return pairs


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


def _steps(cost: float) -> int:
    return min(max(round(cost * COST_STEPS), 0), 255)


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


def _english() -> dict[str, str]:
    from wordfreq import top_n_list, word_frequency

    return {
        ENGLISH + word: str(_steps(-log(word_frequency(word, "en"))))
        for word in top_n_list("en", _ENGLISH_WORDS)
        if word.isascii() and word.isalpha()
    }


def _toneless(syllable: str) -> str:
    return re.sub(f"[{TONES}]", "", syllable)


def _aligned(pairs: Iterable[list[str]]) -> dict[str, set[str]]:
    """The spellings of each syllable, from the pairs that have one Latin word for each."""
    spellings = defaultdict(set)
    for latin, burmese in pairs:
        tokens, word = latin.lower().split(), _word(burmese)
        if len(tokens) == len(word):
            for token, syllable in zip(tokens, word, strict=True):
                if token.isascii() and token.isalpha():
                    spellings[_toneless(syllable)].add(token)
    return spellings


def _romanized(
    in_use: Counter[str], tables: Recipe, seen: dict[str, set[str]], listed: Path
) -> dict[str, str]:
    """For each Latin spelling, the syllables that it may stand for and what each costs."""
    readings: dict[str, dict[str, float]] = defaultdict(dict)
    for syllable in in_use:
        spellings = dict(_spellings(syllable, tables))
        initials = {spelling[0] for spelling in spellings}
        for spelling in seen.get(_toneless(syllable), ()):
            if spelling[0] in initials:  # otherwise the pair is a translation
                spellings[spelling] = min(spellings.get(spelling, 99), tables["seen_cost"])
        for spelling, cost in spellings.items():
            readings[spelling][syllable] = cost
    index: dict[str, str] = {}
    for text, replacement, _ in read_entries(listed):
        for spelling in text.lower().split():
            for rank, reading in enumerate((replacement or "").split()):
                word = _checked(reading, listed)
                if len(word) > 1 or "+" in spelling:
                    index.setdefault(PHRASE + spelling, "".join(word))
                else:
                    readings[spelling][word[0]] = rank * tables["rank_cost"]
    for spelling, costs in readings.items():
        ranked = sorted(costs, key=lambda s: (costs[s] - log(in_use[s] + 1), s))
        pairs = (f"{syllable} {_steps(costs[syllable])}" for syllable in ranked[:_MOST_READINGS])
        index[ROMAN + spelling] = " ".join(pairs)
    return index


def _spellings(syllable: str, tables: Recipe) -> Iterator[tuple[str, float]]:
    """The spellings by rule. A stack is spelt as the two syllables that are heard in it."""
    heard = syllables(re.sub("\u103a?\u1039", "\u103a", syllable), mend=False)
    ways = {"": tables["rule_cost"]}
    for part in heard:
        onset, rhyme = onset_and_rhyme(part.replace("\u102b", "\u102c"))
        if "\u103d" in onset:
            onset, rhyme = onset.replace("\u103d", ""), "\u103d" + rhyme
        for table, key in ((tables["onsets"], onset), (tables["rhymes"], rhyme or "-")):
            options = (table.get(key) or table.get(_toneless(key), "")).split()
            longer: dict[str, float] = {}
            for head, cost in ways.items():
                for rank, option in enumerate(options):
                    total = cost + tables["rank_cost"] * log(1 + rank)
                    spelling = head + option.strip("-")
                    longer[spelling] = min(longer.get(spelling, total), total)
            ways = longer
    return ((spelling, cost) for spelling, cost in ways.items() if spelling)
