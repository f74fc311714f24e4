"""What the worker benchmarks share: Apache Kafka, topics, and a process's use of the machine."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.kafka import Pipeline
from tests.support.kafka_broker import Broker
from tests.support.kafka_worker import Running

__all__ = ["Broker", "Pipeline", "Running"]

PARTITIONS = 4


@contextmanager
def kafka() -> Iterator[Broker]:
    with tempfile.TemporaryDirectory() as folder, Broker(folder, jvm=["-Xmx1g"]) as broker:
        yield broker


@contextmanager
def topics(broker: Broker) -> Iterator[Pipeline]:
    """An event's timestamp is when the broker stored it."""
    with Pipeline(broker.address, broker.folder) as pipeline:
        pipeline.create(pipeline.input, PARTITIONS)
        pipeline.create(pipeline.output, PARTITIONS, {"message.timestamp.type": "LogAppendTime"})
        pipeline.create(pipeline.dead, 1)
        yield pipeline


def records(texts: Iterable[str], lang: str | None) -> list[dict[str, Any]]:
    """Records keyed by an id as long as a real one."""
    return [
        {"key": str(n), "value": orjson.dumps({"id": str(n), "text": text, "lang": lang})}
        for n, text in enumerate(texts, 10**18)
    ]


def family(pid: int) -> list[int]:
    return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]


def cpu_seconds(pid: int) -> float:
    """Those of the process and its children."""
    stats = (Path(f"/proc/{p}/stat").read_text().rpartition(")")[2].split() for p in family(pid))
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int, kind: str = "Rss") -> float:
    """Memory of the process and its children. `Pss` divides shared pages among their users."""
    lines = (
        line.split()
        for member in family(pid)
        for line in Path(f"/proc/{member}/smaps_rollup").read_text().splitlines()
    )
    return sum(int(line[1]) for line in lines if line[0] == f"{kind}:") * 1024 / 1e6
