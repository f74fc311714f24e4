"""How a word is written in the posts that hold it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from stream_norm.text.case import Script
from stream_norm.text.tokenizer import tokenize
from stream_norm.training.corpus import count

_CUT = re.compile(r" ?…|\.\.\. ?https?:")
_AROUND = 50  # characters on each side of the word, in an example


class Usage(NamedTuple):
    capitals: float  # the share of its uses inside a sentence
    cut: float  # the share that end where a platform cut the post short: `the worl…`
    written: str  # its commonest spelling
    example: str


def usage_of(word: str, posts: Sequence[str], script: Script) -> Usage:
    counts = count(posts, script)
    capitals = counts.capitalised[word] / (counts.inner[word] + 0.5)
    uses = [
        (post, start, end)
        for post in posts
        for _, start, end in tokenize(post)
        if script.fold(post[start:end]) == word
    ]
    if not uses:  # it appears only once the posts' encoding is repaired
        return Usage(capitals, 0.0, word, "")
    written = Counter(post[start:end] for post, start, end in uses).most_common(1)[0][0]
    cut = sum(bool(_CUT.match(post, end)) for post, _, end in uses) / len(uses)
    return Usage(capitals, cut, written, _example(*uses[0]))


def _example(post: str, start: int, end: int) -> str:
    start, end = max(start - _AROUND, 0), end + _AROUND
    text = "".join(filter(str.isprintable, post[start:end]))
    return "…" * (start > 0) + text + "…" * (end < len(post))
