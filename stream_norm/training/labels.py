"""Carry the labels of gold tokens over to the words that our tokenizer finds."""

from collections.abc import Collection, Container
from dataclasses import dataclass

from rapidfuzz.distance import Indel

from stream_norm.board.category import Categorizer
from stream_norm.board.rewriter import Rewriter
from stream_norm.packs.keys import unaccent
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import STANDARD
from stream_norm.pipeline.reading import word_spans
from stream_norm.text.case import DEFAULT_SCRIPT, Script
from stream_norm.text.tokenizer import tokenize
from stream_norm.training.gold import GoldPost
from stream_norm.training.recipe import Recipe


@dataclass(frozen=True)
class Labelled:
    text: str
    words: dict[int, tuple[str, str]]  # offset -> the word and its right form, both folded


def label_words(
    post: GoldPost, script: Script = DEFAULT_SCRIPT, listed: Container[str] = ()
) -> Labelled:
    fold, lower = script.fold, script.lower
    words: dict[int, tuple[str, str]] = {}
    offset = 0
    for raw, gold, following in zip(post.raw, post.gold, [*post.gold[1:], None], strict=True):
        spans = [span[1:] for span in word_spans(raw, tokenize(raw), listed)]
        if gold and following != "":
            if lower(gold) == lower(raw):
                words |= {offset + s: (fold(raw[s:e]), fold(raw[s:e])) for s, e in spans}
            elif len(spans) == 1:
                start, end = spans[0]
                form = gold.removeprefix(raw[:start]).removesuffix(raw[end:])
                if form := " ".join(form.split()):
                    words[offset + start] = (fold(raw[start:end]), fold(form))
        offset += len(raw) + 1
    return Labelled(post.text, words)


def unchanged(sentence: str, pack: Pack) -> Labelled:
    """A correct sentence."""
    tokens = tuple(sentence.split())
    return label_words(GoldPost(tokens, tokens), pack.script, pack.lists.replacements)


class LabelFilter:
    """Keeps what the product must not do out of training."""

    def __init__(self, pack: Pack, recipe: Recipe, disabled_categories: Collection[str]) -> None:
        self._flags = pack.vocabulary.flags
        self._listed = pack.lists.replacements
        self._regional = Rewriter(pack.lists.regional)
        self._categorize = Categorizer(pack)
        self._recipe = recipe
        self._disabled = disabled_categories

    def right_form(self, word: str, form: str) -> str | None:
        """The form to learn; None to learn nothing from this word."""
        if form == word:
            return None if word in self._recipe.unlabelled else form
        if self._flags(word) & STANDARD and form in self._regional(word):
            return None
        if "=" in form or "|" in form:
            return None
        if self._recipe.first_word_labels:
            alike = Indel.normalized_similarity(unaccent(word), unaccent(form))
            if self._flags(word) & STANDARD and alike < 0.3 and word not in self._listed:
                return None  # the rest of an earlier token's label
            form = self._whole(word, form)
        return word if self._disabled and self._categorize(word, form) in self._disabled else form

    def _whole(self, word: str, form: str) -> str:
        """Complete a label that has only the first of its words: never learn to drop the rest."""
        readings = self._listed.get(word, ())
        for reading in () if form in readings else readings:
            if reading.startswith(form + " "):
                return reading
        rest = word[len(form) :]
        cut = unaccent(word).startswith(unaccent(form)) and len(set(rest)) > 1
        return f"{form} {rest}" if cut and self._flags(rest) & STANDARD else form

    def __call__(self, post: Labelled) -> Labelled:
        forms = ((at, word, self.right_form(word, form)) for at, (word, form) in post.words.items())
        return Labelled(post.text, {at: (word, form) for at, word, form in forms if form})
