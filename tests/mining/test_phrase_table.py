import gzip
import lzma
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm.packs.entries import Entry
from stream_norm.packs.pack import open_pack, shipped_packs
from stream_norm.text.case import DEFAULT_SCRIPT
from stream_norm.training.phrase_table import Augmenter, noisy_forms

FORMS = {"you": ["u", "ya"], "going to": ["gonna"], "don't": ["dont"], "don": ["dn"], "and": ["&"]}
LINE = "planet ||| planète ||| 0.5 1e-07 2.718\n"


def augmented(*lines, most=10):
    return [line.rstrip("\n") for line in Augmenter(FORMS, DEFAULT_SCRIPT, most)(lines)]


def sources(phrase, most=10):
    return [line.split(" ||| ")[0] for line in augmented(f"{phrase} ||| x ||| 1", most=most)[1:]]


def test_every_column_is_kept_and_a_phrases_lines_stay_together():
    tails = ["vous ||| 0.75 1e-07 2.718 ||| 0-0 ||| 4 3 1 ||| ||| {{Key 1}}", "tu ||| 0.2 |||"]
    lines = augmented(*(f"you ||| {tail}" for tail in tails))
    assert lines == [f"{word} ||| {tail}" for word in ("you", "u", "ya") for tail in tails]


def test_alignments_follow_the_words_that_merge():
    line = "i am going to eat ||| je vais manger ||| 1 ||| 0-0 1-1 2-1 3-1 4-2 ||| 2 2"
    assert (
        augmented(line)[1] == "i am gonna eat ||| je vais manger ||| 1 ||| 0-0 1-1 2-1 3-2 ||| 2 2"
    )


@pytest.mark.parametrize("phrase", ["don't", "don 't", "don ' t", "don &apos;t"])
def test_a_contraction_is_found_however_it_is_tokenized(phrase):
    assert sources(f"{phrase} go") == ["dont go"]


def test_variants_take_case_and_escapes_and_the_commonest_come_first():
    assert sources("You and me", most=2) == ["U and me", "You &amp; me"]
    assert sources("you", most=0) == ["u", "ya"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(["you", "going", "to", "don", "'t", "x"]), min_size=1, max_size=7))
def test_every_link_of_a_variant_points_at_a_word(words):
    links = " ".join(f"{at}-0" for at in range(len(words)))
    line = f"{' '.join(words)} ||| y ||| 0.1 0.2 ||| {links}"
    first, *added = augmented(line, most=3)
    assert first == line
    assert len(added) == len(set(added)) <= 4
    for variant in added:
        source, target, scores, links = variant.split(" ||| ")
        assert (target, scores) == ("y", "0.1 0.2")
        assert links.split() == [f"{at}-0" for at in range(len(source.split()))]


def test_real_words_and_words_that_a_lexicon_keeps_are_no_variants():
    forms = noisy_forms(open_pack(shipped_packs()["en"]), [Entry("thx")], DEFAULT_SCRIPT)
    assert "ppl" in forms["people"]
    assert "ill" not in forms.get("i'll", [])
    assert "thx" not in forms["thanks"]


def test_compressed_tables_in_and_out(run):
    Path("in.xz").write_bytes(lzma.compress(("\ufeff" + LINE).replace("\n", "\r\n").encode()))
    result = run("phrase-table in.xz --lang en -o out.gz")
    assert result.stderr == "1 entries kept, 1 added\n"
    written = gzip.decompress(Path("out.gz").read_bytes()).decode()
    assert written == LINE + LINE.replace("planet ", "plnet ")


def test_latin_1_needs_its_option_and_stays_latin_1(run):
    Path("table").write_bytes(LINE.encode("latin-1"))
    Path("more.txt").write_text("plànet -> planet\nπlanet -> planet\n", "utf-8")
    assert "table: it is not utf-8: set --encoding" in run("phrase-table table --lang en").stderr
    result = run("phrase-table table --lang xx --lexicon more.txt --encoding latin-1")
    assert result.stdout_bytes.decode("latin-1") == LINE + LINE.replace("planet ", "plànet ")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no phrase"),
        (LINE.encode() + b"a\tb\t1\n", "line 2: expected `source ||| target ||| scores`"),
        (b"a " * 50_000, "line 1: longer than"),
        (gzip.compress(LINE.encode() * 50)[:-12], "cannot be read"),
    ],
    ids=["empty", "tabs", "long", "cut"],
)
def test_a_bad_table_gets_its_cause_and_no_output(run, content, message):
    Path("table").write_bytes(content)
    result = run("phrase-table table --lang en -o out")
    assert result.exit_code == 1
    assert message in result.stderr
    assert not Path("out").exists()
