from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm.text.repair import Fix, Repaired, repair
from tests.text.strategies import posts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("tea &amp; cake &gt; toast", "tea & cake > toast"),
        ("tea&amp;amp;cake &amp;lt;3", "tea&cake <3"),
        ("AT&amp;T; R&amp;D", "AT&T; R&D"),
        ("ni&ntilde;o &#39;x&#x27; &#55357;&#56832;", "niño 'x' 😀"),
        ("un cafÃ© mÃ¡s", "un café más"),
        ("It’s a cafÃ© 😀", "It’s a café 😀"),
        ("AsÃ\xad es, Â¿no?", "Así es, ¿no?"),
        ("ADOPCIÃ“N", "ADOPCIÓN"),
        ("el niÃƒÂ±o", "el niño"),
        ("caf&Atilde;&copy; time", "café time"),
        ("home at last ðŸ˜€", "home at last 😀"),
        ("it‚Äôs a caf√©", "it’s a café"),
        ("itвЂ™s late", "it’s late"),
        ("la cittÃ  vecchia", "la città vecchia"),
        ("a â€œfreeâ€ lunch", "a “free” lunch"),
        ("lost ï¿½ï¿½ bytes", "lost \ufffd\ufffd bytes"),
        ("nice \ue415\ue056 day", "nice  day"),
        ("cut off \ud83d", "cut off \ufffd"),
        ("`cut \ud83d`", "`cut \ufffd`"),
        ("\ud83d\ude00", "😀"),
        ("man\u0303ana \u1112\u1161\u11ab", "mañana 한"),
        ("“a”\r\n\t b\u2000&amp;", "“a”\r\n\t b\u2000&"),
        ("https://t.co/a1Bâ€¦ @samâ€™s #teaðŸ˜€", "https://t.co/a1B… @sam’s #tea😀"),
        ("&lt;https://example.com/?a=1&amp;b=2&gt;", "<https://example.com/?a=1&amp;b=2>"),
    ],
    ids=ascii,
)
def test_repairs(text, expected):
    assert repair(text).text == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "R&D; Q&A; fish & chips &notaname; &copy=1",
        "¿Qué tal? 👩‍👩‍👧 ❤️ Сегодня 今日",
        "SÃO PAULO – «CAFÉ» a 30 °C",
        "dijo “SÍ”de nuevo",
        "ATÉ AMANHÃ…",
        "“un café…”",
        "„viel Spaß“",
        "NESCAFÉ® •√•",
        "https://example.com/?q=tea&copy=1&amp;x=2",
        "type `a &amp;&amp; b` or ```\nx &lt; y\n```",
        "#cafe\u0301 @jose\u0301 #EspaÃ±a",
        "e" + "\u0301\u0323" * 20_000,
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_leaves_alone(text):
    assert repair(text) is None


def test_fixes_are_minimal():
    assert repair("cafÃ© &amp; te\u0301 \ue000!").fixes == [
        Fix(3, 5, "é"),
        Fix(6, 11, "&"),
        Fix(13, 15, "é"),
        Fix(16, 17, ""),
    ]


def test_spans_map_back_with_whole_fixes():
    repaired = Repaired("ab--cd__ef", [Fix(2, 4, "XYZ"), Fix(6, 8, "")])
    assert repaired.text == "abXYZcdef"
    assert repaired.to_original(0, 2) == (0, 2)
    assert repaired.to_original(3, 4) == (2, 4)
    assert repaired.to_original(5, 7) == (4, 6)
    assert repaired.to_original(7, 9) == (8, 10)
    assert repaired.to_original(6, 8) == (5, 9)


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(posts)
def test_fixes_rebuild_the_text_and_spans_map_back(text):
    repaired = repair(text)
    (repaired.text if repaired else text).encode()
    if repaired is None:
        return
    origins, position = [], 0
    for start, end, replacement in repaired.fixes:
        assert position <= start < end
        assert text[start:end] != replacement
        origins += [(text[i], (i, i + 1)) for i in range(position, start)]
        origins += [(character, (start, end)) for character in replacement]
        position = end
    origins += [(text[i], (i, i + 1)) for i in range(position, len(text))]
    assert origins == [(c, repaired.to_original(i, i + 1)) for i, c in enumerate(repaired.text)]


@st.composite
def fixes_of(draw, text):
    cuts = sorted(draw(st.sets(st.integers(0, len(text)))))
    spans = [span for span in pairwise(cuts) if draw(st.booleans())]
    return [Fix(*span, draw(st.text("XYZ", max_size=3))) for span in spans]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.data())
def test_two_rounds_of_fixes_compose(data):
    first = Repaired("abcdefgh", data.draw(fixes_of("abcdefgh")))
    later = data.draw(fixes_of(first.text))
    assert first.then(later).text == Repaired(first.text, later).text
