"""Domain lexicon files, as people write them and as spreadsheets save them."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from stream_norm import Normalizer
from stream_norm.errors import StreamNormError
from stream_norm.packs.domain import lexicon_version
from stream_norm.packs.entries import (
    Entry,
    checked_entry,
    format_entries,
    parse_entries,
    read_entries,
)

WORDS = [Entry("Íker"), Entry("gg", "good game"), Entry("ty", "thanks, mate")]


@pytest.fixture
def read(tmp_path):
    def read_file(content):
        path = tmp_path / "words.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_entries(path)

    return read_file


@pytest.mark.parametrize(
    "content",
    [
        "Íker\ngg -> good game\nty -> thanks, mate\n",
        "\ufeffI\u0301ker\r\n\r\ngg->good\u00a0 game\r\nty → thanks, mate",
        "Íker\rgg --> good game\rty => thanks, mate\r",
        "# Mine\nÍker # a name\ngg = good game #slang\n  ty -> thanks, mate  # a, b; c",
        '- Íker\n* "gg" -> “good game”\n• ty -> thanks, mate',
        "noisy -> standard\nÍker\ngg -> good game\nty -> thanks, mate",
        'Word,,\nÍker,,\n,,\n"# a, b",,\ngg -> good game,,\n"ty -> thanks, mate",,',
        'word,replacement\nÍker,\ngg,good game\nty,"thanks, mate"\n',
        'word, replacement\nÍker\ngg, good game\nty, "thanks, mate"\n# the end, at last\n',
        "sep=;\nMy list;\n;\nTERM;Full form\nÍker;\ngg;good game\n;\nty;thanks, mate\n",
        "Standard\tCount\tNoisy\n\t3\tÍker\ngood game\t2\tgg\nthanks, mate\t1\tty\n",
        ',word,replacement,who\n0,Íker,,"a\nb"\n1,gg,good game,\n2,ty,"thanks, mate",c\n',
        "word|replacement\nÍker|\ngg|good game\nword|replacement\nty|thanks, mate",
    ],
)
def test_each_way_to_save_a_list_gives_its_entries(read, content):
    assert read(content) == WORDS


@pytest.mark.parametrize(
    ("content", "entries"),
    [
        ("name,count\nMessi,42", [Entry("Messi")]),
        ("word,lang\nvos,es-AR\nlol,\n", [Entry("vos", None, "es"), Entry("lol")]),
        ("[ES]\nvos\n[all]\nlol", [Entry("vos", None, "es"), Entry("lol")]),
        ("# Mine\nword", [Entry("word")]),
        ("tbt -> #Throwback\nC#", [Entry("tbt", "#Throwback"), Entry("C#")]),
        ("dev -> 🧑\u200d💻", [Entry("dev", "🧑\u200d💻")]),
        ("1k -> 1,000", [Entry("1k", "1,000")]),
        (r"/[a-z]{2,3}\d+|x=y/ # codes", [Entry(r"/[a-z]{2,3}\d+|x=y/")]),
        ("# a\u2028b -> c\n# d\x0be\x85f", []),
    ],
)
def test_entries(read, content, entries):
    assert read(content) == entries


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Messi, Ronaldo", "line 1: this could be a list, a pair or a row"),
        ("Player,Team\nMessi,Miami", "line 1: .* header row"),
        ("Íker\nMessi\t42", "line 2: .* header row"),
        ("gg -> good game,en", "header row"),
        *((f"gg{mark}good game", "header row") for mark in (": ", " - ", " | ", " > ", ";")),
        ('{"gg": "good game"}', "header row"),
        ("1. Messi", "header row"),
        ("name,team\nMessi,Miami", "line 1: name the column 'team'"),
        ("word,term\na,b", "line 1: more than one column could be the word"),
        ("word,replacement\ngg,ok\nty,thanks, mate", "line 3: the row has more cells"),
        ('word,replacement\ngg,"good\nty,thanks', "line 2: the row is not CSV"),
        ("word,replacement\n,good game", "line 2: expected"),
        ("word,language\nvos,Spanish", "line 2: a language is a code"),
        ("\n[English]", "line 2: a language is a code"),
        ("a -> b -> c", "more than one"),
        ("gg ->", "expected"),
        ("g\u200bg", "invisible"),
        ("x" * 201, "at most 200"),
        ("/(/", "bad pattern"),
        ("/(?aLu)a/", "bad pattern"),
        ("/(/ -> x", "takes no replacement"),
        ("/abc/i", "flags go inside"),
        ("/(a{9999}){9999}/", "repeats too much"),
        ("/" + "(" * 40 + "a" + ")+" * 40 + "/", "repeats too much"),
        ("Íker".encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_doubtful_line_is_named(read, content, cause):
    with pytest.raises(StreamNormError, match=cause):
        read(content)


_PIECES = st.sampled_from([*'ab É#/[]",;=>-*\\\t\n\u2028', "word", "->", "all", " # "])
_TEXTS = st.lists(_PIECES, max_size=6).map("".join)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(_TEXTS, st.none() | _TEXTS, st.sampled_from([None, "es"]))
@example("word", "standard", None)
@example("/word,to,a/", None, None)
@example("/a,word,to,a/", None, None)
def test_whatever_is_accepted_is_written_and_read_back_the_same(text, replacement, language):
    try:
        entry = checked_entry(text, replacement, language)
    except StreamNormError:
        return
    assert list(parse_entries("\n".join(format_entries([entry])).split("\n"), "")) == [entry]


def test_the_version_follows_the_meaning_and_not_the_order():
    assert lexicon_version(WORDS) == lexicon_version([Entry("GG", "gone"), *reversed(WORDS)])
    assert lexicon_version(WORDS) != lexicon_version([*WORDS, Entry("gg", "gone")])
    assert lexicon_version([]) is None


@pytest.mark.parametrize(
    ("lexicon", "lang", "text", "normalized"),
    [
        ("Íker", "es", "iiiiker iker Íker", "Íker Íker Íker"),
        ("thx", "en", "thx u", "thx you"),
        ("gg -> good game", "en", "Gg ggggg", "Good game good game"),
        ("Quillzap", "en", "quillzap qiullzap quillzaps", "quillzap Quillzap quillzaps"),
        ("Beet", "en", "a bet", "a bet"),
        ("Toys R Us", "en", "r u at toys r us", "are you at toys r us"),
        ("Gr8 Deals Ltd.", "en", "gr8 deals ltd. is gr8", "gr8 deals ltd. is great"),
        ("Zorblat!", "en", "zooorblat!", "Zorblat!"),
        ("big apple -> New York", "en", "the Big Apple", "the New York"),
        (r"/gr\d/", "en", "gr8 thx", "gr8 thanks"),
        ("[es]\nthx", "en", "thx", "thanks"),
        ("[en]\ngg -> gone\n[all]\ngg -> good game", "en", "gg", "gone"),
        ("gg -> good game", "en", "#gg @gg", "#gg @gg"),
    ],
)
def test_what_an_entry_does(normalizer, lexicon, lang, text, normalized):
    normalizer.set_lexicon(parse_entries(lexicon.split("\n"), ""))
    assert normalizer.normalize(text, lang).normalized == normalized


@pytest.fixture(scope="module")
def normalizer():
    return Normalizer()
