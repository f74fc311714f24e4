import bz2
import gzip
import json
import lzma

import pytest

from stream_norm.errors import StreamNormError
from stream_norm.posts.errors import RecordError
from stream_norm.posts.files.reading import open_records
from stream_norm.posts.limits import MAX_RECORD_BYTES
from stream_norm.posts.options import RecordOptions
from tests.posts.support import records_in

RECORDS = [{"id": "1", "text": "thx, all"}, {"id": "2", "text": "q tal señor"}]
JSONL = "".join(json.dumps(record) + "\n" for record in RECORDS)
CSV = 'id,text\n1,"thx, all"\n2,q tal señor\n'
SAME = {
    "plain.jsonl": JSONL,
    "windows.NDJSON": "\ufeff" + JSONL.replace("\n", "\r\n \r\n"),
    "lines.json": JSONL,
    "dump.txt": JSONL,
    "array.jsonl": json.dumps(RECORDS),
    "indented.json": json.dumps(RECORDS, indent=2),
    "no-extension": json.dumps(RECORDS, indent=2),
    "jq.json": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "plain.csv": CSV,
    "export.txt": CSV,
    "mac.csv": CSV.replace("\n", "\r"),
    "excel.CSV": "\ufeffsep=;\r\nID;Text \r\n1;thx, all\r\n;\r\n2;q tal señor\r\n;\r\n",
    "titled.csv": "Tweet\nExported,today\n\n" + CSV,
    "padded.csv": 'id, text\n1, "thx, all"\n2, q tal señor\n',
    "trailing.csv": CSV.replace("\n", ",\n"),
    "other-names.tsv": "Tweet ID\tTweet\n1\tthx, all\n2\tq tal señor",
    "reversed.tsv": "text\tid\nthx, all\t1\nq tal señor\t2\n",
}


@pytest.fixture
def rows(tmp_path):
    """Each row's line, and its text or else the reason that it is bad."""

    def read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        field = options.get("text_field", "text")
        with open_records(path, RecordOptions(**options)) as file:
            return [
                (line, value.reason if isinstance(value, RecordError) else json.loads(value)[field])
                for line, value in file.rows
            ]

    return read


@pytest.mark.parametrize("name", SAME)
def test_files_as_people_save_them(tmp_path, name):
    (tmp_path / name).write_bytes(SAME[name].encode())
    assert records_in(tmp_path / name) == RECORDS


@pytest.mark.parametrize(
    ("name", "module"), [("a.csv.gz", gzip), ("a.CSV.BZ2", bz2), ("a.csv.xz", lzma), ("a", gzip)]
)
def test_compressed(rows, name, module):
    assert rows(name, module.compress(CSV.encode())) == [(2, "thx, all"), (3, "q tal señor")]


def test_a_cut_archive_keeps_its_first_rows_and_says_so(rows):
    whole = gzip.compress("".join(f"post {n * n}\n" for n in range(200_000)).encode())
    *kept, last = rows("a.txt.gz", whole[: len(whole) // 2])
    assert kept[-1] == (len(kept), f"post {(len(kept) - 1) ** 2}")
    assert last == (len(kept) + 1, "invalid_encoding")


HUGE = "x" * (2 * MAX_RECORD_BYTES + 5)
CASES = {
    "text.txt": (" a \n\n[b] c\u2028d\n", [(1, " a "), (3, "[b] c\u2028d")]),
    "braces.txt": ("{hugs} to u\n", [(1, "{hugs} to u")]),
    "latin.txt": (b"a\ncaf\xe9\nb", [(1, "a"), (2, "invalid_encoding"), (3, "b")]),
    "huge.txt": (f"{HUGE}\nb", [(1, "too_large"), (2, "b")]),
    "gap.tsv": ('id\ttext\n1\t"a\n\n2\tb"', [(2, '"a'), (4, 'b"')]),
    "huge.jsonl": (f'{{"text":"{HUGE}"}}\n{{"text":"b"}}', [(1, "too_large"), (2, "b")]),
    "huge.csv": (f"id,text\n1,{HUGE}\n2,b", [(2, "too_large"), (3, "b")]),
    "huge.json": (f'[{{"text":"a"}},\n{{"text":"{HUGE}"}}]', [(1, "a"), (2, "too_large")]),
    "large.json": (json.dumps(["a" * 9000] * 1000), [(1, "a" * 9000)] * 1000),
    "strings.json": ('["a",\n"b"]', [(1, "a"), (2, "b")]),
    "cut.json": ('[{"text":"a"},\n{"text":"b"}', [(1, "a"), (2, "b"), (2, "invalid_json")]),
    "broken.json": ('[{"text":"a"},\n{\ntext}]', [(1, "a"), (3, "invalid_json")]),
    "deep.json": ('[{"a":' * 100_000, [(1, "too_deep")]),
    "empty.csv": ("\n", []),
    "lines.csv": ('id,text\n1,"a\nb"\n2, c', [(2, "a\nb"), (4, " c")]),
    "ragged.csv": (
        "id,text,lang\n1,a, b,en\n2\n3,c",
        [(2, "invalid_row"), (3, "invalid_row"), (4, "c")],
    ),
    "unclosed.csv": ('id,text\n1,"a\n2,b\n3,"c"\n', [(2, "invalid_row"), (3, "b"), (4, "c")]),
    "one-column.csv": ('text\na, b\n"c, d"\n"e" f\n', [(2, "a, b"), (3, "c, d"), (4, '"e" f')]),
    "unquoted.tsv": (
        'id\ttext\n1\t"a" b\n2\t"c\n3\td"\n',
        [(2, '"a" b'), (3, '"c'), (4, 'd"')],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_every_row_is_accounted_for(rows, name):
    content, expected = CASES[name]
    assert rows(name, content) == expected


def test_a_named_column(rows):
    assert rows("a.csv", "text,My Words\na,b\n", text_field="my_words") == [(2, "b")]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("id,type,words\n1,comment,hi\n", {}, "no column is named `text` .*'words'"),
        ("id,body,comment\n", {}, "could be in any of 'body', 'comment'"),
        ("text,text\n", {}, "more than one column is named `text`"),
        (CSV, {"carry": ("user",)}, "no column is named `user`"),
        (CSV.encode("utf-16"), {}, "--encoding utf-16"),
        (b"PK\x03\x04...", {}, "workbook"),
    ],
)
def test_an_unclear_file_says_why(rows, content, options, cause):
    with pytest.raises(StreamNormError, match=cause):
        rows("a.csv", content, **options)
