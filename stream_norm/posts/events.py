"""Write events. event.schema.json describes them."""

from collections.abc import Callable
from typing import Any

import orjson

from stream_norm.posts.errors import RecordError
from stream_norm.posts.fields import identifier
from stream_norm.posts.items import Deletion, RawPost
from stream_norm.result import Post

SCHEMA_VERSION = 1
Source = dict[str, Any] | None


def post_event(
    raw: RawPost,
    post: Post,
    source: Source,
    tokens: bool,
    hashtag_words: Callable[[str, str], list[str]] | None = None,
) -> bytes:
    """The event for a normalized post."""
    # orjson writes a dict, even one made for it, quicker than a dataclass with slots.
    entities: list[dict[str, Any]] = []
    for found in post.entities:
        entity = {"kind": found.kind, "text": found.text, "start": found.start, "end": found.end}
        if hashtag_words and found.kind == "hashtag":
            entity["words"] = hashtag_words(found.text, post.lang)
        entities.append(entity)
    event: dict[str, Any] = {
        "schema": SCHEMA_VERSION,
        "id": identifier(raw.id),
        "lang": post.lang,
        "text": post.text,
        "normalized": post.normalized,
        "edits": post.edits,
        "entities": entities,
        "unknown": post.unknown,
        "words": post.words,
        "oov": post.oov,
        "pack": post.pack,
    }
    if post.lexicon is not None:
        event["lexicon"] = post.lexicon
    if raw.platform is not None:
        event["platform"] = raw.platform
        if raw.repost_of is not None:
            event["repost_of"] = identifier(raw.repost_of)
    if tokens:
        event["tokens"] = post.tokens
    if raw.carried is not None:
        event["fields"] = _with_long_integers(raw.carried)
    if source is not None:
        event["source"] = source
    return compact_json(event)


def deletion_event(deletion: Deletion, source: Source) -> bytes:
    """The event for a deletion notice."""
    if deletion.id is None and deletion.account is None:
        raise RecordError("invalid_field", "the deletion notice names no post or account")
    event = {
        "schema": SCHEMA_VERSION,
        "id": identifier(deletion.id),
        "deleted": True,
        "platform": deletion.platform,
    }
    optional = {
        "account": identifier(deletion.account),
        "withheld_in": deletion.withheld_in,
        "source": source,
    }
    return compact_json(event | {key: item for key, item in optional.items() if item is not None})


def compact_json(value: Any) -> bytes:
    """orjson's own result holds on to 4 KiB however short it is. A slice of it does not."""
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)[:-1]


def _with_long_integers(value: Any) -> Any:
    """orjson writes an integer past 64 bits only as a ready-made fragment."""
    if type(value) is dict:
        return {key: _with_long_integers(item) for key, item in value.items()}
    if type(value) is list:
        return [_with_long_integers(item) for item in value]
    return orjson.Fragment(str(value)) if type(value) is int and abs(value) >= 2**63 else value
