import json
import lzma

import pytest

from stream_norm.errors import StreamNormError
from stream_norm.language.detector import Detector
from stream_norm.language.table import Table, write_table
from stream_norm.training import language_table
from stream_norm.training.corpus import HELD_OUT, part_of


def test_rows_come_back(tmp_path):
    rows = {f"w{n}": bytes([n % 50, n // 50]) for n in range(600)}
    write_table(tmp_path, {"en": 1, "es": 0}, rows)
    table = Table(tmp_path)
    assert {word: table.row(word) for word in rows} == rows
    assert table.row("w") is None


def test_a_later_format_is_refused(tmp_path):
    (tmp_path / "table.json").write_text(json.dumps({"version": 2}))
    with pytest.raises(StreamNormError, match="format 2"):
        Table(tmp_path)


def test_a_missing_corpus_is_named(tmp_path):
    with pytest.raises(StreamNormError, match=r"en\.txt\.xz"):
        language_table.build(tmp_path, tmp_path / "out")


def test_the_build_learns_slang_from_training_lines_alone(tmp_path, monkeypatch):
    lists = {"en": {"the": 0.05, "with": 0.01}, "es": {"que": 0.05, "muy": 0.01}}
    monkeypatch.setattr(
        language_table.wordfreq,
        "get_frequency_dict",
        lambda code, _: lists.get(code, {"да": 0.01, "في": 0.01}),
    )
    monkeypatch.setattr(language_table, "CORPUS_LANGUAGES", ("es",))
    lines = [f"que muy zzlang {n}" for n in range(200)]
    lines += [f"the with the with the zzforeign {n}" for n in range(200)]
    lines += [line for n in range(400) if part_of(line := f"que zzheld {n}") in HELD_OUT]
    (tmp_path / "clean").mkdir()
    (tmp_path / "clean" / "es.txt.xz").write_bytes(lzma.compress("\n".join(lines).encode()))

    first, second = tmp_path / "first", tmp_path / "second"
    language_table.build(tmp_path, first)
    language_table.build(tmp_path, second)

    assert Detector(first).detect(["zzlang"])[0] == "es"
    assert Table(first).row("zzheld") is None
    assert Table(first).row("zzforeign") is None
    for path in first.iterdir():
        assert path.read_bytes() == (second / path.name).read_bytes()
