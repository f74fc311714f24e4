import csv
import io
import json
import os
import pty
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from stream_norm.cli.main import main
from stream_norm.posts.files.conversion import Conversion
from stream_norm.posts.files.formats import Text
from stream_norm.posts.options import RecordOptions
from tests.posts.support import VALIDATOR, normalizer

COMMAND = [sys.executable, "-m", "stream_norm", "file", "--lang", "en"]
POST = '{"id": "1", "text": "thx all"}\n'


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, input=None):
    arguments = ["file", "--lang", "en", *arguments]
    return CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)


def table(name, **dialect):
    return list(csv.reader(io.StringIO(Path(name).read_bytes().decode(), newline=""), **dialect))


def test_standard_input_to_events():
    result = run("-", input="thx all\n")
    event = json.loads(result.stdout)
    VALIDATOR.validate(event)
    assert (event["normalized"], event["source"]) == ("thanks all", {"record": 1})
    assert (result.exit_code, result.stderr) == (0, "1 post normalized\n")


def test_bad_records_are_reported_and_the_rest_go_on():
    notices = '{"delete": {"status": {"id": 1}}}\n{"limit": {"track": 1}}\n'
    Path("in.jsonl").write_text(POST + '\n{"text": 5}\n' + notices + POST)
    result = run("in.jsonl", "-o", "out.jsonl")
    assert result.exit_code == 1
    assert result.stderr.splitlines() == [
        "in.jsonl, line 3 (record 2): `text` is a number, not a string",
        "2 posts normalized, 1 deletion notice passed on, "
        "1 non-post skipped, 1 bad record left out",
    ]
    assert len(Path("out.jsonl").read_text().splitlines()) == 3


def test_a_table_keeps_its_columns_and_is_safe_in_a_spreadsheet():
    Path("in.csv").write_text(',Tweet,normalized,n\n0,@sam thx,=1+1,-2.5\n1,"a\nb",+x,\n')
    assert run("in.csv", "-o", "out.csv").exit_code == 0
    assert table("out.csv") == [
        ["", "Tweet", "normalized", "n", "normalized_new"],
        ["0", "'@sam thx", "'=1+1", "-2.5", "'@sam thanks"],
        ["1", "a\nb", "'+x", "", "a\nb"],
    ]


def test_records_to_a_table():
    Path("in.jsonl").write_text('{"k": 7, "m": "thx all", "tags": ["é"]}', encoding="utf-8")
    run("in.jsonl", "-o", "out.tsv", "--text-field", "m", "--id-field", "k", "--carry", "tags")
    assert table("out.tsv", delimiter="\t") == [
        ["id", "lang", "text", "tags", "normalized"],
        ["7", "en", "thx all", '["é"]', "thanks all"],
    ]


def test_text_to_text_keeps_each_line_in_its_place():
    Path("in.txt").write_bytes(b"thx all\n\ncaf\xe9\nbye\n")
    assert run("in.txt", "-o", "out.txt").exit_code == 1
    assert Path("out.txt").read_text() == "thanks all\n\n\nbye\n"
    assert run("in.txt", "--to", "text", "--encoding", "cp1252").stdout.split("\n")[2] == "café"


@pytest.mark.parametrize("count", [0, 500, 1001])
def test_json_output_is_one_array(count):
    assert len(json.loads(run("-", "--to", "json", input=POST * count).stdout)) == count


def test_compressed_output_can_be_read_again():
    run("-", "-o", "out.jsonl.zst", input=POST)
    assert Path("out.jsonl.zst").read_bytes().startswith(b"\x28\xb5\x2f\xfd")
    assert run("out.jsonl.zst", "--to", "text").stdout == "thanks all\n"


def test_processes_give_the_same_output():
    Path("in.jsonl").write_text("".join(f'{{"text": "thx {n}"}}\n' for n in range(4000)) + "{")
    one, two = run("in.jsonl"), run("in.jsonl", "--processes", "2")
    assert one.stdout.count("\n") == 4000
    assert (two.stdout, two.stderr) == (one.stdout, one.stderr)


@pytest.mark.parametrize("name", ["in.jsonl", "symbolic", "hard"])
def test_the_input_is_never_the_output(name):
    Path("in.jsonl").write_text(POST)
    os.symlink("in.jsonl", "symbolic")
    os.link("in.jsonl", "hard")
    assert "the output is the input" in run("in.jsonl", "-o", name).stderr
    assert Path(name).read_text() == POST


def test_the_input_is_never_the_output_through_the_shell():
    Path("in.jsonl").write_text(POST)
    with open("in.jsonl") as source, open("in.jsonl", "a") as target:
        result = subprocess.run(
            [*COMMAND, "-"], stdin=source, stdout=target, stderr=subprocess.PIPE
        )
    assert b"the output is the input" in result.stderr
    assert Path("in.jsonl").read_text() == POST


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.jsonl"], "missing.jsonl: No such file"),
        (["in.jsonl", "--text-field", "body"], "no record could be read"),
        (["in.jsonl", "--encoding", "klingon"], "no text encoding named 'klingon'"),
        (["in.jsonl", "-o", "nowhere/out"], "cannot write nowhere/out"),
        (["in.jsonl", "-o", "out.xlsx"], "cannot write .xlsx"),
    ],
)
def test_a_failed_run_leaves_the_earlier_output(arguments, cause):
    Path("in.jsonl").write_text(POST)
    Path("out").write_text("earlier")
    result = run("-o", "out", *arguments)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert (sorted(os.listdir()), Path("out").read_text()) == (["in.jsonl", "out"], "earlier")


def test_a_stopped_run_leaves_nothing():
    with subprocess.Popen([*COMMAND, "-", "-o", "out"], stdin=subprocess.PIPE) as process:
        process.stdin.write(POST.encode() * 3)
        process.stdin.flush()
        deadline = time.monotonic() + 60
        while not list(Path().glob("*/draft")):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        process.terminate()
        assert process.wait(60) == 1
    assert os.listdir() == []


def test_progress_is_shown_on_a_terminal():
    Path("in.jsonl").write_text(POST)
    ours, theirs = pty.openpty()
    shown = b""
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen([*COMMAND, "in.jsonl", "-o", "out"], stderr=theirs, env=environment):
        os.close(theirs)
        with suppress(OSError):
            while block := os.read(ours, 4096):
                shown += block
    os.close(ours)
    assert b"100%" in shown


def test_an_exception_in_the_normalizer_costs_only_its_record():
    class Failing:
        def normalize(self, text, lang=None, *, hint=None):
            return normalizer().normalize(text, "en") if text != "b" else 1 / 0

    rows = [(line, b'{"text": "%c"}' % letter) for line, letter in enumerate(b"abc", 1)]
    (chunk,) = Conversion(Failing, RecordOptions(), None, Text()).run(rows)
    assert chunk.counts == {"post": 2}
    assert [fault[:48] for fault in chunk.faults] == [
        "line 2 (record 2): failed with ZeroDivisionError"
    ]
