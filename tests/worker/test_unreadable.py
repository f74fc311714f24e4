"""Damaged record batches, which the embedded broker stores as they come, and refusals."""

import struct

import pytest
from aiokafka.record.util import calc_crc32c

from tests.support.kafka import posts
from tests.support.record_batches import batch, store

PRODUCE, FETCH = 0, 1
CORRUPT_MESSAGE, INVALID_RECORD = 2, 87
CHECKSUM, CHECKED, FIRST_RECORD = 17, 21, 61


def test_a_damaged_batch_is_kept_as_dead_letters_and_its_neighbours_go_on(embedded_pipeline):
    pipeline = embedded_pipeline
    flipped, garbled = batch(posts([3, 4, 5])), batch(posts([6, 7, 8]), "gzip")
    flipped[-5] ^= 1
    garbled[FIRST_RECORD] ^= 1
    struct.pack_into(">I", garbled, CHECKSUM, calc_crc32c(bytes(garbled[CHECKED:])))
    stamps = {9: -5, 10: 2**62, 11: -1}
    oddly_timed = [posts([n])[0] | {"timestamp": stamp} for n, stamp in stamps.items()]
    store(pipeline, batch(posts([0, 1, 2])), flipped, garbled, batch(oddly_timed))
    worker = pipeline.worker()
    pipeline.wait_until_committed()
    assert pipeline.ids() == [0, 1, 2, 9, 10, 11]
    assert worker.metric("stream_norm_dead_letters_total", reason="unreadable") == 6
    assert "offset 3: the record's batch fails its checksum" in worker.log
    letters = pipeline.read(pipeline.dead)
    offsets = [int(dict(letter.headers())["__connect.errors.offset"]) for letter in letters]
    assert offsets == [3, 4, 5, 6, 7, 8]
    kept = [letter.value()[CHECKSUM:] for letter in letters]
    assert kept == [flipped[CHECKSUM:], b"", b"", garbled[CHECKSUM:], b"", b""]

    replay = pipeline.run("replay")
    assert "6 more only pointed to a record that is expired or unreadable" in replay.stderr
    assert pipeline.size(pipeline.input) == 12


def test_a_batch_whose_end_is_in_doubt_is_reported_and_not_stepped_over(embedded_pipeline):
    damaged = batch(posts([0, 1, 2]))
    struct.pack_into(">i", damaged, CHECKED + 2, 4)
    store(embedded_pipeline, damaged, batch(posts([3, 4, 5])))
    worker = embedded_pipeline.worker()
    worker.wait_for(lambda: "Invalid CRC" in worker.log, "the warning")
    assert embedded_pipeline.committed() == 0


def test_a_fetch_that_the_broker_fails_is_logged(embedded_broker, embedded_pipeline):
    embedded_pipeline.send(posts(range(10)))
    embedded_broker.fail_requests(FETCH, [CORRUPT_MESSAGE] * 3)
    worker = embedded_pipeline.worker()
    embedded_pipeline.wait_until_committed()
    assert "CorruptRecordException" in worker.log


@pytest.mark.parametrize("refusals", [2, 3])
def test_a_record_that_is_invalid_with_a_key_too_is_a_dead_letter(
    embedded_broker, embedded_pipeline, refusals
):
    pipeline = embedded_pipeline
    pipeline.send([{"value": posts([0])[0]["value"]}])
    embedded_broker.fail_requests(PRODUCE, [INVALID_RECORD] * refusals)
    worker = pipeline.worker()
    pipeline.wait_until_committed()
    assert worker.metric("stream_norm_dead_letters_total", reason="output_refused") == 1
    assert [letter.value() for letter in pipeline.read(pipeline.dead)] == [posts([0])[0]["value"]]
    pipeline.send([{"value": posts([1])[0]["value"]}])
    pipeline.wait_until_committed()
    assert [message.key() for message in pipeline.read(pipeline.output)] == [None]
