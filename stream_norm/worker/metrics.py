"""Prometheus metrics, counted once a batch. docs/metrics.md describes each."""

import time
from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.metadata import version
from itertools import product

import numpy as np
from aiokafka import TopicPartition
from numpy.typing import NDArray
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Metric,
    ProcessCollector,
    disable_created_metrics,
)
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.samples import Sample
from prometheus_client.utils import floatToGoString

from stream_norm.categories import CATEGORIES
from stream_norm.normalizer import Normalizer
from stream_norm.worker.batch import Batch
from stream_norm.worker.dead_letters import REASONS
from stream_norm.worker.health import Health

OTHER = "other"
_BATCH_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
_LATENCY_BUCKETS = (*_BATCH_BUCKETS[1:], 60, 300, 900, 3600)
# Every other value adds up over the processes of one worker.
_MERGED_BY_MINIMUM = {
    "stream_norm_build_info",
    "stream_norm_lexicon_connected",
    "stream_norm_lexicon_entries",
    "stream_norm_lexicon_version",
    "stream_norm_ready",
    "process_start_time_seconds",
    "process_max_fds",
}


class Histogram:
    """A histogram that takes a whole batch of values at once."""

    def __init__(self, name: str, documentation: str, bounds: Sequence[float]) -> None:
        self._name = name
        self._documentation = documentation
        self._bounds = np.array([*bounds, np.inf])
        self._counts = np.zeros(len(self._bounds), dtype=np.int64)
        self._sum = 0.0

    def observe(self, values: NDArray[np.float64]) -> None:
        self._counts += np.bincount(self._bounds.searchsorted(values), minlength=len(self._bounds))
        self._sum += float(values.sum())

    def collect(self) -> Iterator[Metric]:
        bounds = map(floatToGoString, self._bounds)
        buckets = list(zip(bounds, self._counts.cumsum().tolist(), strict=True))
        yield HistogramMetricFamily(self._name, self._documentation, buckets, self._sum)


class Metrics:
    """One process's metrics."""

    def __init__(self, normalizer: Normalizer, health: Health) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self._languages = frozenset(normalizer.languages)
        self._analyzers = frozenset(normalizer.analyzers)

        languages = [*normalizer.languages, OTHER]
        self._posts = self.counter("posts", "Posts normalized.", lang=languages)
        self._words = self.counter("words", "Words in those posts.", lang=languages)
        self._oov = self.counter("oov_words", "Words in no lexicon.", lang=languages)
        self._unknown = self.counter(
            "unknown_words", "Words in no lexicon that were left unresolved.", lang=languages
        )
        self._edits = self.counter("edits", "Edits made.", analyzer=[], category=[])
        self._records = self.counter("records", "Input records dealt with, in whatever way.")
        self._non_posts = self.counter(
            "non_posts", "Items that are not posts.", kind=["deletion", "tombstone", "skipped"]
        )
        self._dead_letters = self.counter("dead_letters", "Dead letters written.", reason=REASONS)
        self.kafka_errors = self.counter(
            "kafka_errors",
            "Kafka errors that the worker recovered from.",
            operation=["produce", "commit", "consume"],
        )
        self.rebalances = self.counter("rebalances", "Times that partitions were assigned.")
        self._lag = self.gauge(
            "consumer_lag", "Input records not yet acknowledged.", "topic", "partition"
        )
        ready = self.gauge("ready", "1 when /readyz answers 200.")
        ready.set_function(lambda: not health.problems())
        info = self.gauge("build_info", "The version that is running.", "version")
        info.labels(version("stream-norm")).set(1)

        self._batch_seconds = Histogram(
            "stream_norm_batch_seconds", "From a fetch to its acknowledged output.", _BATCH_BUCKETS
        )
        self._latency = Histogram(
            "stream_norm_latency_seconds",
            "From a record's timestamp to its acknowledged output.",
            _LATENCY_BUCKETS,
        )
        self.registry.register(self._batch_seconds)
        self.registry.register(self._latency)

    def counter(self, name: str, documentation: str, **labels: Iterable[str]) -> Counter:
        """Add a counter. Each combination of the label values starts at zero."""
        counter = Counter(name, documentation, labels, "stream_norm", registry=self.registry)
        if labels:
            for values in product(*labels.values()):
                counter.labels(*values)
        return counter

    def gauge(self, name: str, documentation: str, *labels: str) -> Gauge:
        return Gauge(name, documentation, labels, "stream_norm", registry=self.registry)

    def count(self, batches: Sequence[Batch], seconds: float) -> None:
        """Count batches that Kafka has just acknowledged."""
        self._batch_seconds.observe(np.array([seconds]))
        self._latency.observe(latencies(batches))
        self._records.inc(sum(batch.records for batch in batches))
        totals: dict[str, list[int]] = {}
        edits = []
        for batch in batches:
            for failure in batch.failures:
                self._dead_letters.labels(failure.reason).inc()
            for outcome in batch.outcomes:
                if (post := outcome.post) is None:
                    self._non_posts.labels(outcome.kind).inc()
                    continue
                if (total := totals.get(post.lang)) is None:
                    total = totals[post.lang] = [0, 0, 0, 0]
                total[0] += 1
                total[1] += post.words
                total[2] += post.oov
                total[3] += len(post.unknown)
                edits += post.edits
        counters = (self._posts, self._words, self._oov, self._unknown)
        for language, total in totals.items():
            for counter, amount in zip(counters, total, strict=True):
                if amount:
                    counter.labels(language if language in self._languages else OTHER).inc(amount)
        for (analyzer, category), amount in Tally(
            [(e.analyzer, e.category) for e in edits]
        ).items():
            self._edits.labels(
                analyzer if analyzer in self._analyzers else OTHER,
                category if category in CATEGORIES else OTHER,
            ).inc(amount)

    def set_lag(self, lags: Mapping[TopicPartition, int]) -> None:
        self._lag.clear()
        for place, lag in lags.items():
            self._lag.labels(*place).set(lag)


def latencies(batches: Iterable[Batch]) -> NDArray[np.float64]:
    """The seconds since each item's record was stamped. A clock that runs ahead gives zero."""
    stamps = np.array([stamp for batch in batches for stamp in batch.timestamps], dtype=np.float64)
    return np.maximum(time.time() - stamps[stamps >= 0] / 1000, 0)


def merge(processes: Iterable[Iterable[Metric]]) -> list[Metric]:
    """The metrics of several processes, as those of one worker."""
    families: dict[str, Metric] = {}
    samples: dict[str, dict[object, Sample]] = {}
    for metrics in processes:
        for metric in metrics:
            families[metric.name] = Metric(metric.name, metric.documentation, metric.type)
            known = samples.setdefault(metric.name, {})
            combine = min if metric.name in _MERGED_BY_MINIMUM else sum
            for sample in metric.samples:
                key = (sample.name, *sample.labels.items())
                values = [sample.value, known[key].value] if key in known else [sample.value]
                known[key] = sample._replace(value=combine(values))
    for name, family in families.items():
        family.samples = list(samples[name].values())
    return list(families.values())
