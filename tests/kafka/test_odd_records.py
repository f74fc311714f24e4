"""Records that Kafka stores, but that aiokafka cannot parse or another topic will not take."""

import asyncio
import time

import orjson
import pytest
from aiokafka import AIOKafkaProducer

from tests.support.kafka import posts
from tests.support.record_batches import RawName, batch, store

MODES = pytest.mark.parametrize(
    "mode", [[], ["--exactly-once"]], ids=["at-least-once", "exactly-once"]
)
HOUR = 3_600_000


def keyless(records):
    return [{"value": record["value"], "partition": 1} for record in records]


def finish(pipeline, *arguments):
    worker = pipeline.worker(*arguments)
    pipeline.wait_until_committed()
    assert worker.stop() == 0
    return worker


def test_odd_headers_are_carried_and_a_name_that_is_not_utf8_is_mended(pipeline):
    odd = [
        (RawName(b"bad\xff\xc3"), b"\xff"),
        ("", None),
        ("ñandú", b""),
        ("twice", b"1"),
        ("twice", None),
    ]
    mended = [("bad\ufffd\ufffd", b"\xff"), *odd[1:]]
    for index, codec in enumerate(("none", "gzip", "snappy", "lz4", "zstd")):
        records = posts(range(20 * index, 20 * index + 20))
        records[7]["headers"] = odd
        store(pipeline, batch([*records, {"value": b"{", "headers": odd}], codec))
    finish(pipeline)
    out = pipeline.read(pipeline.output)
    assert [int(orjson.loads(message.value())["id"]) for message in out] == list(range(100))
    assert [m.headers() for m in out] == [mended if n % 20 == 7 else None for n in range(100)]
    assert [m.headers()[:5] for m in pipeline.read(pipeline.dead)] == [mended] * 5
    assert (
        pipeline.run("tail", "--once", "--output-topic", pipeline.input).stdout.count("\n") == 105
    )


@MODES
def test_compacted_topics_take_records_that_have_no_key(pipeline, mode):
    for topic in (pipeline.output, pipeline.dead):
        pipeline.configure(topic, "cleanup.policy", "compact")
    pipeline.configure(pipeline.dead, "max.message.bytes", 3000)
    several = orjson.dumps([{"id": n, "text": "thx"} for n in (300, 301)])
    too_large = b"".join(b"%x" % (n**7) for n in range(1000))
    others = [{"value": value} for value in (several, None, b"{", too_large)]
    lone = {"value": posts([402])[0]["value"], "partition": 2}
    pipeline.send([*keyless([*posts(range(300)), *others]), *posts(range(302, 402)), lone])
    assert "seems compacted" in finish(pipeline, *mode).log

    assert pipeline.ids() == list(range(403))
    out = pipeline.read(pipeline.output)
    given = [m for m in out if m.headers() == [("stream_norm.keyed", b"true")]]
    assert len({m.key() for m in given}) == len(given) == 304
    assert all(m.key().startswith(b"key-") for m in out if not m.headers())
    in_lane = [
        m.value() and int(orjson.loads(m.value())["id"]) for m in given if m.partition() == 1
    ]
    assert in_lane == [*range(302), None]
    assert [letter.value() for letter in pipeline.read(pipeline.dead)] == [b"{", b""]

    assert pipeline.run("replay").returncode == 0
    again = [m for m in pipeline.read(pipeline.input) if m.headers()]
    assert [(m.key(), m.value()) for m in again] == [(None, b"{"), (None, too_large)]
    assert all(m.headers() == [("stream_norm.replayed", b"true")] for m in again)


@MODES
def test_a_timestamp_that_both_topics_refuse_keeps_its_record(pipeline, mode):
    pipeline.configure(pipeline.input, "message.timestamp.after.max.ms", 2**63 - 1)
    for topic in (pipeline.output, pipeline.dead):
        pipeline.configure(topic, "message.timestamp.before.max.ms", HOUR)
        pipeline.configure(topic, "message.timestamp.after.max.ms", HOUR)
    now = int(time.time() * 1000)
    stamps = {10: 1, 11: now - 2 * HOUR, 50: now + 2 * HOUR, 99: 2**62}
    records = posts(range(100))
    for number, stamp in stamps.items():
        records[number]["timestamp"] = stamp
    pipeline.send(records)
    finish(pipeline, *mode)
    assert pipeline.ids() == [n for n in range(100) if n not in stamps]
    kept = sorted((m.value(), m.key().decode()) for m in pipeline.read(pipeline.dead))
    assert kept == sorted((records[n]["value"], records[n]["key"]) for n in stamps)

    assert pipeline.run("replay").returncode == 0
    again = [m for m in pipeline.read(pipeline.input) if m.headers()]
    assert {int(orjson.loads(m.value())["id"]): m.timestamp()[1] for m in again} == stamps


def test_an_event_too_large_for_any_request_is_a_dead_letter(pipeline):
    [huge] = posts([1])
    huge["headers"] = [("padding", bytes(101 * 2**20))]

    async def send():
        options = {"compression_type": "zstd", "max_request_size": 2**28}
        async with AIOKafkaProducer(bootstrap_servers=pipeline.address, **options) as producer:
            await producer.send_and_wait(pipeline.input, huge["value"], headers=huge["headers"])

    pipeline.send(posts([0]))
    asyncio.run(send())
    pipeline.send(posts([2]))
    finish(pipeline)
    assert pipeline.ids() == [0, 2]
    assert pipeline.size(pipeline.dead) == 1
