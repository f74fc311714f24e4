"""Index what a Latin word may be: English, or the Myanglish spelling of Burmese syllables."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import log
from pathlib import Path

from stream_norm.burmese.pack import (
    ENGLISH,
    PHRASE,
    ROMAN,
    in_steps,
)
from stream_norm.burmese.script import TONES, onset_and_rhyme, syllables
from stream_norm.packs.entries import read_entries
from stream_norm.training.burmese.sources import (
    Recipe,
    checked_word,
    word_of,
)

_ENGLISH_WORDS = 50_000
_MOST_READINGS = 10


def english_index() -> dict[str, str]:
    from wordfreq import top_n_list, word_frequency

    return {
        ENGLISH + word: str(in_steps(-log(word_frequency(word, "en"))))
        for word in top_n_list("en", _ENGLISH_WORDS)
        if word.isascii() and word.isalpha()
    }


def _toneless(syllable: str) -> str:
    return re.sub(f"[{TONES}]", "", syllable)


def aligned_spellings(pairs: Iterable[list[str]]) -> dict[str, set[str]]:
    """The spellings of each syllable, from the pairs that have one Latin word for each."""
    spellings = defaultdict(set)
    for latin, burmese in pairs:
        tokens, word = latin.lower().split(), word_of(burmese)
        if len(tokens) == len(word):
            for token, syllable in zip(tokens, word, strict=True):
                if token.isascii() and token.isalpha():
                    spellings[_toneless(syllable)].add(token)
    return spellings


def myanglish_index(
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
        extra = tables["literary_cost"] if syllable in tables.get("literary", ()) else 0.0
        for spelling, cost in spellings.items():
            readings[spelling][syllable] = cost + extra
    index: dict[str, str] = {}
    for text, replacement, _ in read_entries(listed):
        for spelling in text.lower().split():
            for rank, reading in enumerate((replacement or "").split()):
                word = checked_word(reading, listed)
                if len(word) > 1 or "+" in spelling:
                    index.setdefault(PHRASE + spelling, "".join(word))
                else:
                    readings[spelling][word[0]] = rank * tables["rank_cost"]
    for spelling, costs in readings.items():
        ranked = sorted(costs, key=lambda s: (costs[s] - log(in_use[s] + 1), s))
        pairs = (f"{syllable} {in_steps(costs[syllable])}" for syllable in ranked[:_MOST_READINGS])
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
