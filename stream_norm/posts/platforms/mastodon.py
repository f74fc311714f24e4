"""Mastodon: statuses, bare or in the envelope of the streaming API."""

import html
import re
from typing import Any

from stream_norm.posts.decoding import decode
from stream_norm.posts.errors import RecordError
from stream_norm.posts.fields import string
from stream_norm.posts.items import Deletion, Item, RawPost

_MARKS = frozenset({"spoiler_text", "reblog", "account", "visibility", "media_attachments"})
# Servers sanitize a status down to a few plain tags. No match looks past the next `<`, so the
# time is linear, which html.parser's is not on unclosed tags.
_TAG = re.compile(r"""</?([a-zA-Z][a-zA-Z0-9]*+)(?:[^<>"]|"[^"<]*+")*+>""")
_PARAGRAPHS = {"p", "div", "blockquote", "pre", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"}


def read(record: dict[str, Any]) -> list[Item] | None:
    """Read a status or a streaming event."""
    if "content" in record and not _MARKS.isdisjoint(record):
        return [_post(record)]
    if "event" not in record or not ("stream" in record or type(record.get("payload")) is str):
        return None
    payload = record.get("payload")
    if record["event"] == "delete":
        return [Deletion("mastodon", id=payload)]
    if record["event"] not in ("update", "status.update"):
        return [None] if "stream" in record else None
    status = decode(payload.encode()) if type(payload) is str else payload
    return [_post(status)] if type(status) is dict else None


def _post(status: dict[str, Any]) -> RawPost:
    reblog = status.get("reblog")
    shown = reblog if type(reblog) is dict else status
    warning = string(shown.get("spoiler_text") or "", "spoiler_text")
    content = html_to_text(string(shown.get("content"), "content"))
    text = "\n\n".join(filter(None, (warning, content)))
    repost_of = None if shown is status else shown.get("id")
    return RawPost(text, status.get("id"), shown.get("language"), status, "mastodon", repost_of)


def html_to_text(content: str) -> str:
    """The text of a status, with whole URLs and a blank line between paragraphs."""
    pieces: list[str] = []
    gap = ""
    for index, part in enumerate(_TAG.split(content)):
        if index % 2 == 0:
            if part and not (gap and part.isspace()):
                pieces += (gap if pieces else "", _unescape(part))
                gap = ""
        elif (tag := part.lower()) == "br":
            pieces.append("\n")
        elif tag in _PARAGRAPHS:
            gap = "\n\n"
        elif tag == "li":
            gap = gap or "\n"
    return "".join(pieces)


def _unescape(text: str) -> str:
    try:
        return html.unescape(text)
    except ValueError:
        raise RecordError("invalid_field", "an HTML entity has thousands of digits") from None
