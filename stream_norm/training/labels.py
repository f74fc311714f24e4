"""Carry the labels of gold tokens over to the words that our tokenizer finds."""

from collections.abc import Collection
from dataclasses import dataclass

from stream_norm.board.category import Categorizer
from stream_norm.board.rules import Rewriter
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import STANDARD
from stream_norm.text.case import DEFAULT_SCRIPT, Script
from stream_norm.text.tokenizer import tokenize
from stream_norm.training.gold import GoldPost


@dataclass(frozen=True)
class Labelled:
    text: str
    words: dict[int, tuple[str, str]]  # offset -> the word and its right form, both folded


def label_words(post: GoldPost, script: Script = DEFAULT_SCRIPT) -> Labelled:
    fold, lower = script.fold, script.lower
    words: dict[int, tuple[str, str]] = {}
    offset = 0
    for raw, gold, following in zip(post.raw, post.gold, [*post.gold[1:], None], strict=True):
        spans = [
            (start, end)
            for kind, start, end in tokenize(raw)
            if kind == "word" or (kind == "number" and len(raw) == 1)
        ]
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


def unchanged(sentence: str, script: Script = DEFAULT_SCRIPT) -> Labelled:
    """A correct sentence."""
    tokens = tuple(sentence.split())
    return label_words(GoldPost(tokens, tokens), script)


class LabelFilter:
    """Keeps what the product must not do out of training."""

    def __init__(self, pack: Pack, disabled_categories: Collection[str]) -> None:
        self._flags = pack.vocabulary.flags
        self._regional = Rewriter(pack.lists.regional)
        self._categorize = Categorizer(pack)
        self._disabled = disabled_categories

    def right_form(self, word: str, form: str) -> str | None:
        """The form to learn; None to learn nothing from this word."""
        if form == word:
            return form
        if self._flags(word) & STANDARD and form in self._regional(word):
            return None
        if "=" in form or "|" in form:
            return None
        return word if self._disabled and self._categorize(word, form) in self._disabled else form

    def __call__(self, post: Labelled) -> Labelled:
        forms = ((at, word, self.right_form(word, form)) for at, (word, form) in post.words.items())
        return Labelled(post.text, {at: (word, form) for at, word, form in forms if form})
