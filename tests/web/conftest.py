import httpx
import pytest

from stream_norm import Normalizer
from stream_norm.web.server import serve_in_background


@pytest.fixture(scope="session")
def url():
    return serve_in_background(Normalizer(languages=["en", "es"]))


@pytest.fixture(scope="session")
def client(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client
