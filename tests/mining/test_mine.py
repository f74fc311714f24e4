import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm import Normalizer
from stream_norm.packs.entries import Entry, read_entries
from stream_norm.packs.keys import SoundKey
from stream_norm.text.case import DEFAULT_SCRIPT
from stream_norm.training.mined_pairs import read_mined
from stream_norm.training.mining.surface import Surface
from stream_norm.training.mining.usage import usage_of

MINE = "mine --lang en --no-detect"


def pairs(folder="mined"):
    return {entry.text: entry.replacement for entry in read_entries(Path(folder, "pairs.txt"))}


def test_it_pairs_words_that_share_both_contexts_and_looks(run, posts_file, language):
    result = run(f"{MINE} posts.txt --candidates mined.tsv")
    assert result.exit_code == 0
    assert "training vectors, pass 1" in result.stderr
    # Not `hospita` (it has the contexts of `market`), a word cut short, a slur or a seed.
    assert pairs() == {"hosptl": "hospital", "wondrfull": "wonderful", "cuzz": "because"}
    assert "with cuz" in Path("mined/pairs.txt").read_text("utf-8")
    assert read_entries(Path("mined/new-names.txt")) == [Entry("Zyntrix", None, "en")]
    normalizer = Normalizer(packs=[language], lexicons=["mined/pairs.txt"])
    assert normalizer.normalize("Hosptl cuzz", "en").normalized == "Hospital because"

    cosines = {(p.noisy, p.standard): p.similarity for p in read_mined(Path("mined.tsv"))}
    assert cosines["hospita", "hospital"] < 0.2 < cosines["hosptl", "hospital"]
    assert "scumbag" not in {standard for _, standard in cosines}


def test_stored_vectors_give_the_same_result_without_training(run, posts_file):
    run(f"{MINE} posts.txt -o plain")
    run(f"{MINE} posts.txt -o first --vectors v.bin")
    again = run(f"{MINE} posts.txt -o second --vectors v.bin")
    assert "training vectors" not in again.stderr
    assert len({Path(name, "pairs.txt").read_bytes() for name in ("plain", "first", "second")}) == 1


def test_records_in_other_languages_copies_and_bad_records_are_left_out(run, posts):
    records = [{"body": text, "lang": "EN-gb"} for text in posts * 2]
    records.append({"body": "hola", "lang": "es"})
    lines = "\n".join([*map(json.dumps, records), "{broken"])
    result = run(f"{MINE} - --text-field body", input=lines)
    assert result.stdout.startswith(f"{len(set(posts)):,} posts: 3 pairs")
    assert f"standard input, line {len(records) + 1}: " in result.stderr
    assert "bad records: 1, posts in other languages: 1" in result.stderr


def test_it_reads_a_topic_to_its_end(run, posts, embedded_pipeline):
    values = [json.dumps({"text": text}) for text in posts]
    embedded_pipeline.send({"value": value} for value in [*values, None, "{broken"])
    result = run(f"{MINE} --topic {embedded_pipeline.input} --brokers {embedded_pipeline.address}")
    assert result.stdout.startswith(f"{len(set(posts)):,} posts")
    assert "left out bad records: 1\n" in result.stderr
    assert pairs()["hosptl"] == "hospital"


def test_a_reviewed_file_is_not_overwritten_unasked(run, posts_file):
    Path("mined").mkdir()
    Path("mined/pairs.txt").write_text("my -> edits")
    assert "--overwrite" in run(f"{MINE} posts.txt").stderr
    assert pairs() == {"my": "edits"}
    run(f"{MINE} posts.txt --overwrite")
    assert "hosptl" in pairs()


@pytest.mark.parametrize(
    ("line", "text", "message"),
    [
        (MINE, "", "give files of posts, or --topic"),
        (f"{MINE} -", "", "there are no posts"),
        (f"{MINE} -", "one post\n", "too little text to mine"),
        (f"{MINE} -", '{"text": "hola", "lang": "es"}', "no post in en could be read"),
        ("mine --lang en -", "mañana vamos todos a la playa con los niños", "no post in en"),
        ("mine --lang xx -", "", "no shipped pack for 'xx'"),
        (f"{MINE} - --vectors posts.txt", "a post", "not a binary word2vec file"),
        (f"{MINE} posts.txt --candidates posts.txt", "", "is also an input"),
    ],
)
def test_bad_input_gets_its_cause(run, posts_file, line, text, message):
    result = run(line, input=text)
    assert result.exit_code != 0
    assert message in result.stderr
    assert not Path("mined/pairs.txt").exists()


def test_surface_similarity_orders_the_kinds_of_respelling():
    surface = Surface(SoundKey([["ph", "f"]]))
    assert surface("sooo", "so") == surface("facil", "fácil") == surface("alot", "a lot") == 1
    assert 1 > surface("fone", "phone") > surface("tmrw", "tomorrow") > surface("cat", "tomorrow")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(max_size=12), st.text(max_size=12))
def test_surface_similarity_stays_between_0_and_1(noisy, standard):
    assert 0 <= Surface(SoundKey([]))(noisy, standard) <= 1


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(max_size=80))
def test_an_example_is_one_printable_line(text):
    usage = usage_of("word", [f"Word {text}"], DEFAULT_SCRIPT)
    assert usage.example.startswith("Word")
    assert usage.example.isprintable()
