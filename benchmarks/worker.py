"""The worker on Apache Kafka, beside a plain Faust agent and Quix Streams. Needs Linux and Java.

    python benchmarks/worker.py --data FOLDER [--quix PYTHON]

Each row starts a new process, warms it up on 2,000 posts that open every pack, and gives it a
backlog of other held-out English posts, each seen once. The latency row sends those posts at half
the rate that one process managed.

Quix Streams pins another confluent-kafka, so it needs an environment of its own:

    uv venv /tmp/quix && uv pip install -p /tmp/quix -e . && uv pip install -p /tmp/quix quixstreams
"""

import argparse
import os
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from unseen import unseen_posts
from worker_rig import Broker, Pipeline, Running, cpu_seconds, kafka, megabytes, records, topics

from stream_norm import Normalizer
from stream_norm.packs.pack import shipped_packs

WARM_UP = 2_000
PEERS = Path(__file__).with_name("worker_peers.py")
Records = list[dict[str, Any]]
Start = Callable[[Pipeline], Running]


def worker(*arguments: str, processes: int = 1) -> Start:
    def start(pipeline: Pipeline) -> Running:
        patient = ("--session-timeout-seconds", 60)
        running = pipeline.worker("--processes", processes, *patient, *arguments).ready()
        running.wait_for(lambda: sum(map(bool, pipeline.members().values())) == processes, "all")
        return running

    return start


def peer(python: str, name: str, folder: Path) -> Start:
    return lambda pipeline: pipeline.launch([python, PEERS, name, folder])


def through(pipeline: Pipeline, running: Running, count: int) -> None:
    running.wait_for(lambda: pipeline.size(pipeline.output) >= count, f"{count} events")


def backlog(broker: Broker, name: str, start: Start, posts: Records) -> tuple[float, float]:
    """Print a row, and return the CPU seconds a post and the posts a second."""
    with topics(broker) as pipeline:
        running = start(pipeline)
        pipeline.send(posts[:WARM_UP])
        through(pipeline, running, WARM_UP)
        pids = (running.process.pid, broker.process.pid)
        os.killpg(pids[0], signal.SIGSTOP)
        pipeline.send(posts[WARM_UP:])
        before, began = [cpu_seconds(pid) for pid in pids], time.time()
        os.killpg(pids[0], signal.SIGCONT)
        through(pipeline, running, len(posts))
        used = [cpu_seconds(pid) - spent for pid, spent in zip(pids, before, strict=True)]
        seconds = max(m.timestamp()[1] for m in pipeline.read(pipeline.output)) / 1000 - began
    count = len(posts) - WARM_UP
    print(
        f"{name:<42}{1e6 * used[0] / count:>9.1f}{count / seconds:>12,.0f}"
        f"{used[0] / seconds:>8.2f}{used[1] / seconds:>8.2f}",
        flush=True,
    )
    return used[0] / count, count / seconds


def library(texts: list[str]) -> None:
    """Print the row for the normalizer's own share."""
    normalizer = Normalizer(list(shipped_packs()))
    for part in (texts[:WARM_UP], texts[WARM_UP:]):
        began = time.process_time()
        for text in part:
            normalizer.normalize(text, hint="en")
    print(f"{'the normalizer alone':<42}{1e6 * (time.process_time() - began) / len(part):>9.1f}")


def latency(broker: Broker, posts: Records, rate: float) -> None:
    with topics(broker) as pipeline:
        running = worker()(pipeline)
        producer = pipeline.producer(linger_ms=1)
        pipeline.send(posts[:WARM_UP], producer=producer)
        through(pipeline, running, WARM_UP)
        prompt = running.metric("stream_norm_latency_seconds_bucket", le="0.05")
        sent, began = {}, time.time()
        for number, post in enumerate(posts[WARM_UP:]):
            if (early := began + number / rate - time.time()) > 0.001:
                time.sleep(early)
            sent[post["key"].encode()] = stamp = int(1000 * time.time())
            producer.produce(pipeline.input, **post, timestamp=stamp)
        reached = len(sent) / (time.time() - began)
        producer.flush()
        pipeline.wait_until_committed()
        prompt = running.metric("stream_norm_latency_seconds_bucket", le="0.05") - prompt
        events = [m for m in pipeline.read(pipeline.output) if m.key() in sent]
        p50, p99 = np.percentile([m.timestamp()[1] - sent[m.key()] for m in events], [50, 99])
    print(f"At {reached:,.0f} posts a second, from a record's timestamp to its stored event:")
    print(f"  p50 {p50:.0f} ms, p99 {p99:.0f} ms; {prompt / len(sent):.2%} acknowledged in 50 ms")


def memory(broker: Broker, posts: Records, processes: int) -> None:
    with topics(broker) as pipeline:
        running = worker(processes=processes)(pipeline)
        pipeline.send(posts)
        through(pipeline, running, len(posts))
        rss, pss = (megabytes(running.process.pid, kind) for kind in ("Rss", "Pss"))
    print(f"  --processes {processes}: {rss:.0f} MB resident, {pss:.0f} MB with sharing divided")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--posts", type=int, default=32_000)
    parser.add_argument("--quix", metavar="PYTHON", help="an interpreter that has quixstreams")
    arguments = parser.parse_args()
    english, spanish = (
        unseen_posts(arguments.data, lang, arguments.posts) for lang in ("en", "es")
    )
    posts = records(english, "en")
    # A pack opens on the first post in its language, which is a cost of starting.
    for number, lang in enumerate(shipped_packs()):
        posts[number] = {**posts[number], "value": records(["qzxwv"], lang)[0]["value"]}
    with kafka() as broker:
        print(f"{len(posts) - WARM_UP:,} posts; load average {os.getloadavg()[0]:.1f}")
        print(f"{'':<42}{'µs CPU':>9}{'a second':>12}{'cores':>8}{'broker':>8}")
        backlog(broker, "(the worker, while the broker warms up)", worker(), posts)
        plain = peer(sys.executable, "faust", broker.folder)
        faust, _ = backlog(broker, "plain Faust agent, forwarding only", plain, posts)
        library(english)
        ours, rate = backlog(broker, "worker", worker(), posts)
        backlog(broker, "worker --processes 2", worker(processes=2), posts)
        backlog(broker, "worker --exactly-once", worker("--exactly-once"), posts)
        if arguments.quix:
            quix = peer(arguments.quix, "quix", broker.folder)
            backlog(broker, "Quix Streams with this normalizer", quix, posts)
        print(f"The plain agent takes {faust / ours:.1f} times the worker's CPU.")
        # The broker first compiles its code for small requests, on the same cores.
        for _ in range(4):
            latency(broker, posts, rate / 2)
        mixed = records(english + spanish, None)
        print(f"Memory after {len(mixed):,} English and Spanish posts with no `lang`:")
        for processes in (1, 2):
            memory(broker, mixed, processes)


if __name__ == "__main__":
    main()
