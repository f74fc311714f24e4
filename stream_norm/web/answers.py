"""A request's body in, its answer out. Records and events are those of the worker."""

import json
from threading import Lock
from typing import Any

import orjson

from stream_norm.normalizer import Normalizer
from stream_norm.posts.decoding import decode
from stream_norm.posts.errors import RecordError
from stream_norm.posts.fields import language
from stream_norm.posts.items import RawPost
from stream_norm.posts.limits import MAX_POSTS
from stream_norm.posts.options import RecordOptions
from stream_norm.posts.processor import Outcome, Processor
from stream_norm.posts.reader import read_record

# An explanation ranks every word afresh, and is some hundred times the size of its text.
MAX_EXPLAINED_LENGTH = 5_000


class Answers:
    """Any thread may call these. They take turns a post at a time, so a batch holds no one up.

    `lang` is the language of every post, whatever its record says.
    """

    def __init__(self, normalizer: Normalizer, options: RecordOptions) -> None:
        self._normalizer = normalizer
        self._options = options
        self._lock = Lock()

    def one(self, body: bytes, lang: str | None) -> bytes:
        """The record's event."""
        event = self._outcome(body, lang).value
        if event is None:
            raise _no_post()
        return event

    def batch(self, body: bytes, lang: str | None) -> bytes:
        """An event for each record, in order; null for a platform's record that is no post."""
        events = []
        for index, record in enumerate(self._records(decode(body, exact=True))):
            try:
                events.append(self._outcome(json.dumps(record).encode(), lang).value or b"null")
            except RecordError as error:
                raise RecordError(error.reason, f"posts[{index}]: {error}") from None
        return b'{"events":[' + b",".join(events) + b"]}"

    def explanation(self, body: bytes, lang: str | None) -> bytes:
        """The record's event, and the vote on each doubtful word."""
        for item in read_record(body, self._options):
            if isinstance(item, RawPost) and len(item.text) > MAX_EXPLAINED_LENGTH:
                raise RecordError(
                    "text_too_long",
                    f"a text to explain may have {MAX_EXPLAINED_LENGTH:,} characters, "
                    f"and this has {len(item.text):,}",
                )
        outcome = self._outcome(body, lang)
        if not (outcome.post and outcome.raw and outcome.value):
            raise _no_post()
        # A language that was only detected is treated with more caution than one that was given.
        given = outcome.post.lang if lang or language(outcome.raw.lang) else None
        with self._lock:
            votes = self._normalizer.explain(outcome.post.text, given).votes
        return orjson.dumps({"event": orjson.Fragment(outcome.value), "votes": votes})

    def _outcome(self, record: bytes, lang: str | None) -> Outcome:
        # Reading is cheap, so count the posts before any is normalized.
        if (count := len(read_record(record, self._options))) > 1:
            raise RecordError(
                "invalid_field",
                f"the record holds {count:,} posts: send them as a list to /v1/normalize/batch",
            )
        with self._lock:
            return Processor(self._normalizer, self._options, lang).process(record)[0]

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


def _with_language(record: Any, lang: Any, options: RecordOptions) -> Any:
    """The record, with the batch's language if it names none of its own."""
    field = options.lang_field or "lang"
    if isinstance(record, dict) and not (record.get(field) or record.get("language")):
        return {**record, field: lang}
    return record


def _no_post() -> RecordError:
    return RecordError("no_text", "the record holds no post")
