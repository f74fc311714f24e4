"""A small language, and posts in which each of its words has contexts of its own."""

import random
from itertools import product

import pytest
from click.testing import CliRunner

from stream_norm.cli.main import main
from stream_norm.training.build import build_pack

FILLERS = ["".join(letters) for letters in product("bdfgjlmnprsv", "aeiou", "kxz")]
# Each word, and what some of the posts write in its place.
SPELLINGS = {
    "hospital": ["hosptl"],
    "wonderful": ["wondrfull"],
    "because": ["cuz", "cuzz"],
    "garden": ["gardener"],
    "window": ["windw…"],
    "scumbag": ["scumbg"],
    "together": ["Zyntrix"],
    "market": ["hospita"],
    "planet": [],
    "yellow": [],
}
LISTED = {"cuz": "because", "plnet": "planet", "yelow": "yellow", "markt": "market"}
RECIPE = """
language = "en"
sounds = [["z", "s"]]
[sources]
dictionaries = ["dictionary"]
raw = ["raw.txt"]
clean = ["clean.txt"]
gold = ["gold.norm"]
"""


def make_posts(count, noise, seed):
    rng = random.Random(seed)
    for _ in range(count):
        number, word = rng.choice(list(enumerate(SPELLINGS)))
        own = FILLERS[number :: len(SPELLINGS)]
        if SPELLINGS[word] and rng.random() < noise:
            word = rng.choice(SPELLINGS[word])
        yield " ".join([*rng.sample(own, 2), word, *rng.sample(own, 2)])


@pytest.fixture(scope="session")
def posts():
    return list(make_posts(2500, 0.3, seed=1))


@pytest.fixture(scope="session")
def language(tmp_path_factory):
    """Its folder as it would ship: the built pack and the lists, but none of the data."""
    folder = tmp_path_factory.mktemp("language")
    rng = random.Random(0)
    typos = {word + word[-1] * 2: word for word in FILLERS[::2]} | LISTED
    labelled = [*typos.items(), *((f"{word}ology", f"{word}ology") for word in FILLERS)]
    data = {
        "dictionary": [*FILLERS, *SPELLINGS, "gardener", "unseen", "Paris"],
        "raw.txt": [*make_posts(1500, 0, seed=2), "bak Paris plnet", "bax Paris plnet", "gardener"],
        "clean.txt": [*make_posts(800, 0, seed=3), "gardener"],
        "gold.norm": [
            f"{a}\t{b}\n" + "{0}\t{0}\n".format(rng.choice(FILLERS)) for a, b in labelled
        ],
    }
    for name, lines in data.items():
        (folder / name).write_text("\n".join(lines) + "\n", "utf-8")
    (folder / "pack.toml").write_text(RECIPE)
    (folder / "slang.txt").write_text("".join(f"{a} -> {b}\n" for a, b in LISTED.items()))
    (folder / "slurs.txt").write_text("scumbag\n")
    (folder / "mined.tsv").write_text("plnet\tplanet\t0.50\n")
    build_pack(folder, folder)
    for name in data:
        (folder / name).unlink()
    return folder


@pytest.fixture
def run(language, tmp_path, monkeypatch):
    """Run a command in an empty folder, with the small language as the shipped English."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("stream_norm.cli.pack_folders.shipped_packs", lambda: {"en": language})

    def invoke(line, **options):
        return CliRunner().invoke(main, line.split(), catch_exceptions=False, **options)

    return invoke


@pytest.fixture
def posts_file(posts, tmp_path):
    path = tmp_path / "posts.txt"
    path.write_text("\n".join(posts), "utf-8")
    return path
