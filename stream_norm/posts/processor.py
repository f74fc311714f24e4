"""Turn a record's bytes into events."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from stream_norm.normalizer import Normalizer
from stream_norm.posts.events import Source, deletion_event, post_event
from stream_norm.posts.fields import language
from stream_norm.posts.items import Deletion, Item, RawPost
from stream_norm.posts.options import RecordOptions
from stream_norm.posts.reader import read_record
from stream_norm.result import Post

__all__ = ["Outcome", "Processor", "RecordOptions"]


@dataclass(slots=True)
class Outcome:
    """What came of one item in a record. `value` is the event, if there is one."""

    kind: Literal["post", "deletion", "tombstone", "skipped"]
    value: bytes | None = None
    post: Post | None = None
    raw: RawPost | None = None


# A post's outcome, with the index of its record.
_Unfinished = tuple[int, Outcome, RawPost, Source]
_Record = TypeVar("_Record")


class Processor:
    """Reads records, normalizes their posts and writes the events.

    `lang` is the language of every post, whatever its record says. `normalizer` may be replaced
    between calls.
    """

    def __init__(
        self, normalizer: Normalizer, options: RecordOptions, lang: str | None = None
    ) -> None:
        self.normalizer = normalizer
        self._options = options
        self._lang = lang

    def process(self, value: bytes | None, source: Source = None) -> list[Outcome]:
        """One outcome for each item in the record, or a RecordError for the record as a whole."""
        [result] = self.process_many([value], [source])
        if isinstance(result, Exception):
            raise result
        return result

    def process_many(
        self,
        values: Sequence[_Record | None],
        sources: Sequence[Source],
        read: Callable[[_Record, RecordOptions], list[Item]] = read_record,  # type: ignore[assignment]
    ) -> list[list[Outcome] | Exception]:
        """For each record, its outcomes or what it raised. `read` finds a record's items.

        All are read, then all normalized, then all written: each step's code then stays in the
        CPU's caches, which halves the cost of reading and writing.
        """
        options, normalize = self._options, self.normalizer.normalize
        split = self.normalizer.hashtag_words if options.hashtag_words else None
        results: list[list[Outcome] | Exception] = []
        posts: list[_Unfinished] = []
        for index, (value, source) in enumerate(zip(values, sources, strict=True)):
            try:
                if value is None:
                    results.append([Outcome("tombstone")])
                else:
                    results.append(_outcomes(read(value, options), source, index, posts))
            except Exception as error:
                results.append(error)
        for index, outcome, raw, _ in posts:
            try:
                outcome.post = normalize(raw.text, self._lang, hint=language(raw.lang))
            except Exception as error:
                results[index] = error
        for index, outcome, raw, source in posts:
            try:
                if outcome.post is not None:
                    outcome.value = post_event(raw, outcome.post, source, options.tokens, split)
            except Exception as error:
                results[index] = error
        return results


def _outcomes(
    items: list[Item], source: Source, index: int, posts: list[_Unfinished]
) -> list[Outcome]:
    """A record's outcomes. Those of posts are still empty, and are added to `posts`."""
    outcomes: list[Outcome] = []
    for item in items:
        if source is not None and len(items) > 1:
            source = {**source, "item": len(outcomes)}
        if type(item) is RawPost:
            outcome = Outcome("post", None, None, item)
            posts.append((index, outcome, item, source))
        elif isinstance(item, Deletion):
            outcome = Outcome("deletion", deletion_event(item, source))
        else:
            outcome = Outcome("skipped")
        outcomes.append(outcome)
    return outcomes
