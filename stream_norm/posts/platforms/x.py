"""X (Twitter): API v1.1 and v2 posts, responses and compliance notices."""

import re
from typing import Any

from stream_norm.posts.decoding import too_large
from stream_norm.posts.fields import find, string
from stream_norm.posts.items import Deletion, Item, RawPost
from stream_norm.posts.limits import MAX_RECORD_BYTES

# Any of these beside `text` marks a post from X.
MARKS = frozenset(
    {
        "id_str",
        "full_text",
        "extended_tweet",
        "retweeted_status",
        "note_tweet",
        "referenced_tweets",
        "edit_history_tweet_ids",
    }
)
_TEXT_PATHS = ("note_tweet.text", "extended_tweet.full_text", "full_text")
_REPOST_PREFIX = re.compile(r"RT @\w+: ")
_POST_NOTICES = ("delete", "drop", "status_withheld", "withheld")
_ACCOUNT_NOTICES = ("user_delete", "user_protect", "user_suspend", "user_withheld")
_OTHER_NOTICES = frozenset(
    {
        "limit",
        "scrub_geo",
        "disconnect",
        "warning",
        "friends",
        "friends_str",
        "undrop",
        "tweet_edit",
        "user_undelete",
        "user_unprotect",
        "user_unsuspend",
        "user_profile_modification",
    }
)


def read(record: dict[str, Any]) -> list[Item] | None:
    """Read a post, a v2 envelope of posts, or a notice."""
    if "full_text" in record or ("text" in record and not MARKS.isdisjoint(record)):
        return [_post(record, {})]
    data = record.get("data")
    if type(data) is dict:
        return [_post(data, _included(record))] if "text" in data else _notice(data)
    if type(data) is list and data and all(type(t) is dict and "text" in t for t in data):
        return _posts(data, _included(record))
    if data is None and (find(record, "meta.result_count") == 0 or find(record, "errors.0.title")):
        return [None]
    return _notice(record)


def _posts(tweets: list[dict[str, Any]], included: dict[str, Any]) -> list[Item]:
    posts: list[Item] = []
    length = 0
    for tweet in tweets:
        posts.append(post := _post(tweet, included))
        # Reposts can repeat one included text without end.
        if (length := length + len(post.text)) > MAX_RECORD_BYTES:
            raise too_large()
    return posts


def _included(record: dict[str, Any]) -> dict[str, Any]:
    tweets = _objects(find(record, "includes.tweets"))
    return {tweet["id"]: tweet for tweet in tweets if type(tweet.get("id")) is str}


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if type(item) is dict] if type(value) is list else []


def _id(fields: Any) -> Any:
    return find(fields, "id_str") or find(fields, "id")


def _full_text(tweet: dict[str, Any]) -> str:
    for path in _TEXT_PATHS:
        if type(text := find(tweet, path)) is str and (text or "text" not in tweet):
            return text
    return string(tweet.get("text"), "text")


def _reposted(tweet: dict[str, Any], included: dict[str, Any]) -> dict[str, Any] | None:
    original = tweet.get("retweeted_status")
    if type(original) is dict:
        return original
    for reference in _objects(tweet.get("referenced_tweets")):
        if reference.get("type") == "retweeted":
            found: dict[str, Any] = included.get(str(reference.get("id")), reference)
            return found
    return None


def _post(tweet: dict[str, Any], included: dict[str, Any]) -> RawPost:
    text = _full_text(tweet)
    original = _reposted(tweet, included)
    if original and ("text" in original or "full_text" in original):
        # A repost's own text is cut short.
        prefix = _REPOST_PREFIX.match(text)
        text = (prefix[0] if prefix else "") + _full_text(original)
    return RawPost(text, _id(tweet), tweet.get("lang"), tweet, "x", _id(original))


def _notice(record: dict[str, Any]) -> list[Item] | None:
    for name in _POST_NOTICES:
        if type(notice := record.get(name)) is dict:
            if "favorite" in notice or "direct_message" in notice:
                return [None]
            post_id = _id(notice.get("status") or notice.get("tweet") or notice)
            return [Deletion("x", id=post_id, withheld_in=_countries(notice))]
    for name in _ACCOUNT_NOTICES:
        if type(notice := record.get(name)) is dict:
            account = _id(notice.get("user") or notice)
            return [Deletion("x", account=account, withheld_in=_countries(notice))]
    if len(record) <= 2 and any(type(record.get(name)) in (dict, list) for name in _OTHER_NOTICES):
        return [None]
    return None


def _countries(notice: dict[str, Any]) -> list[str] | None:
    countries = notice.get("withheld_in_countries")
    return [code for code in countries if type(code) is str] if type(countries) is list else None
