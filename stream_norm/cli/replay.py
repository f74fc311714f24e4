"""`stream-norm replay`: put dead letters back on the input topic."""

import asyncio

import click

from stream_norm.cli import kafka_options as kafka
from stream_norm.cli.event_text import printable
from stream_norm.errors import StreamNormError
from stream_norm.worker.connection import Connection
from stream_norm.worker.dead_letters import REASONS
from stream_norm.worker.logs import configure_logs
from stream_norm.worker.replay import GONE, replay


@click.command()
@click.option(
    "--reason",
    "reasons",
    multiple=True,
    type=click.Choice(REASONS),
    help="Replay only these. May be repeated.",
)
@click.option("--again", is_flag=True, help="Include those that were replayed before.")
@click.option("--dry-run", is_flag=True, help="Count them, and change nothing.")
@kafka.kafka_options
@kafka.group
@kafka.input_topic
@kafka.dead_letter_topic
def command(
    reasons: tuple[str, ...],
    again: bool,
    dry_run: bool,
    connection: Connection,
    group: str,
    input_topic: str,
    dead_letter_topic: str,
) -> None:
    """Put dead letters back on the input topic.

    Each goes back with its key, value, headers and timestamp. The next run goes on where this one
    ended.
    """
    configure_logs("warning", "text")
    if input_topic == dead_letter_topic:
        raise StreamNormError("the input and dead-letter topics must differ")
    counts = asyncio.run(
        replay(
            connection, dead_letter_topic, input_topic, group, reasons, again=again, dry_run=dry_run
        )
    )
    gone, total = counts.pop(GONE, 0), counts.total()
    verb = "would be replayed" if dry_run else "replayed"
    click.echo(f"{total:,} dead letter{'' if total == 1 else 's'} {verb} to {input_topic}")
    for reason, count in counts.most_common():
        click.echo(f"  {printable(reason)}: {count:,}")
    if gone:
        raise StreamNormError(
            f"{gone:,} more only pointed to a record that is expired or unreadable"
        )
