"""Propose lexicon entries for the unknown words that are rising in events."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import orjson

from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.packs.entries import Entry, checked_entry
from stream_norm.posts.rising import RisingWord, RisingWords
from stream_norm.text.case import fold

# The examples that a proposal is based on.
EXAMPLES = 8
# A reading of this confidence is worth a mention, and one that beats the word itself is proposed.
_POSSIBLE = 0.15
_TAIL = 80  # characters, with room for a link


class Sighting(NamedTuple):
    """What an event says of its post's unknown words."""

    text: str
    lang: str
    unknown: list[str]


@dataclass(frozen=True, slots=True)
class Suggestion:
    entry: Entry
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
        readings = _readings(word, normalizer)
        if readings is None:
            continue
        kept = readings.pop(fold(word.word), 0.0)
        reading, confidence = max(readings.items(), key=lambda item: item[1], default=("", 0.0))
        named = word.word != word.word.lower()
        if confidence >= max(kept, _POSSIBLE) and not named:
            replacement, reason = reading, f"replace: the likeliest reading, at {confidence:.2f}"
        else:
            replacement, reason = None, "keep: a name" if named else "keep: a new word"
            if confidence >= _POSSIBLE:
                reason += f", unless it means {reading} ({confidence:.2f})"
        try:
            yield Suggestion(checked_entry(word.word, replacement, word.lang), reason, word)
        except StreamNormError:
            continue  # no entry can hold it


def _readings(word: RisingWord, normalizer: Normalizer) -> dict[str, float] | None:
    """Each candidate's mean confidence in the examples; None if none has the word as unknown."""
    key = fold(word.word)
    totals: Counter[str] = Counter()
    uses = 0
    for example in word.examples:
        explanation = normalizer.explain(example, word.lang)
        if key not in map(fold, explanation.post.unknown):
            continue
        uses += 1
        for vote in [vote for vote in explanation if fold(vote.text) == key][:1]:
            totals.update({candidate.text: candidate.confidence for candidate in vote.candidates})
    return {text: total / uses for text, total in totals.items()} if uses else None
