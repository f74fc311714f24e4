"""A request's body in, its answer out. Records and events are those of the worker."""

from collections.abc import Callable
from threading import RLock
from typing import Any

import orjson

from stream_norm.normalizer import Normalizer
from stream_norm.posts.decoding import decode
from stream_norm.posts.errors import RecordError
from stream_norm.posts.fields import language
from stream_norm.posts.items import Item, RawPost
from stream_norm.posts.limits import MAX_POSTS
from stream_norm.posts.options import RecordOptions
from stream_norm.posts.parts import by_size
from stream_norm.posts.processor import Outcome, Processor
from stream_norm.posts.reader import read_parsed, read_record

# An explanation ranks every word afresh, and is some hundred times the size of its text.
MAX_EXPLAINED_LENGTH = 5_000
# The characters that a batch normalizes in one turn: some tens of posts.
_TURN_LENGTH = 4_000
# Each post counts for this many more, so that a turn of empty ones ends too.
_POST_LENGTH = 20
Work = Callable[[bytes, str | None], bytes]


class Answers:
    """Any thread may call these. They take short turns, so a batch holds no one up.

    `lang` is the language of every post, whatever its record says.
    """

    def __init__(self, normalizer: Normalizer, options: RecordOptions) -> None:
        self._normalizer = normalizer
        self._options = options
        self._lock = RLock()

    def if_idle(self, work: Work, body: bytes, lang: str | None) -> bytes | None:
        """The answer of one of the methods below, or None if it would have to wait its turn."""
        if not self._lock.acquire(blocking=False):
            return None
        try:
            return work(body, lang)
        finally:
            self._lock.release()

    def one(self, body: bytes, lang: str | None) -> bytes:
        """The record's event."""
        event = self._outcome(read_record(body, self._options), lang).value
        if event is None:
            raise _no_post()
        return event

    def batch(self, body: bytes, lang: str | None) -> bytes:
        """An event for each record, in order; null for a platform's record that is no post."""
        items = []
        for index, record in enumerate(self._records(decode(body, exact=True))):
            try:
                items.append(_only(read_parsed(record, self._options)))
            except RecordError as error:
                raise _at(index, error) from None
        events: list[bytes] = []
        for part, _ in by_size(items, _TURN_LENGTH, _length):
            for result in self._process(part, lang):
                if isinstance(result, Exception):
                    raise _at(len(events), result)
                events.append(result[0].value or b"null")
        return b'{"events":[' + b",".join(events) + b"]}"

    def explanation(self, body: bytes, lang: str | None) -> bytes:
        """The record's event, and the vote on each doubtful word."""
        items = read_record(body, self._options)
        for item in items:
            if isinstance(item, RawPost) and len(item.text) > MAX_EXPLAINED_LENGTH:
                raise RecordError(
                    "text_too_long",
                    f"a text to explain may have {MAX_EXPLAINED_LENGTH:,} characters, "
                    f"and this has {len(item.text):,}",
                )
        outcome = self._outcome(items, lang)
        if not (outcome.post and outcome.raw and outcome.value):
            raise _no_post()
        # A language that was only detected is treated with more caution than one that was given.
        given = outcome.post.lang if lang or language(outcome.raw.lang) else None
        with self._lock:
            votes = self._normalizer.explain(outcome.post.text, given).votes
        return orjson.dumps({"event": orjson.Fragment(outcome.value), "votes": votes})

    def _outcome(self, items: list[Item], lang: str | None) -> Outcome:
        [result] = self._process([_only(items)], lang)
        if isinstance(result, Exception):
            raise result
        return result[0]

    def _process(
        self, records: list[list[Item]], lang: str | None
    ) -> list[list[Outcome] | Exception]:
        processor = Processor(self._normalizer, self._options, lang)
        with self._lock:
            return processor.process_many(records, [None] * len(records), lambda items, _: items)

    def _records(self, batch: Any) -> list[Any]:
        if not isinstance(batch, dict):
            batch = {"posts": batch}
        posts = batch.get("posts")
        if not isinstance(posts, list):
            raise RecordError("no_text", 'a batch is a list of posts, or {"posts": [...]}')
        if len(posts) > MAX_POSTS:
            raise RecordError("too_large", f"the batch holds more than {MAX_POSTS:,} posts")
        text_field = self._options.text_field or "text"
        records = [{text_field: post} if isinstance(post, str) else post for post in posts]
        if lang := batch.get("lang"):
            return [_with_language(record, lang, self._options) for record in records]
        return records


def _only(items: list[Item]) -> list[Item]:
    """A record's items, if there is just one."""
    if len(items) > 1:
        raise RecordError(
            "invalid_field",
            f"the record holds {len(items):,} posts: send them as a list to /v1/normalize/batch",
        )
    return items


def _length(items: list[Item]) -> int:
    return _POST_LENGTH + (len(items[0].text) if isinstance(items[0], RawPost) else 0)


def _at(index: int, error: Exception) -> Exception:
    """A record's error, with its place in the batch."""
    if isinstance(error, RecordError):
        return RecordError(error.reason, f"posts[{index}]: {error}")
    return error


def _with_language(record: Any, lang: Any, options: RecordOptions) -> Any:
    """The record, with the batch's language if it names none of its own."""
    field = options.lang_field or "lang"
    if isinstance(record, dict) and not (record.get(field) or record.get("language")):
        return {**record, field: lang}
    return record


def _no_post() -> RecordError:
    return RecordError("no_text", "the record holds no post")
