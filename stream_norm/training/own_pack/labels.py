"""What a user's labelled posts say about single words."""

from collections.abc import Sequence

from stream_norm.normalizer import Normalizer
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import KNOWN, TRUSTED
from stream_norm.training.gold import GoldPost, leave_out
from stream_norm.training.labels import LabelFilter, label_words
from stream_norm.training.own_pack.blend import Pairs
from stream_norm.training.recipe import Recipe
from stream_norm.training.rows import count_forms


def labelled_forms(pack: Pack, recipe: Recipe, gold: Sequence[GoldPost]) -> Pairs:
    """Each word's forms, counted. That a word stayed is news only if the pack might change it."""
    learnable, listed = LabelFilter(pack, recipe, ()), pack.lists.replacements
    usable = leave_out(gold, frozenset(pack.lists.slurs), ())
    forms = count_forms(learnable(label_words(post, pack.script, listed)) for post in usable)
    return {
        word: counts
        for word, counts in forms.items()
        if counts.keys() != {word}
        or word in pack.model.pairs
        or word in listed
        or not pack.vocabulary.flags(word) & TRUSTED
    }


def new_slang(pack: Pack, own: Pairs) -> dict[str, list[str]]:
    """Word-list entries for the replacements that the labels agree on and the pack misses.

    The ranker doubts a label that looks nothing like its word, but trusts the word list.
    """
    normalizer = Normalizer(packs=[pack])
    slang = {}
    for word, forms in own.items():
        (form, times), *others = forms.items()
        if others or form == word or word.isdigit():
            continue
        known = pack.vocabulary.flags(word) & KNOWN
        # One label does not outweigh a dictionary, a list or other labels.
        if times == 1 and (known or word in pack.model.pairs or word in pack.lists.replacements):
            continue
        if pack.script.fold(normalizer.normalize(word, pack.language).normalized) != form:
            slang[word] = [form, word] if known else [form]
    return slang
