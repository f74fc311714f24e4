"""A language's folder, as people write it and get it wrong."""

import pytest
from click.testing import CliRunner

from stream_norm.cli.main import main
from stream_norm.errors import StreamNormError
from stream_norm.training.recipe import read_recipe

RECIPE = 'language = "xx"\n[sources]\ndictionaries = ["words.dat"]\n'


def write(folder, recipe=RECIPE, **lists):
    (folder / "pack.toml").write_text(recipe, "utf-8")
    for name, text in lists.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return folder


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        (RECIPE.replace('["words.dat"]', '"words.dat"'), "`dictionaries` must be a list of str"),
        (RECIPE.replace("xx", "pt-BR"), "`language` must be a lower-case code"),
        (RECIPE.replace("xx", "my"), "Burmese has a recipe of its own"),
        ('language = "xx"', r"\[sources\] lacks `dictionaries`"),
        (RECIPE + "guess_accents = true", r"unknown setting: guess_accents. \[sources\] takes"),
        (RECIPE + '[limits]\nbigrams = "5"', "`bigrams` must be a whole number"),
        ('guess_accents = "false"\n' + RECIPE, "must be true or false"),
        ('keyboard = "azerty"\n' + RECIPE, "must be a list of strings"),
        ("second_script = { a = 1 }\n" + RECIPE, "must be a table of strings"),
        ('sounds = ["ph", "f"]\n' + RECIPE, "must be a list of lists of strings"),
        ('sounds = [["ph"]]\n' + RECIPE, r"not \[pattern, replacement\]"),
        ("regional = [['a', '\\1']]\n" + RECIPE, "`regional` has a bad pattern"),
        ('keep_in = ["("]\n' + RECIPE, "`keep_in` has a bad pattern"),
        ('skip_on_new_words = ["cliping"]\n' + RECIPE, "no analyzer 'cliping'"),
    ],
)
def test_a_slip_in_the_recipe_is_named(tmp_path, recipe, message):
    with pytest.raises(StreamNormError, match=rf"pack\.toml: .*{message}"):
        read_recipe(write(tmp_path, recipe))


@pytest.mark.parametrize(
    "text",
    [
        "što -> šta / cu _ a,|#\\S+",
        "\ufeff# Readings\r\n\r\n,,\r\n  što -> šta / cu _ a,|#\\S+  # colloquial\r\n",
        "Što → Šta / ĆU _ A,|#\\S+",
        "s\u030cto\t=>\xa0šta  /  cu _ a,|#\\S+",
        '"što -> šta / cu _ a,|#\\S+",,',
    ],
)
def test_a_context_is_read_however_it_was_typed(tmp_path, text):
    contexts = read_recipe(write(tmp_path, contexts=text)).lists.contexts
    assert contexts == [["što", "šta", "cu", r"a,|#\S+"]]


def test_a_rule_keeps_the_capitals_of_its_syntax(tmp_path):
    text = "(?P<Stem>\\S+)IN$ -> \\g<Stem>ing # as spoken\nh+$ ->\n"
    rules = read_recipe(write(tmp_path, rules=text)).lists.rules
    assert rules == [[r"(?P<Stem>\S+)in$", r"\g<Stem>ing"], ["h+$", ""]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bi -> / ja _", "expected `word -> reading"),
        ("bi -> bih / (?i)ja _", "flags"),
        (r"(b)\1i -> bih / ja _", "the word's pattern takes no back-reference"),
    ],
)
def test_a_context_that_would_fail_on_a_post_is_refused(tmp_path, line, message):
    with pytest.raises(StreamNormError, match=rf"contexts\.txt, line 2: {message}"):
        read_recipe(write(tmp_path, contexts=f"\n{line}\n"))


def test_a_list_of_single_readings_takes_the_first(tmp_path):
    recipe = read_recipe(write(tmp_path, expanded="fr -> for real | fr"))
    assert recipe.lists.expanded == {"fr": "for real"}


def test_a_build_says_what_it_did_not_use(tmp_path):
    write(tmp_path, slang="hvl -> hvala", contexts="bi -> bih / ja _\nbi -> bi / on _", merge="")
    (tmp_path / "words.dat").write_text("hvala ja on")
    result = CliRunner().invoke(main, ["pack", "build", str(tmp_path)])
    assert result.exit_code == 0
    assert [line for line in result.stderr.splitlines() if line.startswith("Warning")] == [
        f"Warning: {tmp_path / 'merge.txt'} was not read: the list's name is merges.txt",
        "Warning: contexts.txt: `bih` is no known word, so add it to words.txt",
    ]


def test_a_build_does_not_replace_a_folder_that_is_no_pack(tmp_path):
    (write(tmp_path) / "pack").mkdir()
    (notes := tmp_path / "pack/notes.txt").write_text("mine")
    assert "is not a pack" in CliRunner().invoke(main, ["pack", "build", str(tmp_path)]).stderr
    assert notes.exists()
