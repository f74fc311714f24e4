"""Records that fail are kept, with the reason, and can be replayed."""

import random
import time

import orjson
import pytest

from stream_norm.posts.limits import MAX_RECORD_BYTES, MAX_TEXT_LENGTH
from tests.support.kafka import posts

BROKEN_ANALYZER = """
from stream_norm.board.repetition import Repetition
propose = Repetition.propose
def fail(self, word):
    if word.text.startswith("kaboom"):
        raise RuntimeError(f"cannot read {word.text}")
    return propose(self, word)
Repetition.propose = fail
"""


def letters(pipeline):
    return {dict(m.headers())["stream_norm.error.reason"]: m for m in pipeline.read(pipeline.dead)}


def test_an_analyzers_exception_costs_one_record_and_replay_recovers_it(pipeline):
    stamp = int(time.time() * 1000) - 60_000
    [bad] = posts([50], "kaboomzzz")
    bad |= {"headers": [("traceparent", b"00-abc")], "timestamp": stamp}
    pipeline.send([*posts(range(50)), bad, {"value": b"\xff not json"}, *posts(range(51, 100))])
    broken = pipeline.worker(prelude=BROKEN_ANALYZER)
    pipeline.wait_until_committed()
    assert broken.stop() == 0
    assert pipeline.ids() == [n for n in range(100) if n != 50]
    assert "RuntimeError" in broken.log
    assert "kaboom" not in broken.log

    letter = letters(pipeline)[b"processing_error"]
    [source] = [m for m in pipeline.read(pipeline.input) if m.value() == bad["value"]]
    assert (letter.key(), letter.value()) == (source.key(), source.value())
    assert letter.timestamp()[1] == stamp
    headers = {name.removeprefix("__connect.errors."): v.decode() for name, v in letter.headers()}
    assert "RuntimeError: cannot read" in headers.pop("exception.stacktrace")
    assert headers == {
        "traceparent": "00-abc",
        "topic": pipeline.input,
        "partition": str(source.partition()),
        "offset": str(source.offset()),
        "connector.name": pipeline.group,
        "task.id": str(source.partition()),
        "stage": "TRANSFORMATION",
        "class.name": "stream_norm.normalizer.Normalizer",
        "exception.class.name": "builtins.RuntimeError",
        "exception.message": "cannot read kaboomzzz",
        "stream_norm.error.reason": "processing_error",
    }

    assert pipeline.run("replay", "--dry-run").stdout.startswith("2 dead letters would be")
    assert pipeline.size(pipeline.input) == 101
    pipeline.worker()
    replay = ("replay", "--reason", "processing_error")
    assert pipeline.run(*replay).stdout.startswith("1 dead letter replayed")
    assert pipeline.run(*replay).stdout.startswith("0 dead letters replayed")
    pipeline.wait_until_committed()
    assert pipeline.ids() == list(range(100))
    [event] = [m for m in pipeline.read(pipeline.output) if b"kaboom" in m.value()]
    assert event.headers() == [*bad["headers"], ("stream_norm.replayed", b"true")]
    assert event.timestamp()[1] == stamp


@pytest.mark.parametrize("mode", [[], ["--exactly-once"]], ids=["at-least-once", "exactly-once"])
def test_an_event_that_the_broker_refuses_becomes_a_dead_letter(pipeline, mode):
    pipeline.configure(pipeline.output, "max.message.bytes", 20_000)
    pipeline.configure(pipeline.output, "message.timestamp.before.max.ms", 3_600_000)
    records = posts(range(600))
    records[200:201] = posts([200], "u r gr8 " * 500)
    records[400]["timestamp"] = int(time.time() * 1000) - 7_200_000
    pipeline.send(records)
    worker = pipeline.worker(*mode)
    pipeline.wait_until_committed()
    worker.wait_for(lambda: worker.metric("stream_norm_records_total") == 600, "the count")
    worker.wait_for(lambda: len(pipeline.ids()) >= 598, "every event")
    assert pipeline.ids() == [n for n in range(600) if n not in (200, 400)]
    dead = pipeline.read(pipeline.dead)
    assert {m.value() for m in dead} == {records[200]["value"], records[400]["value"]}
    assert worker.metric("stream_norm_dead_letters_total", reason="output_refused") == len(dead)
    assert worker.metric("stream_norm_posts_total") == 598


def test_records_past_the_limits_are_refused_and_kept(pipeline):
    pipeline.configure(pipeline.input, "max.message.bytes", 10_000_000)
    noise = random.Random(1).randbytes(MAX_RECORD_BYTES + 1)
    values = {
        b"text_too_long": orjson.dumps({"text": "a" * (MAX_TEXT_LENGTH + 1)}),
        b"too_deep": b"[" * 2_000_000,
    }
    longest = posts([0], "word " * (MAX_TEXT_LENGTH // 5))
    pipeline.send([*({"value": v} for v in (*values.values(), noise)), *longest, *posts([1])])
    worker = pipeline.worker()
    pipeline.wait_until_committed()
    assert worker.stop() == 0
    assert pipeline.ids() == [0, 1]
    dead = letters(pipeline)
    pointer = dead.pop(b"too_large")
    assert {reason: letter.value() for reason, letter in dead.items()} == values

    # The dead-letter topic cannot hold the noise, so its letter points to it.
    assert (pointer.value(), dict(pointer.headers())["stream_norm.error.omitted"]) == (b"", b"true")
    assert pipeline.run("replay", "--reason", "too_large").returncode == 0
    assert sum(message.value() == noise for message in pipeline.read(pipeline.input)) == 2


@pytest.mark.parametrize("mode", [[], ["--exactly-once"]], ids=["at-least-once", "exactly-once"])
def test_the_worker_stops_uncommitted_when_nearly_everything_fails(pipeline, mode):
    pipeline.send({"value": b'{"id": "%d", "body": "thx"}' % n} for n in range(3000))
    worker = pipeline.worker("--batch-size", 100, *mode)
    assert worker.wait() == 1
    assert "stopping without committing" in worker.log.splitlines()[-1]
    assert "--text-field" in worker.log.splitlines()[-1]
    assert (pipeline.committed(), pipeline.size(pipeline.dead)) == (0, 0)
    if not mode:
        pipeline.worker("--text-field", "body")
        pipeline.wait_until_committed()
        assert pipeline.ids() == list(range(3000))


def test_replaying_a_long_run_that_still_fails_does_not_stop_the_worker(pipeline):
    pipeline.send([{"value": b"poison"}] * 1500, topic=pipeline.dead)
    assert pipeline.run("replay").stdout.startswith("1,500 dead letters replayed")
    worker = pipeline.worker()
    worker.wait_for(lambda: pipeline.committed() == 1500, "the commit")
    assert pipeline.size(pipeline.dead) == 3000
