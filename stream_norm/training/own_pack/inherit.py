"""Read back from a built pack what it was built from, since its sources do not ship."""

from collections.abc import Callable, Iterator
from typing import Any

from stream_norm.board.analyzer import Word
from stream_norm.board.mined import Mined
from stream_norm.packs.bigrams import IN_CLEAN_TEXT
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import NAME, STANDARD, ZIPF_STEPS, WordStats
from stream_norm.text.case import Shape
from stream_norm.training.corpus import Counts
from stream_norm.training.mined_pairs import MinedPair

_UNLISTED = "<rest>"  # stands for the words too rare for the pack, so that totals stay right
_INNER_SHARE = 0.75  # of a word's uses, roughly, those that tell about its capitals
_NEVER_INNER = 255


def dictionary_of(pack: Pack) -> Iterator[str]:
    """The forms of its dictionaries, names with a capital."""
    vocabulary = pack.vocabulary
    yield from vocabulary.forms
    for word in vocabulary.words:
        flags = vocabulary.flags(word)
        if flags & STANDARD:
            yield word
        if flags & NAME:
            titled = pack.script.raised(word, Shape.TITLE)
            yield pack.script.raised(word, Shape.UPPER) if titled == word else titled


def mined_pairs_of(pack: Pack) -> Iterator[MinedPair]:
    propose = Mined(pack).propose
    for word in pack.vocabulary.words:
        for standard, cosine in propose(Word(word, WordStats(posts=1), word, [])):
            yield MinedPair(word, standard, cosine)


def counts_of(pack: Pack) -> tuple[Counts, Counts]:
    """Its counts in posts and in clean text, to within the few percent that it rounds them by."""
    stats = {word: pack.vocabulary.stats(word) for word in pack.vocabulary.words}
    posts, post_total = _word_counts(stats, lambda row: row.posts)
    clean, clean_total = _word_counts(stats, lambda row: row.clean)
    for word, row in stats.items():
        _add_capitals(word, row, posts, clean)
    for key in pack.bigrams:
        times = round(pack.bigrams.count(key))
        first, space, second = key.partition(" ")
        if IN_CLEAN_TEXT in key:
            if space:
                pair = first.removeprefix(IN_CLEAN_TEXT), second.removeprefix(IN_CLEAN_TEXT)
                clean.pairs[pair] = times
        elif first and space:
            posts.pairs[first, second] = times
        elif first and key not in stats:  # punctuation, or a stand-in
            posts.words[key] = times * post_total // ((post_total + clean_total) or 1)
            clean.words[key] = times - posts.words[key]
    posts.pairs -= clean.pairs
    for counts, total in ((posts, post_total), (clean, clean_total)):
        counts.words[_UNLISTED] = max(total - counts.words.total(), 0)
    return posts, clean


def _word_counts(
    stats: dict[str, WordStats], level_of: Callable[[WordStats], int]
) -> tuple[Counts, int]:
    """The lowest level is that of a word seen once, which gives the size of the corpus."""
    levels = {word: level for word, row in stats.items() if (level := level_of(row))}
    counts = Counts()
    if not levels:
        return counts, 0
    once = min(levels.values())
    counts.words.update({w: round(10 ** ((z - once) / ZIPF_STEPS)) for w, z in levels.items()})
    return counts, round(10 ** (9 - once / ZIPF_STEPS))


def _add_capitals(word: str, row: WordStats, posts: Counts, clean: Counts) -> None:
    # Fractions of a use keep the percentages of rare words as they are.
    in_posts: Any = posts.words[word] * _INNER_SHARE
    in_clean: Any = 0 if row.clean_capitals == _NEVER_INNER else clean.words[word] * _INNER_SHARE
    if in_posts or in_clean:
        posts.inner[word], clean.inner[word] = in_posts, in_clean
        clean.capitalised[word] = in_clean * row.clean_capitals / 100
        posts.upper[word] = (in_posts + in_clean + 0.5) * row.upper / 100
        in_all = (in_posts + in_clean + 0.5) * row.capitals / 100
        posts.capitalised[word] = in_all - clean.capitalised[word]
