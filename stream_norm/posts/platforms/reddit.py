"""Reddit: comments and submissions from its API or from Pushshift."""

from typing import Any

from stream_norm.posts.fields import string
from stream_norm.posts.items import Deletion, Item, RawPost

_OTHER_KINDS = ("t2", "t4", "t5", "t6", "more")
_MARKS = frozenset({"subreddit", "subreddit_id", "link_id", "permalink", "created_utc"})
_GONE = ("[deleted]", "[removed]", "[deleted by user]", "[ Removed by Reddit ]")


def read(record: dict[str, Any]) -> list[Item] | None:
    """Read a comment or a submission, bare or in its `kind` and `data` wrapper."""
    kind, data = record.get("kind"), record.get("data")
    if type(data) is dict and kind in _OTHER_KINDS:
        return [None]
    if type(data) is dict and kind in ("t1", "t3"):
        return [_post(data)]
    if "selftext" in record or (
        ("body" in record or "title" in record) and not _MARKS.isdisjoint(record)
    ):
        return [_post(record)]
    return None


def _post(thing: dict[str, Any]) -> Item:
    if "body" in thing:
        parts = [string(thing["body"], "body")]
    else:
        parts = [
            string(thing.get("title"), "title"),
            string(thing.get("selftext") or "", "selftext"),
        ]
    if parts[0] in _GONE:
        return Deletion("reddit", id=thing.get("id"))
    text = "\n\n".join(part for part in parts if part and part not in _GONE)
    return RawPost(text, thing.get("id"), None, thing, "reddit")
