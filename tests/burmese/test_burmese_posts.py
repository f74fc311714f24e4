import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm import Normalizer
from stream_norm.categories import CATEGORIES
from stream_norm.pipeline.spans import apply_edits

CHANGES = [
    ("ျမန္မာစာကို ေလ့လာေနပါတယ္။", "မြန်မာစာကို လေ့လာနေပါတယ်။", "zawgyi", "encoding"),
    ("အဂၤလိပ္စာ ၁၀ေယာက္", "အင်္ဂလိပ်စာ ၁၀ယောက်", "zawgyi", "encoding"),
    ("မဂၤလာပါ", "မင်္ဂလာပါ", "zawgyi", "encoding"),
    ("အေရးပါ", "အရေးပါ", "zawgyi", "encoding"),
    ("ေဂ်ာ္နီနဲ႔ဂ်က္ကီ", "ဂျော်နီနဲ့ဂျက်ကီ", "zawgyi", "encoding"),
    ("ကေ\u25ccျးဇူး", "ကျေးဇူး", "marks", "encoding"),
    ("ကျေး\u200bဇူး", "ကျေးဇူး", "marks", "encoding"),
    ("၀ံပုလွေ", "ဝံပုလွေ", "lookalike", "encoding"),
    ("ချစ်စ်စ်စ်", "ချစ်", "repetition", "repetition"),
    ("ကျေးဇူးတငျပါတယ်", "ကျေးဇူးတင်ပါတယ်", "similarity", "spelling"),
    ("br lote ny ll", "ဘာ လုပ် နေ လဲ", "myanglish", "phonetic"),
    ("ma thi bu", "မ သိ ဘူး", "myanglish", "phonetic"),
    ("min ga lar par", "မင်္ဂလာ ပါ", "myanglish", "phonetic"),
    ("ကုိယ်တုိင်", "ကိုယ်တိုင်", "marks", "encoding"),
    ("အရမ်းေကာင်းတယ်", "အရမ်းကောင်းတယ်", "marks", "encoding"),
    ("ကော\u200bင်းတယ်", "ကောင်းတယ်", "marks", "encoding"),
    ("ဘ၀မှာ ၀င်ငွေ", "ဘဝမှာ ဝင်ငွေ", "lookalike", "encoding"),
    ("၁၉၉ဝ ခုနှစ်", "၁၉၉၀ ခုနှစ်", "lookalike", "encoding"),
    ("ကျပ် ၅ဝဝဝ", "ကျပ် ၅၀၀၀", "lookalike", "encoding"),
    ("လေယာဥ် စျေး", "လေယာဉ် ဈေး", "lookalike", "encoding"),
    ("ဓါတ်ပုံ", "ဓာတ်ပုံ", "lookalike", "encoding"),
    ("အောင်မြင်ပါစေစစစစ!!!", "အောင်မြင်ပါစေ!!!", "repetition", "repetition"),
    ("လှတယ်ယ်ယ်", "လှတယ်", "repetition", "repetition"),
    ("အများကြီးးးး", "အများကြီး", "repetition", "repetition"),
    ("ကွီး မွီးဂါးစားမယ်", "ကိုကြီး မုန့်ဟင်းခါးစားမယ်", "wordlist", "slang"),
    ("ကျနော်သွားမယ်", "ကျွန်တော်သွားမယ်", "wordlist", "shortening_other"),
    ("ထမင်းမစားရသေးဘူ", "ထမင်းမစားရသေးဘူး", "wordlist", "spelling"),
    ("တက္ကသိုရ်တက်တယ်", "တက္ကသိုလ်တက်တယ်", "similarity", "typo"),
    ("ဒီကိစ်စကို", "ဒီကိစ္စကို", "context", "spelling"),
    ("ဆုံးဖျက်ချက်ချမယ်", "ဆုံးဖြတ်ချက်ချမယ်", "context", "spelling"),
    ("nay kg lar?", "နေကောင်း လား?", "myanglish", "phonetic"),
    ("phone wal chin tl", "phone ဝယ် ချင် တယ်", "myanglish", "phonetic"),
]


@pytest.mark.parametrize(("text", "expected", "analyzer", "category"), CHANGES)
def test_changes(normalizer, text, expected, analyzer, category):
    post = normalizer.normalize(text, "my")
    assert post.normalized == expected
    assert {(edit.analyzer, edit.category) for edit in post.edits} == {(analyzer, category)}
    assert normalizer.normalize(expected, "my").edits == []


@pytest.mark.parametrize(("text", "expected", "analyzer", "category"), CHANGES)
def test_what_is_disabled_makes_no_edit(text, expected, analyzer, category):
    edits = Normalizer(disable_analyzers=[analyzer]).normalize(text, "my").edits
    assert analyzer not in {edit.analyzer for edit in edits}
    edits = Normalizer(disable_categories=[category]).normalize(text, "my").edits
    assert category not in {edit.category for edit in edits}


@pytest.mark.parametrize(
    "text",
    [
        "မနက်ဖြန် ကျောင်းသွားရမယ်။",
        "ဦးကျော်ဇင်ထွန်းက မန္တလေးမှာ နေတယ်",
        "၇ရက် ၂ဝက် ၁၀၀ကျပ် ၃.၅ ၀၉၇၈၀ ၄:၃၀ ၀ ဒီဂရီ",
        "မမ ဟားဟားဟား",
        "ဂောတမ ဒွါရ",
        "ဒီ video က nice ပဲ",
        "tmrသွားမှာလား okလေ",
        "I love this phone so much",
        "A chain holds the gate shut",
        "pls send it to me, thx",
        "#ကွီး #ေကာင္း @ကွီး https://example.com/ကွီး `ကွီး` 👨‍👩‍👧",
        "ကျောင်း\u200bသွား",
        "ဒေါ်\u200bဇာ\u200bခြည်\u200bလွင် ရေ\u200bဘူး",  # places to break a line
        "မက်ဆေ့ချ်ပို့ မက်ဆေ့ခ်ျပို့",
        "၂၈ံ ၇ံ ၃၀ံ",  # degrees
        "မစ်စ်ယူ",
        "ပညာ့အလင်း ဆရာ့အိမ်",  # possessives
        "အကိုလာပြီ",
        "ဟီလတန်ဟိုတယ်",
        "မႂ်ႇသုင်ၶႃႈ ၵိၼ်ၶဝ်ႈယဝ်ႉႁႃႉ",  # Shan
    ],
)
def test_stays(normalizer, text):
    assert normalizer.normalize(text, "my").edits == []


def test_tokens_are_words(normalizer):
    post = normalizer.normalize("ကျောင်းသား၁၀ယောက်busနဲ့လာတယ်။ @sam", "my")
    assert " ".join(t.text for t in post.tokens) == "ကျောင်းသား ၁၀ ယောက် bus နဲ့ လာ တယ် ။ @sam"
    assert [t.kind for t in post.tokens[:2]] == ["word", "number"]
    assert (post.words, post.oov, [e.text for e in post.entities]) == (6, 0, ["@sam"])


def test_zawgyi_tokens_point_into_the_original(normalizer):
    tokens = normalizer.normalize("ေက်ာင္းသားေတြလာၿပီ", "my").tokens
    assert [t.text for t in tokens] == ["ေက်ာင္းသား", "ေတြ", "လာ", "ၿပီ"]
    assert [t.normalized for t in tokens] == ["ကျောင်းသား", "တွေ", "လာ", "ပြီ"]


def test_a_post_may_mix_the_encodings(normalizer):
    unicode = "မြန်မာပြည်မှာ မိုးများတယ်"
    for zawgyi, converted in (("ေက်းဇူး", "ကျေးဇူး"), ("ေက်းဇူးတင္ပါတယ္ " * 4, "ကျေးဇူးတင်ပါတယ် " * 4)):
        post = normalizer.normalize(f"{unicode} {zawgyi}", "my")
        assert post.normalized == f"{unicode} {converted}"


def test_zawgyi_that_is_not_converted_is_not_read_as_unicode():
    post = Normalizer(disable_analyzers=["zawgyi"]).normalize("ေက်းဇူးတင္ပါတယ္", "my")
    assert (post.edits, post.unknown) == ([], [post.text])


def test_without_icu_zawgyi_is_flagged():
    script = (
        "import sys, stream_norm\n"
        "sys.modules['icu'] = None\n"
        "post = stream_norm.Normalizer().normalize('ကွီးလာပြီလား ေက်းဇူးတင္ပါတယ္')\n"
        "assert post.normalized == 'ကိုကြီးလာပြီလား ေက်းဇူးတင္ပါတယ္', post\n"
        "assert post.unknown == ['ေက်းဇူးတင္ပါတယ္'], post"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_script_tells_the_language_but_myanglish_needs_it_given(normalizer):
    assert normalizer.normalize("ကွီး လာပြီ").normalized == "ကိုကြီး လာပြီ"
    assert normalizer.normalize("ေက်းဇူးတင္ပါတယ္").normalized == "ကျေးဇူးတင်ပါတယ်"
    text = "ဒီနေ့တော့ အလုပ်များနေတယ် nay kg lar"
    assert normalizer.normalize(text).normalized == text
    assert normalizer.normalize(text, hint="my").normalized.endswith("နေကောင်း လား")


def test_no_slur_is_written(normalizer):
    for text in ("ka lar twy lar tl", "kalar", "ကုလာလူမျိုး", "lee pl"):
        normalized = normalizer.normalize(text, "my").normalized
        assert "ကုလား" not in normalized and "လီး" not in normalized


def test_only_the_expanded_style_replaces_older_spellings(normalizer):
    assert normalizer.normalize("လူတယောက်", "my").edits == []
    assert Normalizer(style="expanded").normalize("လူတယောက်", "my").normalized == "လူတစ်ယောက်"


def test_min_confidence_leaves_guesses_out():
    post = Normalizer(min_confidence=0.96).normalize("တက္ကသိုရ် ကွီး nay kg lar", "my")
    assert post.normalized == "တက္ကသိုရ် ကိုကြီး nay kg lar"


def test_domain_lexicon(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text(
        "ကွီး\nကား -> မော်တော်ကား\nရွှေ ဘဏ် -> Shwe Bank\nkpay -> KBZPay\nchit tl\n/မွီး.*/\n"
        "[en]\nလာ -> come\n",
        "utf-8",
    )
    normalizer = Normalizer(lexicons=[path])
    for text, expected in {
        "ကွီးလာပြီ": "ကွီးလာပြီ",
        "ဒီကားကို စကားပြော": "ဒီမော်တော်ကားကို စကားပြော",
        "ရွှေဘဏ်မှာ KPayနဲ့": "Shwe Bankမှာ KBZPayနဲ့",
        "ေရႊဘဏ္မွာ ေငြထုတ္မယ္": "Shwe Bankမှာ ငွေထုတ်မယ်",
        "chit tl": "chit tl",
        "မွီးဂါး": "မွီးဂါး",
        "#ကား": "#ကား",
    }.items():
        assert normalizer.normalize(text, "my").normalized == expected
    assert normalizer.normalize("ကွီးလာပြီ", "my").oov == 0
    without = Normalizer(lexicons=[path], disable_analyzers=["domain"])
    assert without.normalize("ကွီးလာပြီ", "my").normalized == "ကိုကြီးလာပြီ"


def test_explain(normalizer):
    (vote,) = normalizer.explain("&amp; တက္ကသိုရ်", "my").votes[-1:]
    assert (vote.start, vote.text, vote.chosen) == (6, "တက္ကသိုရ်", "တက္ကသိုလ်")
    assert list(vote.candidates[0].analyzers) == ["similarity"]
    assert vote.text in [candidate.text for candidate in vote.candidates]


def test_normalize_tokens(normalizer):
    assert normalizer.normalize_tokens(["ကွီး", "nay", "kg", "lar"], "my") == [
        "ကိုကြီး",
        "နေကောင်း",
        "",
        "လား",
    ]


def test_unicode_posts_do_not_load_the_zawgyi_libraries():
    script = (
        "import sys, stream_norm\n"
        "stream_norm.Normalizer().normalize('ကျွန်တော် ကမ္ဘာပတ်ချင်တယ်', 'my')\n"
        "sys.exit('icu' in sys.modules or 'myanmartools' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


PIECES = st.one_of(
    st.sampled_from([text for text, *_ in CHANGES]),
    st.sampled_from([" ", "\n", "\u200b", "#", "@a", "&amp;", "par", "😀", ".", "၀", "ဝ", "ေ"]),
    st.sampled_from(["\u25cc", "ံ", "စ်"]),
    st.text(st.characters(min_codepoint=0x1000, max_codepoint=0x109F), max_size=4),
)


@settings(derandomize=True, max_examples=250, deadline=None)
@given(st.lists(PIECES, max_size=8).map("".join))
def test_the_contract_holds_for_any_text(normalizer, text):
    post = normalizer.normalize(text, "my")
    assert apply_edits(text, post.edits) == post.normalized
    position = 0
    for edit in post.edits:
        assert position <= edit.start < edit.end
        assert text[edit.start : edit.end] == edit.original != edit.replacement
        assert edit.category in CATEGORIES and edit.analyzer in normalizer.analyzers
        position = edit.end
    assert all(text[token.start : token.end] == token.text for token in post.tokens)
    assert "".join("".join(token.text for token in post.tokens).split()) == "".join(text.split())
    assert normalizer.explain(text, "my").post == post
