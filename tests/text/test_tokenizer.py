from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm.text import grammar, tokenizer
from stream_norm.text.grammar import EMOTICONS
from stream_norm.text.tokenizer import STOPS, split_chunks, tokenize
from tests.text.strategies import posts

ONE_TOKEN = {
    "word": """
        hello don't it’s don`t what;s gr8 2morrow b4 x2 qz7741 A320 14C amig@s niñ@ U-turn R&D
        e-mail 10-year-old U.S. a.m. Ph.D. w/ w/o b/c km/h amigos/as f*ck sh!t f*** a$$ C# C++
        pingüino cafe\u0301 погода अच्छा ကျေးဇူး col·legi xDrive
    """,
    "number": """
        7 1000000 1st 5km 8pm 8:30pm 90s 90's 24/7 03/11/2026 2026-11-03 1.299,95 $1,249.50 5€
        $70M 50% -3 1920x1080 2º 1er 21h30 30°C
    """,
    "url": """
        https://t.co/a1B http://example.com/u/gr8?r=2&copy=1 HTTP://EXAMPLE.COM example.com
        example.com/x www.example.es example.co.uk youtu.be/a-b ftp://example.org/pub
        https://example.org/wiki/Tea_(meal) https://example.org/año http://localhost:6066/metrics
    """,
    "mention": "@sam @u_r_gr8 @josé @sam.lee @sam@example.social @sam.bsky.social u/sam_1 /u/sam",
    "hashtag": "#tbt #DíaDelNiño #2fast #東京 #भारत #EspaÃ±a",
    "cashtag": "$TSLA $BRK.B",
    "email": "help.u+gr8@example.com o'neil@mail.example.org amig@s.example.com",
    "code": """
        `u` config_dev.yml notes.txt src/u/main.py /usr/bin ~/bin ./run C:\\Users\\u snake_case
        __init__ --dry-run -r -rf r/python os.getcwd() .gitignore root@localhost
    """,
    "emoticon": ":) :-))) :'( ;D :-* :/ :3 xD XD xDDD <3 </3 *.* ^_^ -_- o.O T_T >.< ^^ u.u 8-)",
    "emoji": """
        😀 👏🏾 👩‍👩‍👧 🧑🏽‍🍳 🇦🇷 2️⃣ #️⃣ ❤ ❤️ ❤️‍🔥 ℹ 🩵 \U0001faea
        🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f
    """,
    "punctuation": "... ?! ¿ — #",
    "symbol": "+ € \ud83d",
}


def texts(text):
    return [text[start:end] for _, start, end in tokenize(text)]


@pytest.mark.parametrize(
    ("kind", "text"),
    [(kind, text) for kind, examples in ONE_TOKEN.items() for text in examples.split()],
    ids=ascii,
)
def test_one_token(kind, text):
    assert tokenize(text) == [(kind, 0, len(text))]


@pytest.mark.parametrize(
    "pieces",
    [
        "hola . que",
        "done . it",
        "Status : Done",
        "Reminder : Pack",
        "apples , pears",
        "honey :)",
        "and / or",
        "w/ my",
        "ok ! thx",
        "* hugs *",
        "_ really _",
        "- no",
        "¿ Vienes ?",
        "' tis",
        ". @sam",
        "RT @sam :",
        "@sam ’ s",
        "@sam . Thanks",
        "won !!! @team",
        "#one #two",
        "$TSLA .",
        "see https://t.co/a1B …",
        "“ https://example.com/a1B ” today",
        "( https://example.com/q?k=tmb ) .",
        "https://example.com 見て",
        "見て example.com/a です",
        "http://t.co/a1B . Next",
        "https: …",
        "Lovely ! 👏🏾 🌻 morning",
        "🇦🇷 🇫🇷",
        "top 2️⃣",
        "< 30",
        "( 8 )",
        "`ls` ,",
    ],
)
def test_glued_tokens_come_apart(pieces):
    assert texts(pieces.replace(" ", "")) == pieces.split(" ")


def test_listed_emoticons_are_single_tokens():
    assert "¯\\_(ツ)_/¯" in EMOTICONS
    assert [face for face in EMOTICONS if tokenize(face) != [("emoticon", 0, len(face))]] == []


@pytest.mark.parametrize(
    "chunks",
    [
        ["a", "", "b\nc", ""],
        ["run", "`ls -r /usr`,", "ok"],
        ["see\n```py\nu = r + 1\n```", "ok"],
        ["I", "don`t", "think", "u", "can`t"],
        ["a", "`", "b", "`", "c"],
        ["``so''", "u", "say", "``no''"],
        ["```", "never", "closed"],
    ],
)
def test_only_code_keeps_spaces_in_a_chunk(chunks):
    assert split_chunks(" ".join(chunks)) == chunks


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(posts)
def test_tokens_cover_the_text_and_stay_inside_chunks(text):
    tokens = tokenize(text)
    position = 0
    for kind, start, end in tokens:
        assert position <= start < end
        assert not text[position:start].strip()
        assert kind == "code" or not any(map(str.isspace, text[start:end]))
        position = end
    assert not text[position:].strip()

    chunks = split_chunks(text)
    assert " ".join(chunks) == text
    by_chunk, offset = [], 0
    for chunk in chunks:
        by_chunk += [(kind, offset + start, offset + end) for kind, start, end in tokenize(chunk)]
        offset += len(chunk) + 1
    assert by_chunk == tokens


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(
    st.text("(\"“'‘¿¡«—", max_size=2),
    st.sampled_from(["", "", "@", "#", "https://t.co/"]),
    st.text("xXdDoOuwTrcBséčж83_'’-", min_size=1, max_size=4),
    st.text(".?!…,:;)\"”'’»", max_size=3),
)
def test_the_shortcut_agrees_with_the_grammar(opening, sigil, body, closing):
    chunk = opening + sigil + body + closing
    quick = tokenize(chunk)
    with patch.object(tokenizer, "_match_plain", return_value=None):
        assert tokenize(chunk) == quick


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text("xXdDoOuwTtcBéж中", min_size=1, max_size=4), st.text(STOPS, max_size=4))
def test_stops_after_a_word_leave_it_whole(word, stops):
    alone, tokens = tokenize(word), tokenize(word + stops)
    if alone == [("word", 0, len(word))]:
        assert tokens[:1] == alone and {kind for kind, _, _ in tokens[1:]} <= {"punctuation"}


@pytest.mark.parametrize(
    "unit",
    ["a", "e\u0301", "\u0301", "😀", "😀\u200d", "🇦", "\ud83d", "a.", "a@", "a-", "a_", "a/", "1,",
     "www.", "http://", "`", "`a", ".", "@", "#", "#1", ":", "("],
    ids=ascii,
)  # fmt: skip
def test_long_runs_lose_nothing(unit):
    text = unit * (40_000 // len(unit))
    assert "".join(texts(text)) == text


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(posts)
def test_no_branch_that_could_match_is_skipped(text):
    quick = tokenize(text)
    every = [(kind, grammar._compile(pattern).match, "") for kind, pattern, *_ in grammar._BRANCHES]
    with patch.object(tokenizer, "branches", return_value=every):
        assert tokenize(text) == quick
