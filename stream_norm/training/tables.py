"""Write the tables of a pack that need no labels: vocabulary, index, bigrams and mined pairs."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import asdict, replace
from math import log10
from pathlib import Path

import orjson
import wordfreq

from stream_norm.board.character_model import FILE as CHARACTER_MODEL
from stream_norm.board.inflection import Formations
from stream_norm.errors import StreamNormError
from stream_norm.packs.bigrams import IN_CLEAN_TEXT, write_bigrams
from stream_norm.packs.keys import SoundKey, deletions, plain_key, skeleton
from stream_norm.packs.pack import DELETION, PLAIN, PREFIX, SKELETON, SOUND
from stream_norm.packs.storage import write_table, write_trie
from stream_norm.packs.vocabulary import (
    GENRE,
    INFLECTED,
    KNOWN,
    LIKELY_NAME,
    NAME,
    STANDARD,
    TRUSTED,
    ZIPF_STEPS,
    WordStats,
    write_vocabulary,
)
from stream_norm.training.accent_habits import accent_habits
from stream_norm.training.corpus import Counts
from stream_norm.training.dictionaries import read_dictionary
from stream_norm.training.mined_pairs import read_mined
from stream_norm.training.recipe import Recipe

_LONGEST_SEEN_ONCE = 10  # a longer one may be a handle, or words run together
_LEAST_PAIR_COUNT = 3  # rarer sequences could identify a post
_LONGEST_WORD = 30
_CLIPPED_WORDS = 8_000
_MOST_WORDS = {PLAIN: 6, SOUND: 10, SKELETON: 6, PREFIX: 2, DELETION: 3}


def write_tables(recipe: Recipe, posts: Counts, clean: Counts, folder: Path) -> None:
    flags = _lexicon(recipe)
    words = _vocabulary(recipe, flags, posts, clean)
    write_vocabulary(folder, words, _rare_forms(flags, words, recipe.limits.rare_forms))
    targets = sorted(
        (word for word, stats in words.items() if stats.flags and _frequency(stats)),
        key=lambda word: (-_frequency(words[word]), word),
    )
    write_table(folder / "index.marisa", _index(recipe, targets, words))
    doubted = {word for word in recipe.lists.replacements if flags.get(word, 0) & KNOWN}
    _write_bigrams(recipe, posts, clean, doubted, folder)
    write_table(folder / "mined.marisa", _mined(recipe.folder / "mined.tsv"))
    lists = replace(recipe.lists, letters=_letters(w for w in targets if words[w].flags & STANDARD))
    known = (word for word in targets if words[word].flags & TRUSTED)
    habits = accent_habits(known, lists.letters) if lists.guess_accents else ()
    write_trie(folder / "accents.marisa", habits)
    if (recipe.folder / CHARACTER_MODEL).exists():
        shutil.copyfile(recipe.folder / CHARACTER_MODEL, folder / CHARACTER_MODEL)
    (folder / "lists.json").write_bytes(orjson.dumps(asdict(lists), option=orjson.OPT_SORT_KEYS))


def _lexicon(recipe: Recipe) -> dict[str, int]:
    flags: dict[str, int] = defaultdict(int)
    for name in recipe.sources.dictionaries:
        for form in read_dictionary(name, recipe.folder):
            flags[recipe.script.fold(form)] |= STANDARD if form.islower() else NAME
    for word in recipe.words:
        flags[word] |= GENRE
    for word in recipe.lists.names:
        flags[word] |= NAME
    # The lists overrule the dictionaries: a word that is always noise is not known.
    for word, readings in recipe.lists.replacements.items():
        if word not in readings:
            flags[word] = 0
    return dict(flags)


def _vocabulary(
    recipe: Recipe, flags: Mapping[str, int], posts: Counts, clean: Counts
) -> dict[str, WordStats]:
    sources, limits = recipe.sources, recipe.limits
    general = _wordfreq(sources.wordfreq, limits.general_words) if sources.wordfreq else {}
    foreign: dict[str, float] = {}
    for language in sources.foreign:
        for word, share in _wordfreq(language, limits.foreign_words).items():
            foreign[word] = max(share, foreign.get(word, 0.0))
    seen = posts.words + clean.words
    chosen = {
        word
        for word, times in seen.items()
        if times > 1 or word in flags or (len(word) <= _LONGEST_SEEN_ONCE and word.isalpha())
    }
    chosen = {word for word in chosen | {*general, *foreign} if _is_word(word)}
    chosen |= recipe.words | recipe.lists.names.keys()
    chosen |= recipe.lists.replacements.keys()

    formations = Formations(recipe.lists, lambda word: flags.get(word, 0))
    post_total, clean_total = posts.words.total() or 1, clean.words.total() or 1
    words = {}
    for word in chosen:
        inner = posts.inner[word] + clean.inner[word]
        capitalised = posts.capitalised[word] + clean.capitalised[word]
        capitals = capitalised / (inner + 0.5)
        bits = flags.get(word, 0)
        if not bits and word not in recipe.lists.replacements:
            if capitals >= 0.75 or capitalised == inner == seen[word] == 1:
                bits = LIKELY_NAME
            elif seen[word] and word in formations:
                bits = INFLECTED
        words[word] = WordStats(
            bits,
            _zipf(posts.words[word] / post_total),
            _zipf(clean.words[word] / clean_total),
            _zipf(
                general.get(word.casefold(), 0.0)
                if general
                else seen[word] / (post_total + clean_total)
            ),
            _zipf(foreign.get(word, 0.0)),
            round(100 * capitals),
            round(100 * (posts.upper[word] + clean.upper[word]) / (inner + 0.5)),
            round(100 * clean.capitalised[word] / clean.inner[word]) if clean.inner[word] else 255,
        )
    return words


def _rare_forms(flags: Mapping[str, int], words: Mapping[str, WordStats], most: int) -> list[str]:
    """The dictionary forms with no statistics; if too many, those that begin like common words."""
    forms = [form for form, bits in flags.items() if bits & KNOWN and form not in words]
    if len(forms) <= most:
        return forms
    starts: Counter[str] = Counter()
    for word, stats in words.items():
        for end in range(max(len(word) - 4, 3), len(word) + 1):
            starts[word[:end]] += _frequency(stats)
    forms.sort(key=lambda form: (-starts[form[: max(len(form) - 3, 4)]], len(form), form))
    return forms[:most]


def _is_word(key: str) -> bool:
    return len(key) <= _LONGEST_WORD and "<" not in key and any(map(str.isalpha, key))


def _wordfreq(language: str, most: int) -> dict[str, float]:
    try:
        shares = wordfreq.get_frequency_dict(language)
    except (LookupError, ValueError):
        codes = ", ".join(sorted(wordfreq.available_languages()))
        raise StreamNormError(f"wordfreq has no {language!r}: choose from {codes}") from None
    return {word: shares[word] for word in wordfreq.top_n_list(language, most)}


def _zipf(share: float) -> int:
    return max(round((log10(share) + 9) * ZIPF_STEPS), 1) if share else 0


def _frequency(stats: WordStats) -> int:
    return max(stats.posts, stats.clean, stats.general)


def _index(recipe: Recipe, targets: list[str], words: Mapping[str, WordStats]) -> dict[str, str]:
    sound_key = SoundKey(recipe.lists.sounds)
    index: dict[str, list[str]] = defaultdict(list)

    def add(kind: str, keys: Iterable[str], word: str) -> None:
        for key in set(keys):
            if len(index[kind + key]) < _MOST_WORDS[kind]:
                index[kind + key].append(word)

    rank = 0
    for word in targets:
        plain = plain_key(word)
        add(PLAIN, [plain], word)
        if not (words[word].flags & KNOWN and plain.isalpha()) or word.endswith("'s"):
            continue
        rank += 1
        if rank <= recipe.limits.guessed_words:
            add(SOUND, [sound_key(plain)], word)
        if rank <= recipe.limits.mistyped_words and len(plain) > 2:
            add(SKELETON, [skeleton(plain)], word)
            add(DELETION, [plain, *deletions(plain)] if len(plain) > 3 else [plain], word)
        if rank <= _CLIPPED_WORDS and words[word].flags & STANDARD:
            add(PREFIX, (plain[:end] for end in range(3, min(len(plain) - 1, 8))), word)
    # So that `plsss` finds `pls`.
    for word in sorted(recipe.lists.replacements):
        if word not in index[PLAIN + plain_key(word)]:
            index[PLAIN + plain_key(word)].append(word)
    return {key: " ".join(found) for key, found in index.items()}


def _write_bigrams(
    recipe: Recipe, posts: Counts, clean: Counts, doubted: Container[str], folder: Path
) -> None:
    seen = posts.words + clean.words
    total = seen.total()
    together = posts.pairs + clean.pairs
    for (first, second), times in clean.pairs.items():
        if first in doubted:
            together[IN_CLEAN_TEXT + first, second] = times
            seen[IN_CLEAN_TEXT + first] = clean.words[first]
        if second in doubted:
            together[first, IN_CLEAN_TEXT + second] = times
            seen[IN_CLEAN_TEXT + second] = clean.words[second]
    # Those of doubted words come first.
    pairs = [
        (IN_CLEAN_TEXT not in first + second, -times, f"{first} {second}")
        for (first, second), times in together.items()
        if times >= _LEAST_PAIR_COUNT
    ]
    kept = {pair: -times for _, times, pair in sorted(pairs)[: recipe.limits.bigrams]}
    singles = {word: seen[word] for pair in kept for word in pair.split(" ")}
    write_bigrams(folder, singles | kept, total)


def _mined(path: Path) -> dict[str, str]:
    found = defaultdict(list)
    for pair in read_mined(path) if path.exists() else ():
        found[pair.noisy].append(f"{pair.standard}={pair.similarity:.2f}")
    return {noisy: "|".join(standards) for noisy, standards in found.items()}


def _letters(words: Iterable[str]) -> str:
    """The letters that more than the odd loanword has."""
    counts = Counter(letter for word in words for letter in set(word) if letter.isalpha())
    least = max(counts.values(), default=0) / 2000
    return "".join(sorted(letter for letter, times in counts.items() if times >= least))
