"""Bulk processes seldom collect garbage, so their work must leave none."""

import asyncio
import gc
import os
import signal
import subprocess
import tracemalloc

import pytest
from aiokafka import ConsumerRecord, TopicPartition

from stream_norm.posts.files.conversion import Conversion
from stream_norm.posts.files.formats import Events
from stream_norm.posts.options import RecordOptions
from stream_norm.posts.processor import Processor
from stream_norm.worker.batch import Batch
from stream_norm.worker.settings import WorkerSettings
from tests.posts.support import normalizer, outcomes
from tests.support.kafka_waiting import PATIENCE
from tests.support.kafka_worker import command_line

SIZE = 1_000_000


@pytest.fixture
def held():
    """Tells how many bytes a call leaves allocated when the collector does not run."""

    def measure(call):
        call()
        gc.disable()
        tracemalloc.start()
        result = call()
        return tracemalloc.get_traced_memory()[0], result

    yield measure
    tracemalloc.stop()
    gc.enable()


def test_a_bad_row_is_freed_with_its_chunk(held):
    conversion = Conversion(normalizer, RecordOptions(), "en", Events())
    size, converted = held(lambda: conversion.convert((1, [(1, b"x" * SIZE)])))
    assert len(converted.faults) == 1
    assert size < SIZE / 10


def test_a_bad_record_is_freed_with_its_batch(held):
    processor = Processor(normalizer(), RecordOptions())

    async def failures():
        batch = Batch(TopicPartition("raw", 0), 0, WorkerSettings())
        record = ConsumerRecord("raw", 0, 0, 0, 0, None, b"x" * SIZE, None, -1, SIZE, ())
        await batch.add([record], processor)
        return len(batch.failures)

    size, count = held(lambda: asyncio.run(failures()))
    assert count == 1
    assert size < SIZE / 10


def test_an_event_takes_about_its_own_length(held):
    size, events = held(lambda: [outcomes({"text": "thx"})[0].value for _ in range(100)])
    assert size < 3 * sum(map(len, events))


def test_the_processes_of_file_end_when_their_parent_is_killed():
    command = command_line("file", "-", "--lang", "en", "--processes", 2)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as parent:
        parent.stdin.write(b"thx\n" * 3000)
        parent.stdin.flush()
        assert b"thanks" in parent.stdout.readline()
        os.kill(parent.pid, signal.SIGKILL)
        # The output ends only once no process has it open.
        parent.communicate(timeout=PATIENCE)
    assert parent.returncode == -signal.SIGKILL
