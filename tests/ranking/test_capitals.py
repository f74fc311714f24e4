"""The capitals model, on a made-up language whose nouns end in -ung or follow `das`."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from stream_norm import Normalizer
from stream_norm.ranking import capitals
from stream_norm.ranking.case_odds import CaseOdds
from stream_norm.training.build import build_pack
from stream_norm.training.capitals import fit_capitals
from stream_norm.training.gold import GoldPost

STEMS = ["".join(letters) for letters in product("bdfgkl", "aeo", "mnrs")]
NOUNS, VERBS = [stem + "ung" for stem in STEMS], [stem + "ieren" for stem in STEMS]
EITHER = ["leben", "essen", "lesen", "gehen"]
RECIPE = """language = "xx"
restores_case = true

[sources]
dictionaries = ["dictionary.txt"]
clean = ["clean.txt"]
gold = ["gold.norm"]
"""


def sentences(count, seed):
    random = Random(seed)
    for _ in range(count):
        either = random.choice(EITHER)
        parts = [
            f"wir {random.choice(VERBS)}",
            f"mit {random.choice(NOUNS).title()}",
            random.choice([f"und das {either.title()}", f"und wir {either}"]),
        ]
        random.shuffle(parts)
        yield f"Ja {' '.join(parts)} ."


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("xx")
    posts = [
        "".join(f"{word.lower() if at % 2 else word}\t{word}\n" for word in text.split())
        for at, text in enumerate(sentences(150, 1))
    ]
    files = {
        "pack.toml": RECIPE,
        "dictionary.txt": "\n".join([*NOUNS, *VERBS, *EITHER, *"ja wir mit und das".split()]),
        "slang.txt": "u -> und\nmt -> mit\nds -> das\n",
        "names.txt": "YouTube\n",
        "clean.txt": "\n".join(sentences(1500, 0)),
        "gold.norm": "\n".join(posts),
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return build_pack(folder, folder)


def recaser(pack):
    normalizer = Normalizer(packs=[pack], restore_case=True, prepare=False)
    return lambda text: normalizer.normalize(text, "xx").normalized


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ja wir bamieren mit bamung .", "Ja wir bamieren mit Bamung ."),
        ("ja und das leben und wir leben .", "Ja und das Leben und wir leben ."),
        ("JA WIR BAMIEREN MIT BAMUNG .", "Ja wir bamieren mit Bamung ."),
        ("Ja wir bamieren mit YouTube .", "Ja wir bamieren mit YouTube ."),
        (
            "ja mit ABD'yi mit dell'Arte mit YouTube'da",
            "Ja mit ABD'yi mit dell'Arte mit YouTube'da",
        ),
        ("ja mit bamung @bamung  #bamung\n%bamung", "Ja mit Bamung @bamung  #bamung\n%bamung"),
    ],
)
def test_capitals_follow_the_word_and_its_neighbours(pack, text, expected):
    assert recaser(pack)(text) == expected


def test_a_new_word_is_judged_by_its_ending(pack):
    odds = CaseOdds(pack.folder)
    assert odds.of_word("zwitschung", 0) > 1 > -1 > odds.of_word("zwitschieren", 0)


def test_correct_sentences_stay(pack):
    recase = recaser(pack)
    assert [text for text in sentences(100, 2) if recase(text) != text] == []


def test_only_case_changes_whatever_came_before(pack, monkeypatch):
    monkeypatch.setattr(capitals, "_CACHE_SIZE", 5)
    random = Random(0)
    pieces = [*NOUNS[:3], *EITHER, "das", "WIR", "bam-dosung", "`das x`", "%", ".", " ", " ", "\n"]
    used = recaser(pack)
    for _ in range(60):
        text = " ".join(random.choices(pieces, k=random.randrange(9)))
        assert used(text) == recaser(pack)(text)
        assert used(text).lower() == text.lower()


def test_trees_of_the_first_release_work_without_the_odds(pack, tmp_path):
    trees = [["new_shape", 0.5, -9.0, ["tail_capitals", 50, -9.0, 9.0]]]
    old = replace(pack, folder=tmp_path, model=replace(pack.model, capitals=trees))
    normalizer = Normalizer(packs=[old], restore_case=True, prepare=False)
    assert normalizer.normalize("wir mit xyzbamung", "xx").normalized == "wir mit Xyzbamung"


def test_a_tidy_sentence_needs_more_than_a_likely_change(pack):
    trees = [["odds", 0, -9.0, ["new_shape", 0.5, -9.0, 0.5]]]  # 62% for a noun's capital
    recase = recaser(replace(pack, model=replace(pack.model, capitals=trees)))
    assert recase("Ja mit bamung") == "Ja mit Bamung"
    assert recase("Ja mit bamung.") == "Ja mit bamung."


def test_posts_that_correct_no_capital_teach_nothing(pack):
    assert fit_capitals(pack, [GoldPost(("u", "Bamung"), ("und", "Bamung"))], []) == []
