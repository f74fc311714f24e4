import pytest

from stream_norm.training.build import build_pack

# Noisy forms that only the labelled posts can teach: no analyzer could guess them.
ANIMALS = {"b": "cat", "c": "dog", "d": "bird", "f": "fish"}
CODES = {f"zq{a}{b}": word for a, word in ANIMALS.items() for b in "ghjklmnpr"}
WORDS = "i the a see you are is good night please thanks people screen shot screenshot wit with q"
SLANG = "u -> you\npls -> please\nthx -> thanks\nppl -> people\ngud -> good\nnite -> night\n"


@pytest.fixture(scope="session")
def codes():
    return CODES


@pytest.fixture(scope="session")
def pack(tmp_path_factory):
    """The folder of a tiny English pack, with the gold that it was trained on."""
    folder = tmp_path_factory.mktemp("pack")
    words = [*WORDS.split(), *ANIMALS.values()]
    posts = [
        f"{opening}\t{opening}\nu\tyou\nsee\tsee\n{code}\t{word}\n"
        for code, word in CODES.items()
        for opening in ("a", "the", "good")
    ]
    files = {
        "pack.toml": 'language = "en"\nunlabelled = ["q"]\n[sources]\n'
        'dictionaries = ["dictionary"]\nraw = ["raw.txt"]\ngold = ["gold.norm"]\n',
        "dictionary": "\n".join(words),
        "raw.txt": "".join(f"{word} {' '.join(words)}\n" for word in words),
        "slang.txt": SLANG,
        "slurs.txt": "badword\n",
        "merges.txt": "screen shot -> screenshot\n",
        "expanded.txt": "ty -> thank you\n",
        "gold.norm": "\n".join(posts),
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    build_pack(folder, folder)
    return folder
