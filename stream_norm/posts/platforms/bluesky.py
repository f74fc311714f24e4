"""Bluesky: Jetstream events, and the post views of its API."""

from typing import Any

from stream_norm.posts.fields import find, string
from stream_norm.posts.items import Deletion, Item, RawPost

_POSTS = "app.bsky.feed.post"


def read(record: dict[str, Any]) -> list[Item] | None:
    """Read an event or a post view. A post's id is its `at://` URI."""
    if "did" in record and "kind" in record:
        return [_event(record)]
    view = record.get("post", record)
    if find(view, "record.$type") == _POSTS:
        return [_post(find(view, "record"), view.get("uri"), record)]
    return None


def _event(event: dict[str, Any]) -> Item:
    did = string(event["did"], "did")
    if event["kind"] == "account" and find(event, "account.active") is False:
        # These two describe the account's host, not its posts.
        if find(event, "account.status") in ("desynchronized", "throttled"):
            return None
        return Deletion("bluesky", account=did)
    if find(event, "commit.collection") != _POSTS:
        return None
    uri = f"at://{did}/{_POSTS}/{string(find(event, 'commit.rkey'), 'commit.rkey')}"
    if find(event, "commit.operation") == "delete":
        return Deletion("bluesky", id=uri)
    return _post(find(event, "commit.record"), uri, event)


def _post(post: Any, uri: Any, fields: dict[str, Any]) -> RawPost:
    text = string(find(post, "text"), "record.text")
    return RawPost(text, uri, post.get("langs"), fields, "bluesky")
