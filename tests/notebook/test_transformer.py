import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import clone, config_context
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

from stream_norm import StreamNormError
from stream_norm.sklearn import TextNormalizer

NOISY, CLEAN = "thx, u r gr8", "thanks, you are great"


def test_missing_values_of_every_kind():
    values = [NOISY, None, float("nan"), np.float32("nan"), pd.NA, pd.NaT, "", 2024]
    assert list(TextNormalizer("en").transform(values)) == [CLEAN, *[""] * 6, "2024"]
    assert list(TextNormalizer(missing=None).transform([float("nan")])) == [None]


def test_the_shape_and_labels_are_kept():
    step = TextNormalizer("en")
    assert step.transform(np.array([[NOISY, "ok"]])).tolist() == [[CLEAN, "ok"]]
    assert step.transform(text for text in [NOISY]).tolist() == [CLEAN]
    assert step.transform([]).shape == (0,)
    frame = pd.DataFrame({"a": [NOISY, None], "b": [None, NOISY]}, [7, 3], dtype="string")
    assert step.fit_transform(frame).to_dict() == {"a": {7: CLEAN, 3: ""}, "b": {7: "", 3: CLEAN}}
    assert list(step.get_feature_names_out()) == ["a", "b"]
    assert step.transform(frame["a"]).to_dict() == {7: CLEAN, 3: ""}


@pytest.mark.parametrize("output", ["default", "pandas"])
def test_a_vectorizer_sees_the_texts(output):
    with config_context(transform_output=output):
        steps = make_pipeline(TextNormalizer("en"), CountVectorizer())
        assert steps.fit_transform([NOISY, None]).toarray().tolist() == [[1] * 4, [0] * 4]
    assert list(steps.get_feature_names_out()) == ["are", "great", "thanks", "you"]


def test_columns_of_a_column_transformer():
    frame = pd.DataFrame({"text": [NOISY], "likes": [3]})
    columns = make_column_transformer((TextNormalizer("en"), ["text"]), remainder="passthrough")
    assert columns.set_output(transform="pandas").fit_transform(frame).to_dict("records") == [
        {"textnormalizer__text": CLEAN, "remainder__likes": 3}
    ]


def test_cloning_pickling_and_changing_settings(tmp_path):
    lexicon = tmp_path / "words.txt"
    lexicon.write_text("zq -> zebra quota\n")
    step = TextNormalizer("en", lexicons=[lexicon]).fit(["zq"])
    for copy in (clone(step), pickle.loads(pickle.dumps(step)), step):
        assert copy.transform(["zq"])[0] == "zebra quota"
    lexicon.write_text("zq -> zero quality\n")
    assert step.fit_transform(["zq"])[0] == "zero quality"
    assert step.set_params(disable_analyzers=["domain"]).transform(["zq"])[0] != "zero quality"


def test_mistakes_are_named():
    with pytest.raises(StreamNormError, match="put it in a list"):
        TextNormalizer().transform(NOISY)
    with pytest.raises(StreamNormError, match="not bytes"):
        TextNormalizer().transform([b"thx"])
    with pytest.raises(StreamNormError, match="unknown style"):
        TextNormalizer(style="formal").fit([])


def test_the_library_imports_none_of_this():
    code = "import sys, stream_norm; stream_norm.Normalizer().normalize('thx'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "stream_norm.normalizer" in modules
    assert {"sklearn", "pandas", "fastapi", "stream_norm.notebook"}.isdisjoint(modules)


def test_the_recipes_in_the_docs():
    page = (Path(__file__).parents[2] / "docs" / "notebooks.md").read_text("utf-8")
    names = {}
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(code, names)
    posts = names["posts"]
    assert posts["normalized"][0] == CLEAN
    assert list(posts["normalized"].isna()) == list(posts["text"].isna()) == [0, 1, 0, 0]
    assert list(posts["by_language"].isna()) == [0, 1, 0, 0]
    assert "quiero" in posts["by_language"][2]
    assert list(names["edits"].loc[0, "original"]) == ["thx", "u", "r", "gr8"]
    assert "text__thanks" in names["model"][0].get_feature_names_out()
    assert len(pickle.loads(pickle.dumps(names["model"])).predict(posts)) == 4
