"""What holds for every text."""

import pickle
from itertools import count, islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm import Normalizer
from stream_norm.categories import CATEGORIES
from stream_norm.errors import StreamNormError
from stream_norm.normalizer import MAX_TEXT_LENGTH
from stream_norm.pipeline import reading

PIECES = [
    *"u r U R 2 4 thx Pls SOOO gr8 ur its im no thing q k tmb cancion kieeero the casa uwu".split(),
    *"@u_r #gr8 $TSLA https://t.co/u2 a@b.com &amp; cafÃ©".split(),
    *"goin' 'cause :) xD 👩\u200d👩\u200d👧 İ ß".split(),
    *("`ls -r u`", "e\u0301", "\ud83d", "\ue000", "မြန်မာ", "sto", "ich", "zxqv"),
    *" " * 12,
    *",.!'’\"(\n\t",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join)
LANGUAGES = st.sampled_from(["en", "en", "es", "de", "sr", "tr", "my", "fr", None])
PROTECTED = {"url", "mention", "hashtag", "cashtag", "email", "code", "emoji"}
seeded = settings(derandomize=True, max_examples=400, deadline=None)


@pytest.fixture(scope="module")
def recasing():
    return Normalizer(restore_case=True, style="expanded")


@seeded
@given(text=TEXTS, lang=LANGUAGES, recase=st.booleans())
def test_edits_and_tokens_describe_the_text(normalizer, recasing, text, lang, recase):
    post = (recasing if recase else normalizer).normalize(text, lang)
    rebuilt = text
    for edit in reversed(post.edits):
        assert text[edit.start : edit.end] == edit.original != edit.replacement
        assert 0.4 <= edit.confidence <= 1
        assert edit.analyzer in normalizer.analyzers and edit.category in CATEGORIES
        rebuilt = rebuilt[: edit.start] + edit.replacement + rebuilt[edit.end :]
    assert rebuilt == post.normalized
    for spans in (post.edits, post.tokens):
        assert all(first.end <= second.start for first, second in pairwise(spans))
    for span in (*post.tokens, *post.entities):
        assert text[span.start : span.end] == span.text
    words = [edit for edit in post.edits if edit.category != "encoding"]
    for token in post.tokens:
        if token.kind in PROTECTED:
            assert not any(e.start < token.end and token.start < e.end for e in words)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(texts=st.lists(TEXTS, min_size=2, max_size=8), lang=st.sampled_from(["en", "es", None]))
def test_a_result_does_not_depend_on_what_came_before(normalizer, texts, lang):
    backwards = list(Normalizer(prepare=False).normalize_many(texts[::-1], lang))
    assert [normalizer.normalize(text, lang) for text in texts] == backwards[::-1]


def test_full_caches_change_nothing(normalizer, monkeypatch):
    texts = [f"u, {piece} r {piece}, ur {piece}" for piece in PIECES]
    expected = list(normalizer.normalize_many(texts, "en"))
    monkeypatch.setattr(reading, "CACHE_SIZE", 4)
    assert list(Normalizer(prepare=False).normalize_many(texts, "en")) == expected


@seeded
@given(tokens=st.lists(st.sampled_from([p for p in PIECES if p.isprintable() and p != " "])))
def test_tokens_get_the_decisions_of_the_text(normalizer, tokens):
    normalized = normalizer.normalize_tokens(tokens, "en")
    assert len(normalized) == len(tokens)
    whole = normalizer.normalize(" ".join(tokens), "en").normalized
    assert " ".join(filter(None, normalized)) == whole


@seeded
@given(text=TEXTS, lang=LANGUAGES)
def test_every_edit_is_explained(normalizer, text, lang):
    explanation = normalizer.explain(text, lang)
    assert explanation.post == normalizer.normalize(text, lang)
    changed = [(v.start, v.end, v.chosen) for v in explanation if v.chosen != v.text]
    assert changed == [(e.start, e.end, e.replacement) for e in explanation.post.edits]


def test_an_explanation_names_candidates_and_their_analyzers(normalizer):
    [vote] = normalizer.explain("so goooood", "en")
    proposers = {candidate.text: candidate.analyzers for candidate in vote.candidates}
    assert vote.candidates[0].text == vote.chosen == "good"
    assert "repetition" in proposers["good"] and "repetition" in proposers["god"]


def test_a_merged_token_is_empty(normalizer):
    assert normalizer.normalize_tokens(["u", "saw", "some", "thing"], "en") == [
        *("you", "saw", "something", "")
    ]


def test_normalize_many_is_lazy(normalizer):
    endless = (f"thx {number}0" for number in count(1))
    posts = islice(normalizer.normalize_many(endless, "en"), 2)
    assert [post.normalized for post in posts] == ["thanks 10", "thanks 20"]


def test_counts_and_unknown_words(normalizer):
    post = normalizer.normalize("thx &amp; bye @sam, 12 zxqvbn", "en")
    assert (post.words, post.oov, post.unknown) == (3, 2, ["zxqvbn"])
    assert [(e.kind, e.text) for e in post.entities] == [("mention", "@sam")]


@pytest.mark.parametrize("text", ["thx, u r gr8", "မြန်မာ စာ"])
def test_a_result_can_be_pickled(normalizer, text):
    post = normalizer.normalize(text)
    copy = pickle.loads(pickle.dumps(post))
    assert copy == post and copy.tokens == post.tokens


@pytest.mark.parametrize("unit", ["o", "u ", "u,", "ur'", "no thing ", "zq", "@a ", "ja"])
def test_the_longest_text_is_handled(normalizer, unit):
    text = unit * (MAX_TEXT_LENGTH // len(unit))
    post = normalizer.normalize(text, "en")
    assert post.tokens[-1].end == len(text.rstrip())


def test_bad_input_names_its_cause(normalizer):
    with pytest.raises(StreamNormError, match="100,000 characters"):
        normalizer.normalize("a" * (MAX_TEXT_LENGTH + 1))
    with pytest.raises(TypeError, match="not NoneType"):
        normalizer.normalize(None)
    with pytest.raises(TypeError, match="several texts"):
        normalizer.normalize_many("thx")
    with pytest.raises(TypeError, match="list of tokens"):
        normalizer.normalize_tokens("thx")
