import csv
import io
import json
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stream_norm.errors import StreamNormError
from stream_norm.training.gold import GoldPost, read_gold

POSTS = [
    GoldPost(("thx", ",", '"', "café"), ("thanks", ",", '"', "café")),
    GoldPost(("screen", "shot", "alot", ";"), ("screenshot", "", "a lot", ";")),
]
ROWS = [row for post in POSTS for row in [*zip(post.raw, post.gold, strict=True), ()]]
PLAIN = "".join("\t".join(row) + "\n" for row in ROWS)
RECORDS = [{"input": post.raw, "output": post.gold} for post in POSTS]


def table(**dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(row or ("", "") for row in ROWS)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "gold").write_bytes(text.encode())
        return read_gold(tmp_path / "gold")

    return read


SAVED = {
    "plain": PLAIN,
    "windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "decomposed": unicodedata.normalize("NFD", PLAIN),
    "stripped": PLAIN.replace("\t\n", "\n").strip(),
    "spaced": "\n\n" + PLAIN.replace("\n\n", "\n \n\n").replace("\t", " \t "),
    "underscore": PLAIN.replace("a lot", "a_lot"),
    "title and header": "Our labels, March\t\n\nRaw\tGold\n" + PLAIN,
    "title": "Labels\n\n" + PLAIN,
    "spreadsheet": table(delimiter="\t"),
    "all quoted": table(delimiter="\t", quoting=csv.QUOTE_ALL),
    "commas": table(),
    "semicolons": table(delimiter=";"),
    "json": json.dumps(RECORDS),
    "indented json": json.dumps(RECORDS, indent=2).replace("input", "Input"),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(read, name):
    assert read(SAVED[name]) == POSTS


def test_tweetnorm_labels_reach_words_inside_tokens(read):
    text = "1234567\tKe tal, wapa? esq Messi\n\tKe 0 Qué\n\twapa 0 guapa\n\tesq 0 es_que\n"
    (post,) = read(text + "\tMessi 1 -\n")
    assert post.gold == ("Qué", "tal,", "guapa?", "es que", "Messi")


@pytest.mark.parametrize("token", ["[", "{", "20270104", '"hi"'])
def test_a_first_token_does_not_pass_for_another_format(read, token):
    assert read(f"{token}\t{token}\nu\tyou\n") == [GoldPost((token, "u"), (token, "you"))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no labelled post"),
        ("[]", "no labelled post"),
        ("thx u\nsee u\n", "no tab"),
        ("a\ta\nu you\nb\tb\n", "line 2.*2 tokens"),
        ("a\ta\nu\tyou\tPRON\n", "line 2.*two columns"),
        ("a\ta\nb\tb\n```\n", "line 3.*no tab"),
        ("gold\traw\nyou\tu\n", "raw column must come first"),
        ('[{"input": ["u"], "output": ["you"]', "not JSON"),
        ('[{"input": ["u"]}]', "post 0: expected `input` and `output`"),
        ('[{"input": "ab", "output": "cd"}]', "lists"),
        ('[{"input": ["u"], "output": []}]', "differ in length"),
        ('[{"input": ["u"], "output": [null]}]', "must be a string"),
        ("n/a\tke tal\n\tke 0 qué\n1234567\tok\n", "line 2: a label needs a post"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(StreamNormError, match=cause):
        read(text)


@settings(derandomize=True, max_examples=200, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from([*'\t\t\n\n ",;[]{}:0u', "1234567", '"input"'])).map("".join))
def test_any_text_gives_aligned_posts_or_a_clear_error(read, text):
    try:
        posts = read(text)
    except StreamNormError as error:
        assert "\n" not in str(error)
    else:
        assert all(len(post.raw) == len(post.gold) > 0 for post in posts)
