"""Find the posts and deletion notices in a record."""

from typing import Any

from stream_norm.posts.decoding import decode
from stream_norm.posts.errors import RecordError
from stream_norm.posts.fields import find, json_type, may_be_rounded, string
from stream_norm.posts.items import Deletion, Item, RawPost
from stream_norm.posts.limits import MAX_POSTS, MAX_TEXT_LENGTH
from stream_norm.posts.options import RecordOptions
from stream_norm.posts.platforms import bluesky, mastodon, reddit, x

_PLATFORMS = (bluesky.read, reddit.read, mastodon.read, x.read)
# Where API responses keep their list of posts: X v1.1 and Mastodon, Reddit, Pushshift, Bluesky.
_LISTS = ("statuses", "data.children", "data", "feed", "posts")
_NOT_PLAIN = x.MARKS | {"spoiler_text"}


def read_record(value: bytes, options: RecordOptions) -> list[Item]:
    """Everything that the record holds, in order. The list is never empty."""
    items = read_parsed(decode(value), options)
    for item in items:
        if type(item) is RawPost:
            if type(item.id) is str and item.carried is None and item.repost_of is None:
                continue
            numbers = [item.id, item.repost_of, item.carried]
        elif isinstance(item, Deletion):
            numbers = [item.id, item.account]
        else:
            continue
        if may_be_rounded(numbers):
            return read_parsed(decode(value, exact=True), options)
    return items


def read_parsed(record: Any, options: RecordOptions) -> list[Item]:
    """The same, for a record that is already parsed."""
    items = _items(record, options.text_field)
    if len(items) > MAX_POSTS:
        raise RecordError("too_large", f"the record holds more than {MAX_POSTS:,} posts")
    for item in items:
        if type(item) is RawPost:
            if len(item.text) > MAX_TEXT_LENGTH:
                raise RecordError(
                    "text_too_long", f"the text is longer than {MAX_TEXT_LENGTH:,} characters"
                )
            if options.id_field or options.lang_field or options.carry:
                _apply(options, item, record)
    return items


def _apply(options: RecordOptions, post: RawPost, record: Any) -> None:
    """Read the fields that the settings name: from the post, or else from the record around it."""

    def field(path: str) -> Any:
        value = find(post.fields, path)
        return find(record, path) if value is None else value

    if options.id_field:
        post.id = field(options.id_field)
    if options.lang_field:
        post.lang = field(options.lang_field)
    if options.carry:
        post.carried = {path: field(path) for path in options.carry}


def _items(record: Any, text_field: str | None = None) -> list[Item]:
    if type(record) is list:
        return [item for part in record for item in _items(part, text_field)] or [None]
    if type(record) is not dict:
        raise RecordError("no_text", f"the record is {json_type(record)}, not an object")
    if text_field is not None:
        if (text := find(record, text_field)) is None:
            raise RecordError("no_text", f"the record has no `{text_field}` field")
        return [_plain(record, string(text, text_field))]
    if "text" in record and _NOT_PLAIN.isdisjoint(record):
        return [_plain(record, string(record["text"], "text"))]
    for read in _PLATFORMS:
        if (items := read(record)) is not None:
            return items
    if "text" in record:
        return [_plain(record, string(record["text"], "text"))]
    for path in _LISTS:
        if type(parts := find(record, path)) is list:
            return _items(parts)
    raise RecordError(
        "no_text",
        "the record has no `text` field and is from no known platform: set --text-field",
    )


def _plain(record: dict[str, Any], text: str) -> RawPost:
    return RawPost(text, record.get("id"), record.get("lang") or record.get("language"), record)
