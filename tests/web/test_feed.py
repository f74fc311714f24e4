from concurrent.futures import ThreadPoolExecutor

import pytest

from stream_norm.web.feed import LATEST_POSTS, SECONDS, SHOWN_LENGTH, LiveFeed
from tests.posts.support import normalizer


def post(text):
    return normalizer().normalize(text, "en")


def test_each_whole_second_has_its_counts_and_latencies():
    now = 100.0
    feed = LiveFeed(clock=lambda: now)
    feed.add([post("thx for this")] * 60, [0.010] * 60)
    feed.add([post("all is well")] * 40, [0.010] * 38 + [0.5] * 2)
    assert feed.snapshot()["seconds"] == []
    now += 2.5
    busy, idle = feed.snapshot()["seconds"]
    assert (busy["posts"], busy["words"], busy["oov"]) == (100, 300, 60)
    assert (busy["p50"], busy["p99"]) == pytest.approx((0.010, 0.5), rel=0.01)
    assert idle == {"posts": 0, "words": 0, "oov": 0, "p50": None, "p99": None}


def test_old_seconds_and_posts_are_dropped():
    now = 0
    feed = LiveFeed(clock=lambda: now)
    for now in range(500):
        feed.add([post(f"number {now}")], [-1.0])  # a producer's clock may be ahead
    snapshot = feed.snapshot()
    assert snapshot["total"] == 500
    assert [second["posts"] for second in snapshot["seconds"]] == [1] * SECONDS
    assert len(feed._seconds) == SECONDS + 1
    assert len(snapshot["posts"]) == LATEST_POSTS
    assert snapshot["posts"][0]["text"] == "number 499"


def test_a_long_post_is_cut_with_its_edits():
    feed = LiveFeed()
    feed.add([post("thx so much " * 500)])
    (shown,) = feed.snapshot()["posts"]
    assert len(shown["text"]) == SHOWN_LENGTH + 1
    assert {shown["text"][edit.start : edit.end] for edit in shown["edits"]} == {"thx"}


def test_threads_may_add_and_read_at_once():
    feed = LiveFeed(window=40)
    batch = [post(f"the qzxv{letter} again") for letter in "abcdefghij"]

    def work(_):
        for _ in range(100):
            feed.add(batch, [0.01] * 10)
            feed.snapshot()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert feed.snapshot()["total"] == 4000
