from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.posts.support import normalizer

OURS = {"div", "p", "del", "ins", "small", "details", "summary", "table", "tr", "th", "td"}


def displayed(post):
    return ElementTree.fromstring(post._repr_html_())


def test_edits_are_marked_and_listed():
    post = normalizer().normalize("😀 thx &amp; bye", "en")
    root = displayed(post)
    assert [node.text for node in root.find("p")] == ["thx", "thanks", "&amp;", "&"]
    assert root.findtext(".//summary") == "en, 2 edits"
    edit = post.edits[0]
    cells = ["thx", "thanks", f"{edit.confidence:.2f}", edit.analyzer, edit.category]
    assert [cell.text for cell in root.findall(".//tr")[1]] == cells


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(["<b>", "</p>", "&lt;i&gt;", "&", '"', " thx ", "😀", "\n"])),
    st.sampled_from(["en", "<b>"]),
)
def test_a_post_stays_text(pieces, lang):
    post = normalizer().normalize("".join(pieces), lang)
    root = displayed(post)
    assert {node.tag for node in root.iter()} <= OURS
    text = root.find("p")
    for side, expected in (("del", post.text), ("ins", post.normalized)):
        parts = [(node.text or "") * (node.tag == side) + (node.tail or "") for node in text]
        assert (text.text or "") + "".join(parts) == expected
