"""The English and Spanish lists, as people edit them: slips that a build would accept."""

from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest

from stream_norm.packs.entries import read_entries
from stream_norm.training.recipe import read_recipe

LISTS = ("slang", "misspellings", "words", "names", "examples", "merges", "expanded")


@pytest.fixture(scope="module", params=["en", "es"])
def recipe(request):
    return read_recipe(Path(str(files("stream_norm.resources") / request.param)))


def repeated(recipe, *names):
    entries = [entry for name in names for entry in read_entries(recipe.folder / f"{name}.txt")]
    return [text for text, times in Counter(e.text.lower() for e in entries).items() if times > 1]


def changes(recipe):
    readings = recipe.lists.replacements.items()
    return [(word, form) for word, forms in readings for form in forms if form != word]


@pytest.mark.parametrize("name", LISTS)
def test_no_entry_hides_another(recipe, name):
    assert repeated(recipe, name) == []


def test_a_word_is_slang_or_a_misspelling(recipe):
    assert repeated(recipe, "slang", "misspellings") == []


def test_only_slang_and_misspellings_have_several_readings(recipe):
    """Elsewhere the bar would be written into the post."""
    for pairs in (recipe.lists.expanded, recipe.lists.merges, recipe.examples):
        assert [word for word, form in pairs.items() if "|" in form] == []


def test_a_reading_is_not_itself_noise(recipe):
    noise = {word for word, forms in recipe.lists.replacements.items() if word not in forms}
    assert [pair for pair in changes(recipe) if noise.intersection(pair[1].split())] == []


def test_no_reading_has_a_slur(recipe):
    slurs = set(recipe.lists.slurs)
    pairs = [*changes(recipe), *recipe.lists.expanded.items(), *recipe.lists.merges.items()]
    assert [pair for pair in pairs if slurs.intersection(pair[1].split())] == []


def test_a_word_to_keep_is_not_always_replaced(recipe):
    readings = recipe.lists.replacements
    kept = recipe.words | recipe.lists.names.keys()
    assert sorted(word for word in kept if word not in readings.get(word, [word])) == []
