"""`stream-norm lexicon`, on the embedded broker."""

import orjson
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm import Normalizer
from stream_norm.cli.main import main
from stream_norm.errors import StreamNormError
from stream_norm.packs.entries import Entry, parse_entries
from stream_norm.posts.processor import Processor, RecordOptions
from stream_norm.worker.lexicon import decode, encode, record_key


@pytest.fixture
def lexicon(embedded_pipeline):
    env = {name: str(value) for name, value in embedded_pipeline.env.items()}

    def run(*arguments, input=None, status=0):
        result = CliRunner().invoke(main, ["lexicon", *map(str, arguments)], input, env, False)
        assert result.exit_code == status, result.output
        return result

    return run


def events(*texts, **options):
    processor = Processor(Normalizer(["en"], **options), RecordOptions(), "en")
    return [processor.process(orjson.dumps({"text": text}))[0].value for text in texts]


def entries(output):
    return list(parse_entries(output.splitlines(), ""))


def test_add_list_and_remove(lexicon):
    assert "2 added: 2 entries in all" in lexicon("add", "Íker", "gg -> gone").stderr
    assert "1 changed" in lexicon("add", "gg -> good game").stderr
    assert "no change" in lexicon("add", "Íker").stderr
    lexicon("add", "--lang", "es", "gg -> jeje")
    assert lexicon("list").stdout == "all  gg -> good game\nall  Íker\nes   gg -> jeje\n"
    assert "jeje" not in lexicon("list", "--lang", "en").stdout

    assert "no entry for Xavi" in lexicon("remove", "íker", "Xavi", status=1).stderr
    assert "1 removed: 2 entries" in lexicon("remove", "--lang", "all", "GG").stderr
    lexicon("remove", "gg")
    assert lexicon("list").stdout == "all  Íker\n"
    assert "more than one" in lexicon("add", "ok", "a -> b -> c", status=1).stderr
    assert "[sp] has no effect" in lexicon("add", "--lang", "sp", "vos").stderr


def test_an_export_is_imported_and_has_the_version_of_its_file(lexicon, tmp_path):
    path = tmp_path / "words.txt"
    lexicon("import", "-", input="word,replacement,lang\nÍker,,es\ngg,good game,\n/a+b/,,\n")
    summary = lexicon("export", "-o", path).stderr
    assert path.read_text() == "[all]\n/a+b/\ngg -> good game\n[es]\nÍker\n"
    assert summary.endswith(f"version {Normalizer(lexicons=[path]).lexicon_version}\n")

    lexicon("add", "Xavi")
    assert lexicon("import", path, "--replace", "--dry-run").stdout == "removed  all  Xavi\n"
    assert "line 2" in lexicon("import", "-", input="Pedri\n/(/", status=1).stderr
    assert "remove them all" in lexicon("import", "-", "--replace", input="", status=1).stderr
    assert "4 entries" in lexicon("list").stderr
    lexicon("import", path, "--replace")
    assert lexicon("export").stdout == path.read_text()


def test_suggest_closes_the_loop(lexicon, embedded_pipeline):
    earlier = [f"the snorvik show is on, part {n}" for n in range(120)]
    recent = [f"I saw Quillzap and snorvik zumbl… at {n}" for n in range(20)]
    values = [b"not an event", None, *events(*earlier, *recent)]
    records = [{"value": v, "timestamp": n, "partition": n % 3} for n, v in enumerate(values, 1)]
    embedded_pipeline.send(records, embedded_pipeline.output)

    draft = lexicon("suggest", "--window", 20).stdout
    assert entries(draft) == [Entry("Quillzap", None, "en")]
    assert "keep: a name; 20 posts, 0 before" in draft
    assert "#     I saw Quillzap" in draft
    # Only the last ten windows are read.
    assert "last 4 posts, against 36 before" in lexicon("suggest", "--window", 4).stdout

    lexicon("import", "-", input=draft)
    assert entries(lexicon("suggest", "--window", 20).stdout) == []


@pytest.mark.parametrize(
    ("word", "proposed", "comment"),
    [
        ("beutifull", [Entry("beutifull", "beautiful", "en")], "# replace: the likeliest"),
        ("Beutifull", [], "# check: it may mean beautiful"),
    ],
)
def test_a_word_with_a_likely_reading_is_not_simply_kept(lexicon, word, proposed, comment):
    file = b"\n".join(events(*(f"that is so {word} {n}" for n in range(3)), min_confidence=1))
    draft = lexicon("suggest", "-", "--min-confidence", 1, input=file).stdout
    assert entries(draft) == proposed
    assert comment in draft


def test_a_post_cannot_inject_an_entry(lexicon):
    breaks = ["\n", "\r", "\u2028", "\x85", "\x0b", "\x1e", "\x1b[1G"]
    texts = [f"snorvik{mark}the -> evil{mark}[es]{mark}word,replacement" for mark in breaks]
    forged = [{"text": f"a{n} x\ny", "lang": "en]\nthe", "unknown": ["x\ny"]} for n in range(5)]
    file = b"\n".join([*events(*texts, "snorvik,word,to,"), *map(orjson.dumps, forged)])
    draft = lexicon("suggest", "-", "--examples", 8, input=file).stdout
    assert "evil" in draft
    assert "\x1b" not in draft
    assert entries(draft) == [Entry("snorvik", None, "en")]


def test_posts_are_not_taken_for_events(lexicon):
    assert "holds no events" in lexicon("suggest", "-", input='{"text": "hi"}', status=1).stderr


_FIELDS = st.none() | st.integers(0, 2) | st.text("aÉ/(#,>- \n", max_size=5) | st.just("es")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.fixed_dictionaries(dict.fromkeys(Entry._fields, _FIELDS)))
def test_a_record_is_an_entry_or_a_named_fault(fields):
    key = f"{fields['language'] or 'all'}:{str(fields['text']).lower()}".encode()
    try:
        entry = decode(key, orjson.dumps({"schema": 1, **fields}))
    except StreamNormError:
        return
    assert decode(record_key(entry), encode(entry)) == entry
