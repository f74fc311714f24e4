"""Every id that goes in comes out, whatever happens to the worker or the broker."""

import random
import signal
import time
from collections import defaultdict

import orjson
import pytest
from confluent_kafka import murmur2

from tests.support.kafka import Pipeline, posts

SHORT_SESSION = ("--session-timeout-seconds", 3)
SMALL_BATCHES = ("--batch-size", 10)
# Makes the work last long enough to be interrupted, on any machine.
SLOW = """
import time
from stream_norm import Normalizer
normalize = Normalizer.normalize
Normalizer.normalize = lambda *args, **named: time.sleep(0.001) or normalize(*args, **named)
"""
IMPATIENT = """
from stream_norm.worker import health, relay
health.PATIENCE_SECONDS = 0.5
"""
COMMIT_FIRST = """
from stream_norm.worker.delivery import AtLeastOnce
deliver = AtLeastOnce.deliver
async def commit_first(self, batches):
    await self.commit({batch.partition: batch.end for batch in batches})
    return await deliver(self, batches)
AtLeastOnce.deliver = commit_first
"""


def assert_all_came_in_order(pipeline, count):
    """Each key's posts first appear in order, on the partition that the Java client would use."""
    by_key = defaultdict(dict)
    for message in pipeline.read(pipeline.output):
        assert message.partition() == murmur2(message.key(), 3)
        by_key[message.key()].setdefault(int(orjson.loads(message.value())["id"]))
    assert sorted(n for ids in by_key.values() for n in ids) == list(range(count))
    assert all(list(ids) == sorted(ids) for ids in by_key.values())


def wait_for_output(pipeline, worker):
    before = pipeline.size(pipeline.output)
    worker.wait_for(lambda: pipeline.size(pipeline.output) > before, "more output")


def kill_at_random_moments(pipeline, *arguments):
    """Return the number of posts sent."""
    moments = random.Random(4)
    count = 20_000
    pipeline.send(posts(range(count)))
    for _ in range(3):
        worker = pipeline.worker(*SHORT_SESSION, *SMALL_BATCHES, *arguments, prelude=SLOW)
        wait_for_output(pipeline, worker)
        time.sleep(moments.uniform(0, 1))
        worker.kill()
        assert pipeline.committed() < count, "the kill came too late to prove anything"
    pipeline.worker(*arguments)
    pipeline.wait_until_committed()
    return count


def test_kill_9_loses_nothing(pipeline):
    assert_all_came_in_order(pipeline, kill_at_random_moments(pipeline))


def test_kill_9_with_exactly_once_repeats_nothing(pipeline):
    pipeline.send([{"value": b"poison", "partition": 0}])
    count = kill_at_random_moments(pipeline, "--exactly-once")
    worker = pipeline.started[-1]
    worker.wait_for(lambda: len(pipeline.ids()) >= count, "the last transaction's markers")
    assert pipeline.ids() == list(range(count))
    assert_all_came_in_order(pipeline, count)
    assert [letter.value() for letter in pipeline.read(pipeline.dead)] == [b"poison"]


def test_exactly_once_fences_a_worker_that_was_frozen(pipeline):
    pipeline.send(posts(range(6000)))
    frozen = pipeline.worker("--exactly-once", *SHORT_SESSION, *SMALL_BATCHES, prelude=SLOW)
    wait_for_output(pipeline, frozen)
    frozen.process.send_signal(signal.SIGSTOP)
    assert pipeline.committed() < 6000
    other = pipeline.worker("--exactly-once")
    pipeline.wait_until_committed()
    frozen.process.send_signal(signal.SIGCONT)
    frozen.wait_for(lambda: list(pipeline.members().values()) == [2, 2], "a shared topic")
    pipeline.send(posts(range(6000, 7000)))
    pipeline.wait_until_committed()
    assert (frozen.stop(), other.stop()) == (0, 0)
    assert pipeline.ids() == list(range(7000))


@pytest.mark.parametrize(
    ("prelude", "loses"), [("", False), (COMMIT_FIRST, True)], ids=["real", "bad"]
)
def test_the_count_catches_a_commit_before_the_acknowledgement(broker, pipeline, prelude, loses):
    worker = pipeline.worker(*SHORT_SESSION, prelude=prelude).ready()
    pipeline.delete(pipeline.output)
    pipeline.send(posts(range(500)))
    worker.wait_for(lambda: worker.metric("stream_norm_consumer_lag") == 500, "the lag to show")
    if loses:
        worker.wait_for(pipeline.committed, "the early commit")
    worker.kill()
    pipeline.create(pipeline.output)
    pipeline.worker().ready()
    pipeline.wait_until_committed()
    if loses:
        with pytest.raises(AssertionError):
            assert_all_came_in_order(pipeline, 500)
    else:
        assert_all_came_in_order(pipeline, 500)


def test_workers_join_and_leave_without_a_duplicate(pipeline):
    producer, sent = pipeline.producer(), 0

    def while_sending(condition):
        nonlocal sent
        pipeline.send(posts(range(sent, sent + 100)), producer=producer)
        sent += 100
        return condition()

    def shared_as(*shares):
        return lambda: while_sending(lambda: tuple(pipeline.members().values()) == shares)

    first = pipeline.worker(*SMALL_BATCHES).ready()
    second = pipeline.worker(*SMALL_BATCHES)
    second.wait_for(shared_as(2, 2), "two members")
    second.wait_for(lambda: while_sending(lambda: second.metric("stream_norm_posts_total")), "work")
    first.process.terminate()
    second.wait_for(shared_as(4), "one member")
    pipeline.wait_until_committed()
    assert (first.wait(), second.stop()) == (0, 0)
    assert_all_came_in_order(pipeline, sent)
    assert pipeline.ids() == list(range(sent))


def test_sigterm_commits_exactly_what_was_written(pipeline):
    pipeline.send(posts(range(10_000)))
    worker = pipeline.worker(*SMALL_BATCHES, prelude=SLOW)
    wait_for_output(pipeline, worker)
    assert worker.stop() == 0
    assert 0 < pipeline.committed() == pipeline.size(pipeline.output) < 10_000
    assert pipeline.members() == {}


def test_workers_outlast_a_broker_restart(broker, pipeline, tmp_path):
    with Pipeline(broker.address, tmp_path) as transactional:
        both = (pipeline, transactional)
        for topic in (transactional.input, transactional.output, transactional.dead):
            transactional.create(topic)
        workers = [
            pipeline.worker(*SMALL_BATCHES, prelude=SLOW),
            transactional.worker("--exactly-once", *SMALL_BATCHES, prelude=SLOW),
        ]
        producers = [each.producer() for each in both]
        for worker in workers:
            worker.ready()
        for each, producer in zip(both, producers, strict=True):
            each.send(posts(range(3000)), producer=producer)
        wait_for_output(transactional, workers[1])
        broker.kill()
        try:
            for worker in workers:
                worker.wait_for(lambda w=worker: w.get("/readyz")[0] == 503, "unreadiness")
                assert worker.get("/healthz")[0] == 200
        finally:
            broker.start()
        for each, worker in zip(both, workers, strict=True):
            each.send(posts(range(3000, 4000)))
            each.wait_until_committed()
            assert worker.ready().stop() == 0
            assert_all_came_in_order(each, 4000)
        assert transactional.ids() == list(range(4000))


def test_a_stalled_output_bounds_memory_and_keeps_the_worker_in_its_group(broker, pipeline):
    worker = pipeline.worker("--batch-size", 50, "--session-timeout-seconds", 6).ready()
    members = pipeline.members()
    memory = worker.metric("process_resident_memory_bytes")
    pipeline.delete(pipeline.output)
    padding = "x" * 50_000
    records = [orjson.dumps({"id": str(n), "text": "thx", "pad": padding}) for n in range(3000)]
    pipeline.send({"key": b"k%d" % (n % 17), "value": value} for n, value in enumerate(records))

    worker.wait_for(lambda: "output" in worker.get("/readyz")[1], "ten seconds of stall")
    worker.wait_for(lambda: worker.metric("stream_norm_consumer_lag") == 3000, "the lag to show")
    assert worker.get("/healthz")[0] == 200
    assert worker.metric("process_resident_memory_bytes") < memory + 75e6  # half of the backlog
    assert (pipeline.committed(), pipeline.members()) == (0, members)

    pipeline.create(pipeline.output)
    pipeline.wait_until_committed()
    worker.ready()
    assert_all_came_in_order(pipeline, 3000)
    assert pipeline.members() == members


@pytest.mark.parametrize("mode", [[], ["--exactly-once"]], ids=["at-least-once", "exactly-once"])
def test_a_stalled_worker_lets_a_rebalance_and_a_stop_go_on(broker, pipeline, mode):
    stalled = pipeline.worker("--drain-timeout-seconds", 1, *mode, prelude=IMPATIENT).ready()

    def holds_a_batch():
        lag = stalled.metric("stream_norm_consumer_lag")
        return lag == 200 and "output" in stalled.get("/readyz")[1]

    pipeline.send(posts(range(100)))
    pipeline.wait_until_committed()
    pipeline.delete(pipeline.output)
    pipeline.send(posts(range(200)))
    stalled.wait_for(holds_a_batch, "the stall")

    visitor = pipeline.consumer({"partition.assignment.strategy": "roundrobin"})
    visitor.subscribe([pipeline.input])
    stalled.wait_for(lambda: visitor.poll(0.1), "the visitor to be given a partition")
    visitor.unsubscribe()
    visitor.poll(0.1)
    stalled.wait_for(holds_a_batch, "its return")

    assert stalled.stop() == 1
    assert stalled.log.endswith("the last batch: it will be read again\n")
    assert pipeline.committed() == 100
