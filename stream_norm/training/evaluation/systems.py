"""What gets scored: a built pack, or its tables with a model trained for the occasion."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from stream_norm.errors import StreamNormError
from stream_norm.packs.pack import Pack
from stream_norm.training.gold import GoldPost, leave_out
from stream_norm.training.labels import label_words
from stream_norm.training.recipe import RECIPE, read_recipe

if TYPE_CHECKING:
    from stream_norm.training.trainer import Trainer

# A pack knows about half of the distinct replacements of posts that it has not seen.
_SEEN_SHARE, _ENOUGH_PAIRS = 0.85, 30


@dataclass(frozen=True)
class System:
    pack: Pack
    training: Sequence[GoldPost] | None  # None for a pack as it was built
    numbers: Sequence[int]  # of the posts that it answers for


class Workbench:
    """A built pack, with the recipe beside it if there is one."""

    def __init__(
        self,
        pack: Pack,
        data: Path | None = None,
        disabled_categories: Collection[str] = (),
        progress: Callable[[str], None] = lambda step: None,
    ) -> None:
        self.pack = pack
        self.progress = progress
        self.warnings: list[str] = []
        folder = pack.folder.resolve().parent
        self._recipe = read_recipe(folder) if (folder / RECIPE).exists() else None
        self._data = data
        self._disabled = disabled_categories

    def usable(self, posts: Iterable[GoldPost]) -> list[GoldPost]:
        unlabelled = self._recipe.unlabelled if self._recipe else ()
        return leave_out(posts, frozenset(self.pack.lists.slurs), unlabelled)

    def as_built(self, path: Path, posts: Sequence[GoldPost], numbers: Sequence[int]) -> System:
        if reason := self._sign_of_training(path, posts):
            self.warnings.append(
                f"Pack {self.pack.id} {reason}. These scores say nothing about new posts: "
                "use --folds 5, or --train with another file."
            )
        return System(self.pack, None, numbers)

    def trained_on(
        self, training: Sequence[GoldPost], posts: Sequence[GoldPost], numbers: Sequence[int]
    ) -> System:
        seen = {post.key for post in training}
        if shared := sum(posts[number].key in seen for number in numbers):
            self.warnings.append(
                f"{shared:,} of the {len(numbers):,} scored posts are also training posts. "
                "--except with the training file leaves them out."
            )
        return System(self.train(training), self.usable(training), numbers)

    def cross_validated(
        self, posts: Sequence[GoldPost], folds: int, numbers: Sequence[int]
    ) -> Iterator[System]:
        """Every post trains; those of `numbers` are scored, by the model that has not seen them."""
        fold_of = assign_folds(posts, folds)
        for fold in sorted({fold_of[number] for number in numbers}):
            training = [post for post, own in zip(posts, fold_of, strict=True) if own != fold]
            pack = self.train(training, f"fold {fold + 1} of {folds}: ")
            scored = [number for number in numbers if fold_of[number] == fold]
            yield System(pack, self.usable(training), scored)

    def train(self, posts: Sequence[GoldPost], label: str = "") -> Pack:
        self.progress(f"{label}training on {len(posts):,} posts")
        return self.trainer.train(posts)

    @cached_property
    def trainer(self) -> "Trainer":
        from stream_norm.training.trainer import Trainer  # scikit-learn is slow to import

        if self._recipe is None:
            raise StreamNormError(f"training needs the {RECIPE} that {self.pack.folder} came from")
        sources = self._recipe.sources
        data = self._data or self._recipe.folder
        missing = [name for name in (*sources.clean, *sources.cased) if not (data / name).is_file()]
        if missing and self._data:
            raise StreamNormError(f"{data / missing[0]}, which the recipe names, is missing")
        if missing:
            self.warnings.append(
                f"Trained without {', '.join(missing)}, unlike the built pack: "
                "give their folder with --data."
            )
        return Trainer(self.pack, self._recipe, None if missing else data, self._disabled)

    def _sign_of_training(self, path: Path, posts: Sequence[GoldPost]) -> str | None:
        if self._recipe:
            for name in (*self._recipe.sources.gold, *self._recipe.sources.cased):
                # A bare file name, such as gold.norm, is too common to go by.
                parts = Path(name).parts
                if path.resolve() == (self._recipe.folder / name).resolve() or (
                    len(parts) > 1 and path.resolve().parts[-len(parts) :] == parts
                ):
                    return f"was trained on this file ({name})"
        labelled = (label_words(post, self.pack.script) for post in self.usable(posts))
        pairs = {p for post in labelled for p in post.words.values() if p[0] != p[1]}
        learned = self.pack.model.pairs
        known = sum(form in learned.get(word, ()) for word, form in pairs)
        if len(pairs) >= _ENOUGH_PAIRS and known >= _SEEN_SHARE * len(pairs):
            return (
                f"seems to have been trained on these posts: it learned {known:,} of their "
                f"{len(pairs):,} distinct replacements"
            )
        return None


def assign_folds(posts: Sequence[GoldPost], folds: int) -> list[int]:
    """Deal the posts out in turn. Copies of a post go to one fold, so that none is given away."""
    order: dict[str, int] = {}
    assigned = [order.setdefault(post.key, len(order)) % folds for post in posts]
    if len(order) < folds:
        raise StreamNormError(f"{folds} folds need {folds} distinct posts; there are {len(order)}")
    return assigned
