import pytest

from stream_norm import Normalizer


@pytest.fixture(scope="session")
def normalizer():
    return Normalizer()
