"""`stream-norm worker`: normalize posts from Kafka."""

import asyncio
import logging
import sys
from collections.abc import Callable
from typing import Any

import click

from stream_norm.cli import kafka_options as kafka
from stream_norm.cli.kafka_options import worker_setting
from stream_norm.cli.options import normalizer_options, setting
from stream_norm.cli.record_options import record_options
from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.posts.options import RecordOptions
from stream_norm.worker.logs import configure_logs
from stream_norm.worker.settings import WorkerSettings
from stream_norm.worker.writer import CODECS

_SECONDS = kafka.Number(1, 3600)


@click.command()
@kafka.kafka_options
@kafka.group
@kafka.input_topic
@kafka.output_topic
@kafka.dead_letter_topic
@kafka.lexicon_topic
@kafka.create_topics
@setting(
    "--processes",
    type=click.IntRange(1, 256),
    default=1,
    help="Processes to work in. Each needs a partition of its own.",
)
@worker_setting("--exactly-once", "Write events and offsets in transactions.", is_flag=True)
@worker_setting("--compression", "How to compress events.", type=click.Choice(list(CODECS)))
@worker_setting("--batch-size", "The most records in a batch.", type=click.IntRange(1, 100_000))
@worker_setting(
    "--max-failure-rate",
    "Stop if a larger share of the last records failed. 1 never stops.",
    type=kafka.Number(0, 1),
)
@worker_setting("--failure-window", "How many records that is.", type=click.IntRange(1))
@worker_setting(
    "--session-timeout-seconds",
    "How soon a dead worker's partitions go to others.",
    type=_SECONDS,
)
@worker_setting(
    "--drain-timeout-seconds",
    "How long a stop or a rebalance waits for the last batch.",
    type=_SECONDS,
)
@kafka.http_host
@worker_setting("--http-port", "Their port. 0 is any free one.", type=click.IntRange(0, 65535))
@worker_setting(
    "--log-level",
    "The least that is logged.",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
)
@worker_setting(
    "--log-format", "The form of logs.", type=click.Choice(["text", "json"], case_sensitive=False)
)
@record_options
@normalizer_options
def command(
    processes: int,
    record_options: RecordOptions,
    make_normalizer: Callable[[], Normalizer],
    **options: Any,
) -> None:
    """Normalize posts from Kafka, until SIGTERM or Ctrl-C.

    Offsets are committed only after their events are acknowledged. A record that fails goes to the
    dead-letter topic, and the rest go on.
    """
    from stream_norm.worker.processes import run_worker

    configure_logs(options["log_level"], options["log_format"])
    try:
        settings = WorkerSettings(records=record_options, **options)
        asyncio.run(run_worker(settings, make_normalizer, processes))
    except StreamNormError as error:
        if options["log_format"] != "json":
            raise
        logging.getLogger(__name__).error("%s", error)
        sys.exit(1)
