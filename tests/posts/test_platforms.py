import json

import pytest

from stream_norm.posts.fields import language
from stream_norm.posts.options import RecordOptions
from stream_norm.posts.platforms.mastodon import html_to_text
from stream_norm.posts.reader import read_record
from tests.posts.samples import DELETIONS, NON_POSTS, POSTS
from tests.posts.support import event, events, outcomes


@pytest.mark.parametrize(("record", "expected"), POSTS.values(), ids=POSTS)
def test_post(record, expected):
    found = event(record)
    assert {key: found.get(key) for key in expected} == expected


@pytest.mark.parametrize(("record", "expected"), DELETIONS.values(), ids=DELETIONS)
def test_deletion(record, expected):
    assert [item.kind for item in outcomes(record)] == ["deletion"]
    assert event(record) == {"schema": 1, "deleted": True, **expected}


@pytest.mark.parametrize("record", NON_POSTS.values(), ids=NON_POSTS)
def test_non_post_is_skipped(record):
    assert [(item.kind, item.value) for item in outcomes(record)] == [("skipped", None)]


@pytest.mark.parametrize("name", ["v1 extended", "status", "boost", "jetstream"])
def test_language_tag_is_found(name):
    (post,) = read_record(json.dumps(POSTS[name][0]).encode(), RecordOptions())
    assert language(post.lang) == "en"


def test_each_post_of_a_page_has_its_own_source():
    page = {"data": [{"id": "1", "text": "one"}, {"id": "2", "text": "two"}]}
    assert [(found["id"], found["source"]) for found in events(page, {"offset": 7})] == [
        ("1", {"offset": 7, "item": 0}),
        ("2", {"offset": 7, "item": 1}),
    ]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<p>one<br />two</p>\n<p>three</p>", "one\ntwo\n\nthree"),
        ("<p>1 &lt; 2 &amp; &lt;b&gt; isn&#39;t bold</p>", "1 < 2 & <b> isn't bold"),
        ('<a href="/t?a>b" rel="tag">#<span>boats</span></a> <b>now</b>', "#boats now"),
        (
            '<a><span class="invisible">https://</span><span class="ellipsis">a.example/lo</span>'
            '<span class="invisible">ng</span></a>',
            "https://a.example/long",
        ),
        ("<p>bring:</p><ul><li>rope</li><li>tea</li></ul>", "bring:\n\nrope\ntea"),
        ("i <3 u, 2 > 1", "i <3 u, 2 > 1"),
    ],
)
def test_html_becomes_text(content, text):
    assert html_to_text(content) == text


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("en-US", "en"),
        (" PT_br ", "pt"),
        (["es", "en"], "es"),
        ("in", "id"),
        ("fil", "fil"),
        *((tag, None) for tag in ("und", "zxx", "qme", "", "english", [], None, 7, {})),
    ],
)
def test_language_tag(tag, code):
    assert language(tag) == code
