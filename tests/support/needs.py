"""Skip a test whose outside program is missing; in CI, fail it."""

import os
import shutil

import pytest


def missing(reason):
    if os.environ.get("STREAM_NORM_TEST_REQUIRE_ALL"):
        pytest.fail(reason)
    pytest.skip(reason)


def program(name):
    """The program's path."""
    return shutil.which(name) or missing(f"{name} is not on PATH")
