"""The posts being mined. They are read once and kept on disk, as written and as tokens."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from stream_norm.errors import StreamNormError
from stream_norm.text.case import Script
from stream_norm.training.corpus import keyed_tokens

Report = Callable[[str], None]

LEAST_COUNT = 3  # a rarer word could identify a post, and its vector is noise
_REPORT_EVERY = 100_000
_SAMPLE = 30  # posts kept for a word


@dataclass
class Corpus:
    texts: Path  # a post a line
    tokens: Path  # the same lines, as folded tokens between spaces
    posts: int = 0
    counts: Counter[str] = field(default_factory=Counter)

    def lines(self) -> Iterator[str]:
        with self.texts.open(encoding="utf-8") as file:
            yield from (line.rstrip("\n") for line in file)

    def samples(self, words: Collection[str]) -> dict[str, list[str]]:
        """The first few posts that hold each of these words."""
        samples: dict[str, list[str]] = {word: [] for word in words}
        wanted = set(words)
        with self.tokens.open(encoding="utf-8") as file:
            for text, tokens in zip(self.lines(), file, strict=True):
                for word in wanted.intersection(tokens.split()):
                    samples[word].append(text)
                    if len(samples[word]) == _SAMPLE:
                        wanted.remove(word)
        return samples


def write_corpus(posts: Iterable[str], script: Script, folder: Path, report: Report) -> Corpus:
    """Copies of a post count once, or a much shared post would pass for a word's usual context."""
    corpus = Corpus(folder / "posts.txt", folder / "tokens.txt")
    seen = set()
    with (
        corpus.texts.open("w", encoding="utf-8", errors="replace") as texts,
        corpus.tokens.open("w", encoding="utf-8", errors="replace") as tokens,
    ):
        for post in posts:
            if hash(post) in seen or not post.strip():
                continue
            seen.add(hash(post))
            keys = [key for key, _ in keyed_tokens(post, script)]
            texts.write(" ".join(post.split()) + "\n")
            tokens.write(" ".join(keys) + "\n")
            corpus.counts.update(keys)
            corpus.posts += 1
            if corpus.posts % _REPORT_EVERY == 0:
                report(f"read {corpus.posts:,} posts")
    if not corpus.posts:
        raise StreamNormError("there are no posts to learn from")
    return corpus
