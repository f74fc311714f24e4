"""Build packs for a made-up language, as docs/languages.md describes."""

import pytest
from click.testing import CliRunner

from stream_norm import Normalizer
from stream_norm.board.analyzer import Word
from stream_norm.board.splitting import Splitting
from stream_norm.cli.main import main
from stream_norm.errors import StreamNormError
from stream_norm.packs.pack import open_pack
from stream_norm.packs.vocabulary import UNSEEN
from stream_norm.training.accent_habits import accent_habits
from stream_norm.training.build import build_pack
from stream_norm.training.dictionaries import read_dictionary

WORDS = "kuća čaša šuma noć dobro jutro hvala molim ne znam ću raditi radit više".split()
SLANG = "hvl -> hvala\nmlm -> molim\ndbr -> dobro\nneznam -> ne znam\nvise' -> više\n"
RECIPE = """language = "xx"
first_word_labels = true
keep_in = ['\\S+ radit ću']
second_script = { "х" = "h", "в" = "v", "л" = "l", "а" = "a" }

[sources]
dictionaries = ["dictionary.txt"]
raw = ["raw.txt"]
gold = ["gold.norm"]
"""
LABELS = {"kuca": "kuća", "casa": "čaša", "hvl": "hvala", "neznam": "ne", "radit": "raditi"}


def write_sources(folder, recipe=RECIPE):
    posts = [
        f"{word}\t{word}\n{raw}\t{gold}\n" for raw, gold in LABELS.items() for word in WORDS[:9]
    ]
    files = {
        "pack.toml": recipe,
        "dictionary.txt": "\n".join(WORDS),
        "raw.txt": "".join(f"{word} {' '.join(WORDS)} @handle\n" for word in WORDS),
        "slang.txt": SLANG,
        "gold.norm": "\n".join(posts),
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write_sources(tmp_path_factory.mktemp("xx"))
    result = CliRunner().invoke(main, ["pack", "build", str(folder)])
    assert result.exit_code == 0, result.output
    return folder


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dobro Kuca, hvl", "dobro Kuća, hvala"),
        ("Хвл", "Хвала"),
        ("neznam", "ne znam"),
        ("molim radit", "molim raditi"),
        ("molim radit ću", "molim radit ću"),
        ("ne vise'", "ne više"),
    ],
)
def test_a_folder_of_data_is_a_language(folder, text, expected):
    assert Normalizer(packs=[folder]).normalize(text, "xx").normalized == expected


def test_the_same_sources_give_the_same_bytes(folder, tmp_path):
    def contents(folder):
        return {path.name: path.read_bytes() for path in (folder / "pack").iterdir()}

    build_pack(write_sources(tmp_path), tmp_path)
    assert contents(tmp_path) == contents(folder)


def test_no_handle_gets_into_a_pack(folder):
    pack = open_pack(folder)
    assert "hvala" in pack.vocabulary.words
    assert not any("handle" in word for word in pack.vocabulary.words)


def test_a_category_can_be_left_out_of_training(tmp_path):
    pack = build_pack(write_sources(tmp_path), tmp_path, ["spelling"])
    assert "kuća" not in pack.model.pairs.get("kuca", {}) and "hvala" in pack.model.pairs["hvl"]


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ("language = ", "pack.toml"),
        ("colour = 1\n" + RECIPE, "unknown setting: colour"),
        (RECIPE.replace("raw.txt", "other.txt"), "other.txt, which the recipe names, is missing"),
        (RECIPE + 'wordfreq = "xx"', "wordfreq has no 'xx': choose from ar, "),
        (RECIPE + 'foreign = ["french"]', "wordfreq has no 'french'"),
        (RECIPE.replace("dictionary.txt", "xx.dic"), "dictionary xx.dic is in none of"),
    ],
)
def test_a_bad_recipe_is_named(tmp_path, recipe, message):
    with pytest.raises(StreamNormError, match=message):
        build_pack(write_sources(tmp_path, recipe), tmp_path)


def test_a_word_list_that_is_not_utf_8_is_named(tmp_path):
    (tmp_path / "words").write_text("kuća", "cp1250")
    with pytest.raises(StreamNormError, match="words is not UTF-8"):
        read_dictionary("words", tmp_path)


def test_hunspell_affixes_are_expanded(tmp_path):
    (tmp_path / "xx.aff").write_text(
        "SET UTF-8\nCIRCUMFIX X\nPFX U Y 1\nPFX U 0 un .\nPFX K Y 1\nPFX K 0 ke/X .\n"
        "SFX S Y 2\nSFX S y ies y\nSFX S 0 s [^y]\nSFX A Y 1\nSFX A 0 an/KX .\n"
    )
    (tmp_path / "xx.dic").write_text("3\ntidy/US\nhidup/A\nĳs\n", "utf-8")
    expected = {"tidy", "tidies", "untidy", "untidies", "hidup", "kehidupan", "ijs"}
    assert read_dictionary("xx.dic", tmp_path) == expected


def test_accent_habits_keep_only_the_exceptions():
    habits = list(accent_habits(["marić", "perić", "jović", "cena", "cela", "cesta", "lice"], "cć"))
    assert habits == ["ći"]


def test_a_word_is_not_split_at_its_apostrophe(folder):
    pack = open_pack(folder)
    propose = Splitting(pack).propose
    assert propose(Word("dobrojutro", UNSEEN, "", [])) == [("dobro jutro", 1.0)]
    assert propose(Word("dobro'jutro", UNSEEN, "", [])) == []
