"""Find the unknown words that recent posts use more than earlier ones did."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from math import ceil, log

from stream_norm.text.case import fold

LONGEST_WORD = 40
EXAMPLE_LENGTH = 160
# The window moves a slice at a time, and earlier posts reach back nine windows.
_RECENT_SLICES = 4
_EARLIER_SLICES = 36
_SPELLINGS = 4  # kept for a word in a slice
_LEAST_GROWTH = 1.5
_UNSEEN = 0.5  # added to each earlier count, so that a new word's growth is finite

_Key = tuple[str, str]  # language, folded word


@dataclass(frozen=True, slots=True)
class RisingWord:
    word: str  # as it is most often written
    lang: str
    recent: int  # posts that use it
    earlier: int
    growth: float | None  # its recent rate over its earlier one; None until there are earlier posts
    examples: list[str]


@dataclass(slots=True)
class _Slice:
    posts: int = 0
    counts: Counter[_Key] = field(default_factory=Counter)
    uses: dict[_Key, list[tuple[str, str]]] = field(default_factory=dict)  # spelling, example


class RisingWords:
    """Counts unknown words in the last `window` posts, and in nine times as many before those.

    Memory is bounded: when a quarter of a window holds more than twice `capacity` words, all but
    the commonest `capacity` are forgotten. Not thread-safe.
    """

    def __init__(self, window: int = 10_000, capacity: int = 2_000, examples: int = 3) -> None:
        self._slice_posts = max(ceil(window / _RECENT_SLICES), 1)
        self._capacity = capacity
        self._examples = examples
        self._recent = deque([_Slice()])
        self._earlier: deque[Counter[_Key]] = deque(maxlen=_EARLIER_SLICES)
        self._texts: set[int] = set()

    @property
    def recent_posts(self) -> int:
        return sum(part.posts for part in self._recent)

    @property
    def earlier_posts(self) -> int:
        return len(self._earlier) * self._slice_posts

    def add(self, text: str, lang: str, unknown: Sequence[str]) -> None:
        """Count a post, oldest first. Copies of a text count once a slice: reposts are no trend."""
        if self._recent[-1].posts == self._slice_posts:
            self._advance()
        part = self._recent[-1]
        part.posts += 1
        if not unknown or hash(text) in self._texts:
            return
        self._texts.add(hash(text))
        spellings = {fold(word): word for word in unknown if len(word) <= LONGEST_WORD}
        for folded, word in list(spellings.items())[: self._capacity]:
            key = lang, folded
            part.counts[key] += 1
            uses = part.uses.setdefault(key, [])
            if len(uses) < max(_SPELLINGS, self._examples):
                uses.append((word, _excerpt(text, word)))
        if len(part.counts) > 2 * self._capacity:
            part.counts = Counter(dict(part.counts.most_common(self._capacity)))
            part.uses = {key: part.uses[key] for key in part.counts}

    def top(self, limit: int = 20, least: int = 2) -> list[RisingWord]:
        """Words in at least `least` recent posts, the least likely to be chance first.

        Until there are earlier posts, these are the commonest unknown words.
        """
        recent: Counter[_Key] = Counter()
        for part in self._recent:
            recent.update(part.counts)
        scale = self.recent_posts / self.earlier_posts if self._earlier else None
        ranked: list[tuple[float, _Key, int, float | None]] = []
        for key, count in recent.items():
            if count < least:
                continue
            if scale is None:
                ranked.append((-count, key, 0, None))
                continue
            earlier = sum(counts.get(key, 0) for counts in self._earlier)
            expected = (earlier + _UNSEEN) * scale
            if count >= _LEAST_GROWTH * expected:
                # The log-likelihood ratio of two Poisson rates.
                surprise = count * log(count / expected) - count + expected
                ranked.append((-surprise, key, earlier, count / expected))
        return [
            self._describe(key, recent[key], earlier, growth)
            for _, key, earlier, growth in nsmallest(limit, ranked)
        ]

    def _advance(self) -> None:
        if len(self._recent) == _RECENT_SLICES:
            self._earlier.append(self._recent.popleft().counts)
        self._recent.append(_Slice())
        self._texts.clear()

    def _describe(self, key: _Key, recent: int, earlier: int, growth: float | None) -> RisingWord:
        uses = [use for part in reversed(self._recent) for use in part.uses.get(key, ())]
        word = Counter(spelling for spelling, _ in uses).most_common(1)[0][0]
        examples = list(dict.fromkeys(example for _, example in uses))[: self._examples]
        return RisingWord(word, key[0], recent, earlier, growth, examples)


def _excerpt(text: str, word: str) -> str:
    """The text around the word, on one line."""
    start = max(min(text.find(word) - EXAMPLE_LENGTH // 2, len(text) - EXAMPLE_LENGTH), 0)
    end = start + EXAMPLE_LENGTH
    return "…" * (start > 0) + " ".join(text[start:end].split()) + "…" * (end < len(text))
