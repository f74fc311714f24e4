"""Compression, transactions, missing topics and several processes."""

import os
import re
import signal

from tests.support.kafka import posts
from tests.support.kafka_waiting import PATIENCE, wait_for

CODECS = ("gzip", "snappy", "lz4", "zstd")


def test_every_codec_is_read_and_written(pipeline):
    for index, codec in enumerate(CODECS):
        producer = pipeline.producer(compression_type=codec, linger_ms=100)
        pipeline.send(posts(range(200 * index, 200 * index + 200)), producer=producer)
    outputs = {codec: f"{pipeline.output}.{codec}" for codec in CODECS}
    for output in outputs.values():
        # Only a compressed batch can hold the last post.
        pipeline.create(output, config={"max.message.bytes": "30000"})
    pipeline.send(posts([800], "hello " * 5000))
    workers = [
        pipeline.worker("--compression", codec, "--group", output, "--output-topic", output)
        for codec, output in outputs.items()
    ]
    for worker, pipeline.output in zip(workers, outputs.values(), strict=True):
        worker.wait_for(lambda w=worker: w.metric("stream_norm_records_total") == 801, "all")
        assert pipeline.ids() == list(range(801))


def test_only_committed_transactions_are_read(pipeline):
    producer = pipeline.producer(transactional_id=pipeline.group)
    producer.init_transactions(PATIENCE)
    worker = pipeline.worker().ready()
    for first, end in [(0, producer.commit_transaction), (100, producer.abort_transaction)]:
        producer.begin_transaction()
        pipeline.send(posts(range(first, first + 100)), producer=producer)
        end(PATIENCE)
    pipeline.send(posts([200]))
    pipeline.wait_until_committed()
    assert pipeline.ids() == [*range(100), 200]
    worker.wait_for(lambda: worker.metric("stream_norm_consumer_lag") == 0, "no lag")


def test_tail_waits_for_a_starting_worker_to_create_its_topic(broker, bare_pipeline):
    pipeline = bare_pipeline
    refused = pipeline.run("tail", "--connect-timeout-seconds", 1)
    assert refused.stderr.startswith(f"Error: topic {pipeline.output} does not exist")
    tail = pipeline.start("tail", "--from-start", "-n", 1, "--connect-timeout-seconds", 60)
    pipeline.create(pipeline.input)
    pipeline.send(posts([7]))
    pipeline.worker()
    assert tail.wait() == 0
    assert '"id":"7"' in tail.log


def test_a_missing_topic_is_named_or_created(broker, bare_pipeline):
    pipeline = bare_pipeline
    pipeline.create(pipeline.input)
    pipeline.send(posts(range(10)))
    refused = pipeline.run("worker", "--no-create-topics")
    assert refused.returncode == 1
    assert refused.stderr.startswith(f"Error: topic {pipeline.output} does not exist")
    assert refused.stderr.count("\n") == 1
    assert pipeline.committed() == 0

    pipeline.worker()
    pipeline.wait_until_committed()
    assert pipeline.ids() == list(range(10))
    assert pipeline.partitions(pipeline.dead)


def test_processes_share_the_work_and_their_metrics_add_up(pipeline):
    worker = pipeline.worker("--processes", 2).ready()
    worker.wait_for(lambda: list(pipeline.members().values()) == [2, 2], "two members")
    pipeline.send([*posts(range(1000)), *({"value": b"{", "partition": p} for p in range(4))])
    pipeline.wait_until_committed()
    assert pipeline.ids() == list(range(1000))
    assert worker.metric("stream_norm_posts_total", lang="en") == 1000
    assert worker.metric("stream_norm_latency_seconds_bucket", le="+Inf") == 1000
    assert worker.metric("stream_norm_dead_letters_total", reason="invalid_json") == 4
    assert worker.metric("stream_norm_build_info") == worker.metric("stream_norm_ready") == 1

    def lags():
        return [s.value for s in worker.samples() if s.name == "stream_norm_consumer_lag"]

    worker.wait_for(lambda: lags() == [0] * 4, "each partition's lag")

    child = int(re.search(r"\[(\d+)\] reading", worker.log)[1])
    os.kill(child, signal.SIGSTOP)
    assert worker.get("/healthz")[0] == 503
    assert worker.metric("stream_norm_posts_total") == 1000
    os.kill(child, signal.SIGKILL)
    assert worker.wait() == 1
    assert f"process {child} ended" in worker.log.splitlines()[-1]


def test_processes_leave_the_group_when_their_parent_is_killed(pipeline):
    worker = pipeline.worker("--processes", 2, "--session-timeout-seconds", 600).ready()
    worker.process.kill()
    wait_for(lambda: not pipeline.members(), "the processes to leave")


def test_a_session_timeout_that_the_broker_refuses_gets_one_line(pipeline):
    result = pipeline.run("worker", "--session-timeout-seconds", 3600, "--log-level", "warning")
    assert result.returncode == 1
    assert result.stderr.startswith("Error: --session-timeout-seconds is outside")
