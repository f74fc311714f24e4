from dataclasses import replace
from functools import partial

import pytest
from click.testing import CliRunner

from stream_norm.board.character import Decoder
from stream_norm.board.character_model import FILE, CharacterModel
from stream_norm.cli.character import character
from stream_norm.errors import StreamNormError
from stream_norm.packs.pack import open_pack, shipped_packs
from stream_norm.training.character import build
from stream_norm.training.character.build import Effort, train_character
from stream_norm.training.character.examples import indirect_pairs, listed_pairs
from stream_norm.training.corpus import HELD_OUT, part_of
from stream_norm.training.recipe import read_recipe

SLIGHT = Effort(units=8, characters=10_000, unchanged=300, corrupted=300, epochs=3)
VERBS = ["go", "do", "see", "eat", "say", "read", "sleep", "talk", "play", "look", "cook"]
RECIPE = """language = "xx"
[sources]
dictionaries = []
raw = ["raw.txt"]
clean = ["clean.txt"]
gold = ["absent.norm"]
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "pack.toml").write_text(RECIPE)
    (tmp_path / "slang.txt").write_text("".join(f"{v}in -> {v}ing\n" for v in VERBS[:3]))
    for name, ending in (("raw.txt", "in"), ("clean.txt", "ing")):
        lines = (f"{who} are {verb}{ending} now\n" for verb in VERBS for who in ("we", "you"))
        (tmp_path / name).write_text("".join(lines))
    return tmp_path


def best(path, word):
    decoder = Decoder(CharacterModel.load(path), open_pack(shipped_packs()["en"]).vocabulary)
    return max(decoder.readings(word), key=lambda reading: reading[1])[0]


def test_three_entries_teach_an_operation_for_unseen_words(folder):
    path = train_character(folder, folder, SLIGHT)
    assert best(path, "walkin") == "walking"
    assert best(path, "walking") == "walking"


def test_training_repeats_itself_and_ignores_held_out_lines(folder):
    first = train_character(folder, folder, SLIGHT).read_bytes()
    lines = (f"jumping quickly {number}" for number in range(200))
    held_out = "".join(f"{line}\n" for line in lines if part_of(line) in HELD_OUT)
    assert held_out
    for name in ("raw.txt", "clean.txt"):
        with (folder / name).open("a") as file:
            file.write(held_out)
    assert train_character(folder, folder, SLIGHT).read_bytes() == first


def test_examples_and_likely_mined_pairs_only_shape_the_noise(folder):
    (folder / "examples.txt").write_text("singin -> singing\nayyyyy\n")
    (folder / "mined.tsv").write_text(
        "hopin\thoping\t0.6\nhopin\thopping\t0.4\nlatin\tlasting\t0.05\nque\tkuch\t0.7\n"
    )
    recipe = read_recipe(folder)
    expected = {"singin": "singing", "ayyy": "ayyy", "hopin": "hoping"}
    assert dict(indirect_pairs(recipe)) == expected
    assert dict(listed_pairs(recipe)).keys() == {"goin", "doin", "seein"}


@pytest.mark.parametrize(
    ("emptied", "message"), [("slang.txt", "no respellings"), ("raw.txt", "no raw posts")]
)
def test_missing_material_is_named(folder, emptied, message):
    (folder / emptied).write_text("")
    with pytest.raises(StreamNormError, match=message):
        train_character(folder, folder, SLIGHT)
    assert not (folder / FILE).exists()


def test_clean_text_is_optional(folder):
    (folder / "clean.txt").write_text("")
    assert best(train_character(folder, folder, replace(SLIGHT, epochs=20)), "goin") == "going"


def test_the_command_writes_the_model(folder, monkeypatch):
    monkeypatch.setattr(build, "train_character", partial(train_character, effort=SLIGHT))
    result = CliRunner().invoke(character, [str(folder)])
    assert result.stdout.startswith(str(folder / FILE))
    assert best(folder / FILE, "walkin") == "walking"
