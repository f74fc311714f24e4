"""Made-up records in each platform's shape."""

import json

SHORT = "a long day at the… https://t.co/x"
FULL = "a long day at the harbour, thx all"
TWEET = {"id": 11, "id_str": "11", "text": SHORT, "truncated": True, "lang": "en"}
EXTENDED = {**TWEET, "extended_tweet": {"full_text": FULL}}
V2_REPOST = {
    "id": "12",
    "text": "RT @kai: a long day…",
    "referenced_tweets": [{"type": "retweeted", "id": "11"}],
}
STATUS = {"id": "11", "content": f"<p>{FULL}</p>", "spoiler_text": "", "language": "en"}
COMMENT = {"id": "c1", "body": FULL, "subreddit": "sailing"}
SUBMISSION = {"id": "s1", "title": "Harbour", "selftext": FULL, "subreddit": "sailing"}
DID = "did:plc:abc"
URI = f"at://{DID}/app.bsky.feed.post/3k"
SKEET = {"$type": "app.bsky.feed.post", "text": FULL, "langs": ["en-GB", "es"]}


def commit(operation="create", collection="app.bsky.feed.post", **rest):
    details = {"operation": operation, "collection": collection, "rkey": "3k", **rest}
    return {"did": DID, "time_us": 1, "kind": "commit", "commit": details}


def account(**details):
    return {"did": DID, "time_us": 1, "kind": "account", "account": details}


def post(platform, id, text=FULL, **rest):
    return {"platform": platform, "id": id, "text": text, "repost_of": None, **rest}


# Each record, and what its event must hold.
POSTS = {
    "plain": ({"id": "11", "text": FULL}, post(None, "11")),
    "v1 extended": (EXTENDED, post("x", "11")),
    "v1 extended mode": ({"id": 10, "id_str": "11", "full_text": FULL}, post("x", "11")),
    "v1 repost": (
        {"id_str": "12", "text": "RT @kai: a long…", "retweeted_status": EXTENDED},
        post("x", "12", f"RT @kai: {FULL}", repost_of="11"),
    ),
    "v1 quote": ({"id_str": "12", "text": FULL, "quoted_status": TWEET}, post("x", "12")),
    "v1 search": ({"statuses": [EXTENDED], "search_metadata": {}}, post("x", "11")),
    "v2 stream": ({"data": {"id": "11", "text": FULL}, "matching_rules": []}, post("x", "11")),
    "v2 long post": (
        {"data": {"id": "11", "text": SHORT, "note_tweet": {"text": FULL}}},
        post("x", "11"),
    ),
    "v2 repost": (
        {"data": [V2_REPOST], "includes": {"tweets": [{"id": "11", "text": FULL}]}},
        post("x", "12", f"RT @kai: {FULL}", repost_of="11"),
    ),
    "v2 repost without its original": (
        {"data": V2_REPOST},
        post("x", "12", V2_REPOST["text"], repost_of="11"),
    ),
    "v2 flattened repost": (
        {**V2_REPOST, "referenced_tweets": [{"type": "retweeted", "id": "11", "text": FULL}]},
        post("x", "12", f"RT @kai: {FULL}", repost_of="11"),
    ),
    "status": (STATUS, post("mastodon", "11")),
    "status with a null source text": ({**STATUS, "text": None}, post("mastodon", "11")),
    "content warning": (
        {**STATUS, "spoiler_text": "boats"},
        post("mastodon", "11", f"boats\n\n{FULL}"),
    ),
    "boost": (
        {"id": "12", "content": "", "language": None, "reblog": STATUS},
        post("mastodon", "12", repost_of="11"),
    ),
    "mastodon stream": (
        {"stream": ["public"], "event": "update", "payload": json.dumps(STATUS)},
        post("mastodon", "11"),
    ),
    "jetstream": (commit(record=SKEET), post("bluesky", URI)),
    "bluesky feed": ({"feed": [{"post": {"uri": URI, "record": SKEET}}]}, post("bluesky", URI)),
    "comment": (COMMENT, post("reddit", "c1")),
    "submission": ({"kind": "t3", "data": SUBMISSION}, post("reddit", "s1", f"Harbour\n\n{FULL}")),
    "link": ({**SUBMISSION, "selftext": ""}, post("reddit", "s1", "Harbour")),
    "removed body": ({**SUBMISSION, "selftext": "[removed]"}, post("reddit", "s1", "Harbour")),
    "listing": (
        {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": COMMENT}]}},
        post("reddit", "c1"),
    ),
}

DELETIONS = {
    "v1": ({"delete": {"status": {"id": 10, "id_str": "11"}}}, {"platform": "x", "id": "11"}),
    "v2": ({"data": {"delete": {"tweet": {"id": "11"}}}}, {"platform": "x", "id": "11"}),
    "withheld": (
        {"status_withheld": {"id": 11, "user_id": 5, "withheld_in_countries": ["DE"]}},
        {"platform": "x", "id": "11", "withheld_in": ["DE"]},
    ),
    "x account": (
        {"data": {"user_delete": {"user": {"id": "5"}}}},
        {"platform": "x", "id": None, "account": "5"},
    ),
    "mastodon": ({"event": "delete", "payload": "11"}, {"platform": "mastodon", "id": "11"}),
    "bluesky": (commit("delete"), {"platform": "bluesky", "id": URI}),
    "bluesky account": (
        account(active=False, status="deleted"),
        {"platform": "bluesky", "id": None, "account": DID},
    ),
    "reddit": ({**COMMENT, "body": "[deleted]"}, {"platform": "reddit", "id": "c1"}),
}

NON_POSTS = {
    "limit": {"limit": {"track": 4}},
    "unlike": {"delete": {"favorite": {"tweet_id": 11}}},
    "scrub_geo": {"scrub_geo": {"user_id": 5}},
    "empty page": {"meta": {"result_count": 0}},
    "v2 error": {"errors": [{"title": "operational-disconnect"}]},
    "notification": {"stream": ["user"], "event": "notification", "payload": "{}"},
    "like": commit(collection="app.bsky.feed.like", record={}),
    "unfollow": commit("delete", "app.bsky.graph.follow"),
    "identity": {"did": DID, "kind": "identity", "identity": {}},
    "active account": account(active=True),
    "throttled account": account(active=False, status="throttled"),
    "more comments": {"kind": "more", "data": {"children": ["c2"]}},
    "empty array": [],
}
