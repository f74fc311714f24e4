"""What the page shows of a running worker: its latest posts, its rates and its rising words."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import log
from threading import Lock
from typing import Any

from stream_norm.posts.rising import RisingWords
from stream_norm.result import Post

SECONDS = 60
LATEST_POSTS = 20
SHOWN_LENGTH = 500
RISING_WORDS = 8
# Latencies are counted in steps of 2%, from a tenth of a millisecond to a day.
_STEP, _QUICKEST, _SLOWEST = 1.02, 1e-4, 86_400


@dataclass(slots=True)
class _Second:
    posts: int = 0
    words: int = 0
    oov: int = 0
    latencies: Counter[int] = field(default_factory=Counter)

    def latency(self, share: float) -> float | None:
        """The time within which this share of the posts was done."""
        steps = sorted(self.latencies)
        wanted = share * self.latencies.total()
        reached = accumulate(self.latencies[step] for step in steps)
        return next((_STEP**s for s, n in zip(steps, reached, strict=True) if n >= wanted), None)


class LiveFeed:
    """One thread may add batches while others read. Memory is bounded."""

    def __init__(self, window: int = 2_000, clock: Callable[[], float] = time.monotonic) -> None:
        """`window` is the number of posts that count as recent, for the rising words."""
        self._lock = Lock()
        self._clock = clock
        self._began = clock()
        self._seconds: dict[int, _Second] = {}
        self._latest: deque[Post] = deque(maxlen=LATEST_POSTS)
        self._rising = RisingWords(window)
        self._total = 0

    def add(self, posts: Sequence[Post], latencies: Iterable[float] = ()) -> None:
        """Record a delivered batch. Latencies are in seconds, one for each post or record."""
        steps = [round(log(min(max(value, _QUICKEST), _SLOWEST), _STEP)) for value in latencies]
        with self._lock:
            now = self._now()
            if now not in self._seconds:
                self._seconds = {at: s for at, s in self._seconds.items() if at >= now - SECONDS}
                self._seconds[now] = _Second()
            second = self._seconds[now]
            second.posts += len(posts)
            second.latencies.update(steps)
            for post in posts:
                second.words += post.words
                second.oov += post.oov
                self._rising.add(post.text, post.lang, post.unknown)
            self._latest.extend(posts[-LATEST_POSTS:])
            self._total += len(posts)

    def snapshot(self) -> dict[str, Any]:
        """`posts` has the newest first, and `seconds` the whole seconds, oldest first."""
        with self._lock:
            now = self._now()
            past = range(max(now - SECONDS, 0), now)
            return {
                "total": self._total,
                "span": SECONDS,
                "seconds": [_point(self._seconds.get(at) or _Second()) for at in past],
                "posts": [_shown(post) for post in reversed(self._latest)],
                "rising": self._rising.top(RISING_WORDS),
            }

    def _now(self) -> int:
        return int(self._clock() - self._began)


def _point(second: _Second) -> dict[str, float | None]:
    return {
        "posts": second.posts,
        "words": second.words,
        "oov": second.oov,
        "p50": second.latency(0.5),
        "p99": second.latency(0.99),
    }


def _shown(post: Post) -> dict[str, Any]:
    return {
        "lang": post.lang,
        "text": post.text[:SHOWN_LENGTH] + "…" * (len(post.text) > SHOWN_LENGTH),
        "edits": [edit for edit in post.edits if edit.end <= SHOWN_LENGTH],
    }
