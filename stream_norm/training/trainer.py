"""Train a pack's model. Whatever is drawn from the labelled posts is drawn out of fold."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from stream_norm.packs.keys import unaccent
from stream_norm.packs.model import Model
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import STANDARD, TRUSTED
from stream_norm.pipeline.editor import Editor
from stream_norm.pipeline.settings import Settings
from stream_norm.training.boosting import export_trees, fit_classifier
from stream_norm.training.capitals import fit_capitals
from stream_norm.training.context_weights import Contest, contests, fit_context
from stream_norm.training.corpus import NEGATIVES
from stream_norm.training.gold import GoldPost, as_written, leave_out, read_gold
from stream_norm.training.labels import LabelFilter, Labelled, label_words, unchanged
from stream_norm.training.operations import operation_costs
from stream_norm.training.recipe import Recipe
from stream_norm.training.rows import Rows, count_forms, rows_for
from stream_norm.training.synthetic import synthetic_pairs

FOLDS = 5
_CLEAN_CAPITALS = 2000  # sentences
# Weights, against 1 for a word of a labelled post.
_EXAMPLE, _LISTED, _UNLISTED, _SYNTHETIC = 0.3, 0.1, 0.07, 0.1
_CLEAN_WORD, _CLEAN_CONTEXT = 0.5, 0.3
_CASUAL = 0.5
_FIRST_READING = 60  # the sightings that a list's first reading stands in for, against 1


@dataclass(frozen=True)
class Fold:
    posts: list[Labelled]
    pack: Pack  # with the pairs and edit costs of the other folds
    rows: Rows


class Trainer:
    """Holds what every training run on one pack shares: the lists' rows and the clean text."""

    def __init__(
        self,
        pack: Pack,
        recipe: Recipe,
        data: Path | None = None,
        disabled_categories: Collection[str] = (),
    ) -> None:
        self._pack = replace(pack, model=Model(), decisions=None)
        self._recipe = recipe
        self._filter = LabelFilter(pack, recipe, disabled_categories)
        sources = recipe.sources
        clean = recipe.lines(data, sources.clean, NEGATIVES) if data else ()
        self._clean = [unchanged(sentence, pack) for sentence in clean]
        self._cased = [p for name in sources.cased for p in read_gold(data / name)] if data else []

        listed = {word: rs[0] for word, rs in pack.lists.replacements.items() if len(rs) == 1}
        self._written = [*listed.items(), *recipe.examples.items()]
        self._base = base = self._with(Model(operations=operation_costs(self._written)))
        examples = self._forms(recipe.examples.items())
        clean_words = {
            word: forms
            for word, forms in count_forms(self._clean).items()
            if word not in pack.lists.replacements
        }
        self._shared_rows = [
            rows_for(base, examples, _EXAMPLE),
            rows_for(base, self._forms(listed.items()), _LISTED),
            # As if they were not listed, the entries teach the other analyzers' worth.
            rows_for(base, self._forms(listed.items()), _UNLISTED, disabled={"wordlist"}),
            rows_for(base, self._forms(synthetic_pairs(base, self._written).items()), _SYNTHETIC),
            rows_for(base, clean_words, _CLEAN_WORD),
        ]

    def usable(self, posts: Iterable[GoldPost]) -> list[GoldPost]:
        return leave_out(posts, frozenset(self._pack.lists.slurs), self._recipe.unlabelled)

    def train(self, posts: Sequence[GoldPost]) -> Pack:
        """The pack with a model trained on these posts."""
        folds = self.folds(posts)
        held: list[Contest] = []
        # However little clean text there is, it must hold its own against the labelled posts.
        clean_weight = min(max(len(posts) / (len(self._clean) or 1), _CLEAN_CONTEXT), 5.0)
        for number, fold in enumerate(folds):
            editor = Editor(self.pack_for(fold, folds), Settings())
            clean = self._clean[number::FOLDS]
            lowered = [replace(post, text=post.text.lower()) for post in fold.posts]
            held += contests(editor, fold.posts, 0.5)
            held += contests(editor, lowered, 0.5)
            held += contests(editor, clean, clean_weight)
            # Correct text must also survive without its capitals and full stop.
            casual = [replace(post, text=post.text.lower().rstrip(".")) for post in clean]
            held += contests(editor, casual, clean_weight * _CASUAL)
        model = self._counted([post for fold in folds for post in fold.posts])
        trees = export_trees(fit_classifier(self.rows(folds)))
        model = replace(model, trees=trees, context=fit_context(held))
        return self._with(replace(model, capitals=self.capitals(posts)))

    def capitals(self, posts: Sequence[GoldPost]) -> list[object]:
        if not (self._recipe.restores_case and posts):
            return []
        clean = (sentence.text for sentence in self._clean[:_CLEAN_CAPITALS])
        return fit_capitals(self._pack, self.usable(posts), clean)

    def folds(self, posts: Sequence[GoldPost]) -> list[Fold]:
        cased = as_written(self.usable(posts), self._cased)
        script, listed = self._pack.script, self._pack.lists.replacements
        labelled = [self._filter(label_words(post, script, listed)) for post in cased]
        folds = []
        for number in range(FOLDS):
            others = [post for at, post in enumerate(labelled) if at % FOLDS != number]
            pack = self._with(self._counted(others))
            own = labelled[number::FOLDS]
            folds.append(Fold(own, pack, rows_for(pack, count_forms(own), 1.0)))
        return folds

    def rows(self, folds: Iterable[Fold]) -> Rows:
        return Rows.join([*self._shared_rows, *(fold.rows for fold in folds)])

    def pack_for(self, fold: Fold, folds: Iterable[Fold]) -> Pack:
        """A pack whose trees have not seen the fold."""
        classifier = fit_classifier(self.rows(other for other in folds if other is not fold))
        return self._with(replace(fold.pack.model, trees=export_trees(classifier)))

    def _counted(self, posts: Iterable[Labelled]) -> Model:
        flags, listed = self._pack.vocabulary.flags, self._pack.lists.replacements
        counted = {word: self._credible(word, forms) for word, forms in count_forms(posts).items()}
        pairs = {
            word: forms
            for word, forms in counted.items()
            if forms
            # That a trusted word stayed is no news, and one sighting of a code or handle is none.
            if forms.keys() != {word}
            or word in listed
            or (not flags(word) & TRUSTED and word in self._pack.vocabulary.words)
        }
        # Where the labellers had no say, the lists speak for them.
        for word in sorted(self._recipe.unlabelled & listed.keys()):
            pairs[word] = dict.fromkeys(listed[word], 1) | {listed[word][0]: _FIRST_READING}
        seen = [(word, form) for word, forms in pairs.items() for form in forms]
        return Model(pairs, operation_costs([*self._written, *seen]))

    def _credible(self, word: str, forms: dict[str, int]) -> dict[str, int]:
        """A few labels are too little to overrule the lists, or to change a word of edited text."""
        if readings := self._pack.lists.replacements.get(word):
            stray = self._recipe.stray_labels
            return {form: n for form, n in forms.items() if n > stray or form in readings}
        stats = self._pack.vocabulary.stats(word)
        if not (stats.flags & STANDARD and stats.clean):
            return forms
        return {f: n for f, n in forms.items() if n > 1 or unaccent(f) == unaccent(word)}

    def _forms(self, pairs: Iterable[tuple[str, str]]) -> dict[str, dict[str, int]]:
        forms = ((word, self._filter.right_form(word, form)) for word, form in pairs)
        return {word: {form: 1} for word, form in forms if form}

    def _with(self, model: Model) -> Pack:
        return replace(self._pack, model=model)
