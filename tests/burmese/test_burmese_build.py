import json
import re
import shutil

import pytest

from stream_norm import Normalizer
from stream_norm.errors import StreamNormError
from stream_norm.packs.pack import shipped_packs
from stream_norm.training.burmese import build_burmese, latin

SOURCES = {
    "myword_unigram.tsv": "စာအုပ်\t900\nဖတ်\t800\nစာအုပ်ဖတ်\t4\nတယ်\t9000\nစာ\t50\n:)\t7\n",
    "kanaung_wordlists.txt": "\ufeffစာအုပ်\n\n",
    "alt_en_my_translit.txt": "Paris\tပါ ရီ\n",
    "paradance_pairs.tsv": "phatt\tဖတ်\nbook\tဖတ်\n",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(latin, "_ENGLISH_WORDS", 100)
    folder = tmp_path / "my"
    shutil.copytree(shipped_packs()["my"], folder, ignore=shutil.ignore_patterns("pack"))
    recipe = (folder / "pack.toml").read_text("utf-8")
    for old in ("my/lexicon/", "my/myanglish/", ".xz"):
        recipe = recipe.replace(old, "")
    (folder / "pack.toml").write_text(recipe, "utf-8")
    for name, text in SOURCES.items():
        (folder / name).write_text(text, "utf-8")
    return folder


def test_a_pack_is_built_from_its_lists_and_is_the_same_each_time(folder):
    (folder / "slang.txt").write_text("\ufeffဘွတ်ခ် -> စာအုပ်\r\n\r\n", "utf-8")
    assert build_burmese(folder, folder).id == build_burmese(folder, folder).id
    normalizer = Normalizer(packs=[folder])
    assert normalizer.normalize("ဘွတ်ခ်ဖတ်တယ်", "my").normalized == "စာအုပ်ဖတ်တယ်"
    assert normalizer.normalize("phatt tl", "my").normalized == "ဖတ် တယ်"
    assert "ဖတ်" not in normalizer.normalize("book tl", "my").normalized  # a translation
    tokens = normalizer.normalize("စာအုပ်ဖတ်တယ်", "my").tokens
    assert [token.text for token in tokens] == ["စာအုပ်", "ဖတ်", "တယ်"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("slang.txt", "ကွီး\n", "expected `noisy -> standard`"),
        ("slang.txt", "bro -> ကိုကြီး\n", "Burmese syllables"),
        ("slang.txt", "ကြီးေတြ -> ေက်းဇူးတင္ပါတယ္\n", "Zawgyi"),
        ("myword_unigram.tsv", "စာ 5\n", "line 1: expected 2 columns"),
        ("myword_unigram.tsv", "စာ\tmany\n", "not a count"),
        ("myword_unigram.tsv", "", "holds no counts"),
        ("pack.toml", "language = \n", "pack.toml"),
        ("pack.toml", 'language = "my"\n', "lacks"),
        ("words.txt", None, "words.txt, which the pack needs, is missing"),
    ],
)
def test_a_bad_source_is_named(folder, name, text, message):
    if text is None:
        (folder / name).unlink()
    else:
        (folder / name).write_text(text, "utf-8")
    with pytest.raises(StreamNormError, match=message):
        build_burmese(folder, folder)
    assert not (folder / "pack").exists()


def test_an_older_recipe_and_pack_still_work(folder):
    recipe = (folder / "pack.toml").read_text("utf-8")
    later = r"(?m)^(mark_swap|rare_target|literary\w*) = .*|^postpositions = [^]]*]"
    (folder / "pack.toml").write_text(re.sub(later, "", recipe), "utf-8")
    build_burmese(folder, folder)
    lists = json.loads((folder / "pack/lists.json").read_bytes())
    assert lists.pop("postpositions") == [] and "mark_swap" not in lists["costs"]
    (folder / "pack/lists.json").write_text(json.dumps(lists), "utf-8")
    post = Normalizer(packs=[folder]).normalize("စာအုတ်ဖတ်တယ် phatt tl", "my")
    assert post.normalized == "စာအုပ်ဖတ်တယ် ဖတ် တယ်"


def test_a_damaged_pack_is_refused(tmp_path):
    shutil.copytree(shipped_packs()["my"] / "pack", tmp_path / "pack")
    (tmp_path / "pack/costs.npy").write_bytes(b"")
    with pytest.raises(StreamNormError, match="damaged"):
        Normalizer(packs=[tmp_path]).load()
