"""Whatever the bytes, a reader gives valid events or names the fault."""

import copy
import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stream_norm.errors import StreamNormError
from stream_norm.posts.errors import RecordError
from stream_norm.posts.files import documents
from stream_norm.posts.files.reading import open_records
from stream_norm.posts.options import RecordOptions
from tests.posts.samples import DELETIONS, NON_POSTS, POSTS
from tests.posts.support import event, events, records_in

seeded = settings(
    derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
RECORDS = [record for record, _ in (*POSTS.values(), *DELETIONS.values())] + [*NON_POSTS.values()]
WRONG_VALUES = [None, True, 2**70, 1.5, "", "\ud83d", [], [None], [{}], {}, {"id": []}]
PIECES = [bytes([byte]) for byte in b'{}[]",:;\t\n\r \\0\x00\xff'] + [
    b"text",
    b'"text":',
    rb"\ud83d",
]
NOISE = st.lists(st.sampled_from(PIECES), max_size=30).map(b"".join)
TEXTS = st.lists(st.text(st.sampled_from('ab ,;\t"\n\\[]{}é😀'), max_size=12), max_size=6)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def test_any_field_of_any_platform_may_have_the_wrong_type():
    read = refused = 0
    for record in copy.deepcopy(RECORDS):
        for parent, key in places(record):
            right = parent[key]
            for parent[key] in WRONG_VALUES:
                try:
                    read += len(events(record))
                except RecordError:
                    refused += 1
            parent[key] = right
    assert read and refused


@seeded
@given(st.sampled_from(RECORDS), st.integers(0, 200), st.integers(0, 3), NOISE)
def test_damaged_bytes(record, at, length, noise):
    value = json.dumps(record).encode()
    with suppress(RecordError):
        assert all(
            found["schema"] == 1 for found in events(value[:at] + noise + value[at + length :])
        )


@seeded
@given(st.text(st.sampled_from('\ud83d\ude00\\ud8a"'), max_size=10))
def test_only_unpaired_surrogates_are_replaced(text):
    expected = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    assert event({"text": text})["text"] == expected


@pytest.mark.parametrize("name", ["in.json", "in.csv", "in.tsv", "in"])
@seeded
@given(start=st.sampled_from([b"", b"id,text\n", b"text\tid\n", b"text\n", b"[{"]), noise=NOISE)
def test_damaged_files(tmp_path, name, start, noise):
    (tmp_path / name).write_bytes(start + noise)
    with suppress(StreamNormError), open_records(tmp_path / name, RecordOptions()) as file:
        rows = list(file.rows)
        assert [line for line, _ in rows] == sorted(line for line, _ in rows)
        assert not any("cannot be read" in str(value) for _, value in rows)


@seeded
@given(texts=TEXTS, separator=st.sampled_from(",;\t"))
def test_a_table_gives_back_its_texts(tmp_path, texts, separator):
    if separator == "\t":  # a quoted line break and then a tab would also be two unquoted rows
        texts = [text.replace("\t", " ") if "\n" in text else text for text in texts]
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    (tmp_path / "in.csv").write_bytes(table.getvalue().encode())
    assert [record["text"] for record in records_in(tmp_path / "in.csv")] == texts


@seeded
@given(texts=TEXTS, indent=st.sampled_from([None, 0, 2]), block=st.integers(1, 9))
def test_an_array_is_the_same_wherever_its_blocks_end(monkeypatch, texts, indent, block):
    monkeypatch.setattr(documents, "_BLOCK", block)
    records = [{"text": text, "id": 10**30} for text in texts]
    rows = documents.json_document("", io.StringIO(json.dumps(records, indent=indent)), "text")
    assert [json.loads(value) for _, value in rows] == records
