"""Properties of the worker's small parts."""

import unicodedata

import numpy as np
import orjson
import prometheus_client
import pytest
from aiokafka.partitioner import DefaultPartitioner
from confluent_kafka import murmur2
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm.cli.event_text import before_and_after, json_line
from stream_norm.errors import StreamNormError
from stream_norm.worker.failure_rate import FailureRate
from stream_norm.worker.metrics import Histogram, merge

quick = settings(max_examples=100, derandomize=True, deadline=None)


@quick
@given(st.binary(), st.integers(1, 200))
def test_two_ports_of_the_java_partitioner_agree(key, count):
    assert murmur2(key, count) == DefaultPartitioner()(key, range(count), [])


@quick
@given(st.lists(st.lists(st.sampled_from([0, 0.25, 0.5, 0.75, 1, 8])), min_size=1))
def test_merged_batch_histograms_equal_the_librarys_own(processes):
    reference = prometheus_client.Histogram("h", "", buckets=[0.5, 1], registry=None)
    histograms = [Histogram("h", "", [0.5, 1]) for _ in processes]
    for histogram, values in zip(histograms, processes, strict=True):
        histogram.observe(np.array(values, dtype=float))
        for value in values:
            reference.observe(value)
    [merged] = merge(histogram.collect() for histogram in histograms)
    assert merged.samples == [s for s in reference.collect()[0].samples if s.name != "h_created"]


@quick
@given(st.lists(st.integers(1, 300), max_size=50))
def test_a_feed_that_mostly_fails_but_not_nearly_all_never_stops(sizes):
    rate = FailureRate(0.95, 1000)
    for size in sizes:
        rate.add(size, ["bad"] * int(0.9 * size))
    with pytest.raises(StreamNormError, match="most often because worse"):
        rate.add(1000, ["worse"] * 1000)


def test_the_stop_needs_a_whole_window_and_can_be_switched_off():
    rate, never = FailureRate(0.95, 1000), FailureRate(1, 1000)
    for _ in range(999):
        rate.add(1, ["bad"])
    never.add(5000, ["bad"] * 5000)
    with pytest.raises(StreamNormError, match="1,000 of the last 1,000"):
        rate.add(1, ["bad"])


@quick
@given(st.text(st.characters(max_codepoint=0x2070, codec="utf-8")), st.binary())
def test_no_control_character_reaches_the_terminal(text, noise):
    edit = {"start": 0, "end": 1, "original": text[:1], "replacement": text}
    event = {"lang": text, "text": text, "normalized": text, "edits": [edit]}
    for value in (orjson.dumps(event), orjson.dumps({"deleted": True, "id": text}), noise):
        shown = before_and_after(value, colour=False).replace("\n", "", 1) + json_line(value)
        assert "Cc" not in map(unicodedata.category, shown)
    assert orjson.loads(json_line(orjson.dumps(event))) == event
