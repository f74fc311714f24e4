"""`stream-norm tail`: watch the output topic."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress

import click
import orjson
from aiokafka import ConsumerRecord

from stream_norm.cli import kafka_options as kafka
from stream_norm.cli.event_text import before_and_after, json_line, printable
from stream_norm.worker.connection import Connection
from stream_norm.worker.dead_letters import CONNECT, REASON
from stream_norm.worker.logs import configure_logs
from stream_norm.worker.reading import follow, open_topic, to_the_end


@click.command()
@click.option("--from-start", is_flag=True, help="Begin with the oldest events, not the next.")
@click.option("--once", is_flag=True, help="Print what the topic holds now, and exit.")
@click.option("-n", "--count", type=click.IntRange(1), help="Exit after this many.")
@click.option(
    "--json/--text",
    "as_json",
    default=None,
    help="JSON Lines, or posts before and after.  [default: text on a terminal, else JSON]",
)
@click.option("--dead-letters", is_flag=True, help="Watch the dead-letter topic instead.")
@kafka.kafka_options
@kafka.output_topic
@kafka.dead_letter_topic
def command(
    from_start: bool,
    once: bool,
    count: int | None,
    as_json: bool | None,
    dead_letters: bool,
    connection: Connection,
    output_topic: str,
    dead_letter_topic: str,
) -> None:
    """Watch the output topic, until Ctrl-C."""
    configure_logs("error", "text")
    terminal = sys.stdout.isatty()
    as_json = not terminal if as_json is None else as_json

    def line(record: ConsumerRecord) -> str:
        if dead_letters:
            return _dead_letter(record, as_json)
        return json_line(record.value) if as_json else before_and_after(record.value, terminal)

    topic = dead_letter_topic if dead_letters else output_topic
    with suppress(KeyboardInterrupt):
        asyncio.run(_tail(connection, topic, from_start, once, count, line))


async def _tail(
    connection: Connection,
    topic: str,
    from_start: bool,
    once: bool,
    count: int | None,
    line: Callable[[ConsumerRecord], str],
) -> None:
    opening = open_topic(connection, topic, from_start=from_start or once, wait=not once)
    async with opening as consumer:
        async for records in to_the_end(consumer) if once else follow(consumer):
            click.echo("\n".join(map(line, records[:count])))
            if count is not None and (count := count - len(records)) <= 0:
                return


def _dead_letter(record: ConsumerRecord, as_json: bool) -> str:
    headers = {name: (value or b"").decode(errors="replace") for name, value in record.headers}
    letter = {
        "reason": headers.get(REASON),
        "message": headers.get(CONNECT + "exception.message"),
        **{name: headers.get(CONNECT + name) for name in ("topic", "partition", "offset")},
        "value": (record.value or b"").decode(errors="backslashreplace"),
    }
    if as_json:
        return json_line(orjson.dumps(letter))
    heading = "{topic}, partition {partition}, offset {offset}: {reason}: {message}".format(
        **letter
    )
    return f"{printable(heading)}\n    {printable(str(letter['value'])[:500])}"
