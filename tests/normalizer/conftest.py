import pytest

from stream_norm import Normalizer


@pytest.fixture(scope="session")
def normalizer():
    return Normalizer()


@pytest.fixture
def with_lexicon(tmp_path):
    def make(lines, **settings):
        path = tmp_path / "lexicon.txt"
        path.write_text(lines, "utf-8")
        return Normalizer(lexicons=[path], **settings)

    return make
