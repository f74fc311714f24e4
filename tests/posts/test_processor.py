import json
import pickle
from dataclasses import replace

import pytest
from jsonschema import Draft202012Validator

from stream_norm.posts.errors import RecordError
from stream_norm.posts.limits import MAX_DEPTH, MAX_POSTS, MAX_RECORD_BYTES, MAX_TEXT_LENGTH
from stream_norm.posts.options import RecordOptions
from stream_norm.posts.processor import Outcome, Processor
from tests.posts.samples import V2_REPOST
from tests.posts.support import SCHEMA, VALIDATOR, event, normalizer, outcomes

SOURCE = {"topic": "posts.raw", "partition": 0, "offset": 17}


def test_event_follows_the_contract():
    found = event({"id": "42", "text": "thx @sam", "lang": "en"}, SOURCE)
    assert (
        " ".join(found)
        == "schema id lang text normalized edits entities unknown words oov pack source"
    )
    assert (found["id"], found["normalized"], found["source"]) == ("42", "thanks @sam", SOURCE)
    assert found["entities"] == [{"kind": "mention", "text": "@sam", "start": 4, "end": 8}]
    assert [(edit["start"], edit["end"]) for edit in found["edits"]] == [(0, 3)]


def test_schema_is_valid_and_refuses_a_broken_event():
    Draft202012Validator.check_schema(SCHEMA)
    assert not VALIDATOR.is_valid({**event({"text": "hi"}), "id": 42})


def test_tombstone():
    assert Processor(normalizer(), RecordOptions()).process(None, SOURCE) == [Outcome("tombstone")]


class Recording:
    def normalize(self, text, lang=None, *, hint=None):
        self.asked = (lang, hint)
        return replace(normalizer().normalize(text, "en"), lexicon="v7")


def test_a_tag_is_a_hint_and_a_chosen_language_is_not():
    recording = Recording()
    value = b'{"text": "hi", "lang": "es-MX"}'
    Processor(recording, RecordOptions()).process(value)
    assert recording.asked == (None, "es")
    Processor(recording, RecordOptions(), "en").process(value)
    assert recording.asked[0] == "en"
    Processor(recording, RecordOptions(lang_field="a.b")).process(b'{"text":"hi","a":{"b":"de"}}')
    assert recording.asked == (None, "de")


def test_lexicon_version_is_carried():
    (outcome,) = Processor(Recording(), RecordOptions()).process(b'{"text": "hi"}')
    assert json.loads(outcome.value)["lexicon"] == "v7"


def test_named_fields_and_tokens():
    record = {"key": 7, "text": "no", "m": {"parts": [{"body": "thx all"}]}, "a.b": [1]}
    found = event(
        record, text_field="m.parts.0.body", id_field="key", carry=("a.b", "z"), tokens=True
    )
    assert (found["id"], found["text"]) == ("7", "thx all")
    assert found["fields"] == {"a.b": [1], "z": None}
    assert [token["text"] for token in found["tokens"]] == ["thx", "all"]


def test_carried_fields_come_from_the_post_or_its_envelope():
    record = {"data": {"text": "hi", "author_id": "5"}, "matching_rules": [{"tag": "boats"}]}
    found = event(record, carry=("author_id", "matching_rules.0.tag"))
    assert found["fields"] == {"author_id": "5", "matching_rules.0.tag": "boats"}


@pytest.mark.parametrize("number", [0, 2**53 + 1, 2**64 - 1, 2**64 + 1, -(2**63) - 1, 10**40 + 1])
def test_numbers_keep_their_digits(number):
    assert event({"id": number, "text": "hi"})["id"] == str(number)
    assert event({"text": "hi", "n": {"m": [number]}}, carry=("n",))["fields"]["n"]["m"] == [number]
    assert event({"delete": {"status": {"id": number}}})["id"] == str(number)


@pytest.mark.parametrize(
    ("literal", "id"),
    [
        ("12.0", "12"),
        ("1234567890123456789.0", "1234567890123456789"),
        ("NaN", None),
        ('{"$oid": "5f"}', "5f"),
    ],
)
def test_ids_as_exports_write_them(literal, id):
    assert event(f'{{"id": {literal}, "text": "hi"}}'.encode())["id"] == id


@pytest.mark.parametrize(
    ("literal", "text"),
    [
        (rb"hi \ud83d", "hi \ufffd"),
        (rb"\uDE00\ud83d\ud83d\ude00", "\ufffd\ufffd😀"),
        (rb"\\ud83d \ud83d", "\\ud83d \ufffd"),
        (b"hi \xed\xa0\xbd", "hi \ufffd"),
        (b"\xed\xa0\xbd\xed\xb8\x80", "😀"),
    ],
)
def test_half_an_emoji(literal, text):
    assert event(b'{"text": "' + literal + b'"}')["text"] == text


def test_byte_order_mark():
    assert event(b'\xef\xbb\xbf{"text": "hi"}')["text"] == "hi"


def nested(depth):
    return b'{"text":"secret","n":' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"


def padded(size):
    start = b'{"text":"secret"'
    return start + b" " * (size - len(start) - 1) + b"}"


REFUSED = {
    "empty": (b"", "invalid_json"),
    "bare text": (b"secret", "invalid_json"),
    "cut short": (b'{"text": "secret', "invalid_json"),
    "long number": (b'{"text": "secret", "id": ' + b"1" * 5000 + b"}", "invalid_json"),
    "latin-1": (b'{"text": "secret caf\xe9"}', "invalid_encoding"),
    "string": (b'"secret"', "no_text"),
    "other shape": ({"secret": "secret"}, "no_text"),
    "not a notice": ({"warning": "secret"}, "no_text"),
    "null text": ({"text": None}, "invalid_field"),
    "number text": ({"text": 5}, "invalid_field"),
    "array text": ({"text": ["secret"]}, "invalid_field"),
    "array id": ({"text": "secret", "id": ["secret"]}, "invalid_field"),
    "deletion of nothing": ({"delete": {"status": {}}}, "invalid_field"),
    "long entity": ({"content": "&#" + "1" * 5000, "account": {}}, "invalid_field"),
    "size": (padded(MAX_RECORD_BYTES + 1), "too_large"),
    "posts": ([{"text": "secret"}] * (MAX_POSTS + 1), "too_large"),
    "repeated original": (
        {"data": [V2_REPOST] * 5000, "includes": {"tweets": [{"id": "11", "text": "a" * 90_000}]}},
        "too_large",
    ),
    "depth": (nested(MAX_DEPTH + 1), "too_deep"),
    "great depth": (nested(500_000), "too_deep"),
    "text": ({"text": "secret".ljust(MAX_TEXT_LENGTH + 1)}, "text_too_long"),
}


@pytest.mark.parametrize(("record", "reason"), REFUSED.values(), ids=REFUSED)
def test_refused(record, reason):
    with pytest.raises(RecordError) as caught:
        outcomes(record)
    assert caught.value.reason == pickle.loads(pickle.dumps(caught.value)).reason == reason
    assert "secret" not in str(caught.value)


def test_records_at_the_limits_are_read():
    assert event(padded(MAX_RECORD_BYTES))["text"] == "secret"
    assert event(nested(MAX_DEPTH), carry=("n",))["fields"]["n"]
    assert len(event({"text": "hi".ljust(MAX_TEXT_LENGTH)})["text"]) == MAX_TEXT_LENGTH
    assert event({"text": "[{" * MAX_DEPTH})["text"] == "[{" * MAX_DEPTH


def test_records_processed_together_give_what_each_gives_alone():
    processor = Processor(normalizer(), RecordOptions())
    values = [b'{"text": "thx"}', b"{", None, b'[{"text": "u r"}, {"text": "gr8"}]']
    values += [b'[{"text": "fine"}, {"text": "bad id", "id": []}]', b'{"text": "pls"}']
    sources = [{"record": number} for number in range(len(values))]
    results = processor.process_many(values, sources)
    assert [results.pop(index).reason for index in (4, 1)] == ["invalid_field", "invalid_json"]
    assert results == [processor.process(values[index], sources[index]) for index in (0, 2, 3, 5)]
