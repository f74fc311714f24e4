"""The normalizer as a step of a scikit-learn pipeline. Nothing else in the package imports this."""

import sys
from collections.abc import Collection, Iterable
from copy import deepcopy
from numbers import Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from stream_norm.errors import StreamNormError
from stream_norm.normalizer import MIN_CONFIDENCE, File, Normalizer


# scikit-learn's wrapping of output is off: it would turn a list of texts into a data frame, and a
# vectorizer would then read the column's name as the only document.
class TextNormalizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[misc,call-arg]
    """Normalizes every text of a list, array, series or data frame, and keeps its shape.

    lang: the language of every text; None detects it.
    missing: what a missing value becomes. Vectorizers need a string.
    The rest are the arguments of `Normalizer`.
    """

    def __init__(
        self,
        lang: str | None = None,
        *,
        missing: Any = "",
        languages: Collection[str] | None = None,
        lexicons: Collection[File] = (),
        style: str = "standard",
        restore_case: bool = False,
        min_confidence: float = MIN_CONFIDENCE,
        packs: Collection[File] = (),
        disable_analyzers: Collection[str] = (),
        disable_categories: Collection[str] = (),
    ) -> None:
        self.lang = lang
        self.missing = missing
        self.languages = languages
        self.lexicons = lexicons
        self.style = style
        self.restore_case = restore_case
        self.min_confidence = min_confidence
        self.packs = packs
        self.disable_analyzers = disable_analyzers
        self.disable_categories = disable_categories

    def fit(self, X: Iterable[Any], y: object = None) -> Self:
        """Nothing is learned. This checks the settings and reads the lexicon files afresh."""
        self.__dict__.pop("_built", None)
        self._normalizer()
        shape: tuple[int, ...] = getattr(X, "shape", ())
        numbered = [f"x{n}" for n in range(shape[1] if len(shape) == 2 else 1)]
        self._names = list(getattr(X, "columns", numbered))
        return self

    def transform(self, X: Any) -> Any:
        """A series or data frame gives one with the same labels; anything else an object array."""
        if isinstance(X, str | bytes):
            raise StreamNormError("expected several texts, not one: put it in a list")
        normalizer = self._normalizer()
        pandas = sys.modules.get("pandas")

        def normalized(value: Any) -> Any:
            if not isinstance(value, str):
                if _is_missing(value, pandas):
                    return self.missing
                if not isinstance(value, Real):  # a post such as "2024" is often read as a number
                    raise StreamNormError(f"a post must be a string, not {type(value).__name__}")
            return normalizer.normalize(str(value), self.lang).normalized

        values = np.asarray(X if hasattr(X, "shape") else list(X), dtype=object)
        texts = np.fromiter(map(normalized, values.flat), object).reshape(values.shape)
        if pandas and isinstance(X, pandas.Series):
            return pandas.Series(texts, X.index, name=X.name)
        if pandas and isinstance(X, pandas.DataFrame):
            return pandas.DataFrame(texts, X.index, X.columns)
        return texts

    def get_feature_names_out(self, input_features: Iterable[str] | None = None) -> Any:
        return np.asarray(self._names if input_features is None else input_features, dtype=object)

    def set_output(self, *, transform: str | None = None) -> Self:
        """For pipelines that ask for pandas, which is what pandas input gives anyway."""
        if transform not in (None, "default", "pandas"):
            raise StreamNormError(f"the output can be default or pandas, not {transform}")
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = tags.input_tags.one_d_array = tags.input_tags.allow_nan = True
        tags.transformer_tags.preserves_dtype = []
        return tags

    def __getstate__(self) -> dict[str, Any]:
        """Only the settings are pickled: packs are mapped files."""
        return {name: item for name, item in super().__getstate__().items() if name != "_built"}

    def _normalizer(self) -> Normalizer:
        settings = self.get_params(deep=False)
        del settings["lang"], settings["missing"]
        if "_built" not in self.__dict__ or self._built[0] != settings:
            self._built: tuple[object, Normalizer] = deepcopy(settings), Normalizer(**settings)
        return self._built[1]


def _is_missing(value: Any, pandas: Any) -> bool:
    if isinstance(value, Real):
        return bool(value != value)
    return value is None or (pandas is not None and pandas.isna(value) is True)
