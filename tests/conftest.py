"""Fixtures for tests that need a broker. tests/support/kafka.py shows their use."""

import os
import signal

import pytest

from stream_norm.worker.embedded import EmbeddedBroker
from tests.support.kafka import Pipeline
from tests.support.kafka_broker import Broker

_BROKERS = os.environ.get("STREAM_NORM_TEST_BROKERS")


@pytest.fixture(scope="session")
def broker(tmp_path_factory):
    """The Apache Kafka node that the tests share. Ask for it only to restart it or to log in."""
    if _BROKERS:
        pytest.skip("needs the tests' own broker, but STREAM_NORM_TEST_BROKERS is set")
    with Broker(tmp_path_factory.mktemp("kafka")) as started:
        yield started


@pytest.fixture(scope="session")
def kafka_address(request):
    return _BROKERS or request.getfixturevalue("broker").address


@pytest.fixture
def bare_pipeline(kafka_address, tmp_path):
    """A pipeline on Apache Kafka whose topics do not exist yet."""
    with Pipeline(kafka_address, tmp_path) as pipeline:
        yield pipeline


@pytest.fixture
def pipeline(bare_pipeline):
    """A pipeline on Apache Kafka, with 4 input and 3 output partitions."""
    bare_pipeline.create(bare_pipeline.input, 4)
    bare_pipeline.create(bare_pipeline.output, 3)
    bare_pipeline.create(bare_pipeline.dead, 1)
    return bare_pipeline


@pytest.fixture
def embedded_broker():
    with EmbeddedBroker() as started:
        yield started


@pytest.fixture
def embedded_pipeline(embedded_broker, tmp_path):
    """A pipeline on the embedded broker, which suits one worker and a few thousand posts."""
    with Pipeline(embedded_broker.address, tmp_path) as pipeline:
        embedded_broker.create_topic(pipeline.input, 2)
        embedded_broker.create_topic(pipeline.output, 3)
        embedded_broker.create_topic(pipeline.dead, 1)
        embedded_broker.create_topic(pipeline.lexicon, 1)
        yield pipeline


def pytest_configure():
    # A background job starts with Ctrl-C ignored, and so would the commands that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
