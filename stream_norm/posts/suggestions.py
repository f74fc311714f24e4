"""Propose lexicon entries for the unknown words that are rising in events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

import orjson

from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.packs.entries import Entry, checked_entry
from stream_norm.posts.rising import RisingWord, RisingWords
from stream_norm.text.case import fold

# The examples that a proposal is based on.
EXAMPLES = 8
# The least confidence of a reading that is taken seriously.
_POSSIBLE = 0.15
_TAIL = 80  # characters, with room for a link

# `check` is an entry to keep the word, which should not be used unless a person agrees.
Action = Literal["keep", "replace", "check"]


class Sighting(NamedTuple):
    """What an event says of its post's unknown words."""

    text: str
    lang: str
    unknown: list[str]


@dataclass(frozen=True, slots=True)
class Suggestion:
    entry: Entry
    action: Action
    reason: str
    word: RisingWord


def sighting(event: bytes) -> Sighting | None:
    """None for anything but a post's event."""
    try:
        fields = orjson.loads(event)
        text, lang, unknown = fields["text"], fields["lang"], fields["unknown"]
    except (ValueError, LookupError, TypeError):
        return None
    if type(unknown) is not list or any(type(item) is not str for item in (text, lang, *unknown)):
        return None
    # A platform that shortens a post leaves half a word before its ellipsis.
    unknown = [word for word in unknown if f"{word}…" not in text[-_TAIL:]]
    return Sighting(text if unknown else "", lang, unknown)


def count_rising(sightings: Iterable[Sighting], window: int) -> RisingWords:
    rising = RisingWords(window, capacity=max(2_000, window // 5), examples=EXAMPLES)
    for text, lang, unknown in sightings:
        rising.add(text, lang, unknown)
    return rising


def suggest(words: Iterable[RisingWord], normalizer: Normalizer) -> Iterator[Suggestion]:
    """A proposal for each word, but for those that the normalizer has learned since."""
    for word in words:
        if readings := _readings(word, normalizer):
            action, replacement, reason = _propose(word, readings, normalizer)
            with suppress(StreamNormError):  # no entry can hold the word
                entry = checked_entry(word.word, replacement, word.lang)
                yield Suggestion(entry, action, reason, word)


def _propose(
    word: RisingWord, readings: dict[str, float], normalizer: Normalizer
) -> tuple[Action, str | None, str]:
    key = fold(word.word)
    named = word.word != word.word.lower()
    best = max(readings, key=readings.__getitem__)
    if best != key and readings[best] >= _POSSIBLE and not named:
        return "replace", best, f"the likeliest reading, at {readings[best]:.2f}"
    # Keeping a word stops its correction in every post and in any case, not just in these.
    alone = [c for vote in normalizer.explain(key, word.lang) for c in vote.candidates]
    others = [*readings.items(), *((c.text, max(c.score, c.confidence)) for c in alone)]
    chance, reading = max(((p, text) for text, p in others if text != key), default=(0.0, ""))
    if chance >= _POSSIBLE:
        return "check", None, f"it may mean {reading} ({chance:.2f})"
    return "keep", None, "a name" if named else "a new word"


def _readings(word: RisingWord, normalizer: Normalizer) -> dict[str, float]:
    """Each candidate's mean confidence in the examples that still have the word as unknown."""
    key = fold(word.word)
    totals: dict[str, float] = defaultdict(float)
    uses = 0
    for example in word.examples:
        explanation = normalizer.explain(example, word.lang)
        if key in map(fold, explanation.post.unknown):
            uses += 1
            votes = (vote.candidates for vote in explanation if fold(vote.text) == key)
            for candidate in next(votes, []):
                totals[candidate.text] += candidate.confidence
    return {key: 0.0} | {text: total / uses for text, total in totals.items()} if uses else {}
