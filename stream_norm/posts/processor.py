"""Turn a record's bytes into events."""

from dataclasses import dataclass
from typing import Literal

from stream_norm.normalizer import Normalizer
from stream_norm.posts.events import Source, deletion_event, post_event
from stream_norm.posts.fields import language
from stream_norm.posts.items import Deletion, RawPost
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
        if value is None:
            return [Outcome("tombstone")]
        outcomes: list[Outcome] = []
        items = read_record(value, self._options)
        for item in items:
            if source is not None and len(items) > 1:
                source = {**source, "item": len(outcomes)}
            if type(item) is RawPost:
                post = self.normalizer.normalize(item.text, self._lang, hint=language(item.lang))
                split = self.normalizer.hashtag_words if self._options.hashtag_words else None
                event = post_event(item, post, source, self._options.tokens, split)
                outcomes.append(Outcome("post", event, post, item))
            elif isinstance(item, Deletion):
                outcomes.append(Outcome("deletion", deletion_event(item, source)))
            else:
                outcomes.append(Outcome("skipped"))
        return outcomes
