"""`stream-norm send`: feed the input topic."""

import asyncio
import sys
from collections.abc import Iterator

import click

from stream_norm.cli import kafka_options as kafka
from stream_norm.cli.options import setting
from stream_norm.posts.decoding import decode
from stream_norm.posts.errors import RecordError
from stream_norm.posts.fields import find, identifier
from stream_norm.posts.files.lines import FORMATS, Row
from stream_norm.posts.options import RecordOptions
from stream_norm.worker.connection import Connection
from stream_norm.worker.logs import configure_logs
from stream_norm.worker.sending import chunks, open_feed, paced, publish
from stream_norm.worker.topics import ensure_topics
from stream_norm.worker.writer import Message, Writer

# Records with no key go to the partitions in turn, this many at a time.
_RUN = 100


@click.command()
@click.argument("source", metavar="FILE", type=click.Path(dir_okay=False, allow_dash=True))
@click.option("--key-field", metavar="PATH", help="The field or column to use as the record's key.")
@click.option(
    "--rate",
    type=kafka.Number(0, min_open=True),
    help="Records a second.  [default: no limit]",
)
@click.option(
    "--format",
    "read_as",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="The format of FILE.  [default: by its name]",
)
@click.option("--encoding", default="utf-8", show_default=True, help="The encoding of FILE.")
@setting("--text-field", metavar="NAME", help="The column with the text.")
@kafka.kafka_options
@kafka.input_topic
@kafka.create_topics
def command(
    source: str,
    key_field: str | None,
    rate: float | None,
    read_as: str | None,
    encoding: str,
    text_field: str | None,
    connection: Connection,
    input_topic: str,
    create_topics: bool,
) -> None:
    """Send a file's posts to the input topic.

    FILE is anything that `stream-norm file` reads; `-` is standard input. A record that cannot be
    sent is reported with its line, the rest go on, and the exit status is 1.
    """
    configure_logs("warning", "text")
    with open_feed(source, RecordOptions(text_field or None), read_as, encoding) as file:
        if key_field and file.header:
            key_field = file.header.field_of(key_field)
        sender = _Sender(file.name, input_topic, key_field)
        try:
            asyncio.run(sender.send(connection, file.rows, create_topics, rate))
        finally:
            if sender.sent:
                plural = "" if sender.sent == 1 else "s"
                click.echo(f"{sender.sent:,} record{plural} sent to {input_topic}", err=True)
    if not sender.sent and not sender.faults:
        click.echo(f"{file.name} holds no records", err=True)
    if sender.faults:
        sys.exit(1)


class _Sender:
    def __init__(self, name: str, topic: str, key_field: str | None) -> None:
        self.sent = self.faults = 0
        self._name = name
        self._topic = topic
        self._key_field = key_field

    async def send(
        self, connection: Connection, rows: Iterator[Row], create: bool, rate: float | None
    ) -> None:
        await ensure_topics(connection, self._topic, create=create)
        writer = Writer(connection)
        try:
            async for chunk in chunks(paced(rows, rate)):
                messages = list(self._messages(chunk))
                refused = await publish(writer, messages)
                self.sent += len(messages) - len(refused)
                for message, error in refused:
                    self._report(message.origin, f"Kafka refused it: {type(error).__name__}")
        finally:
            await writer.close()

    def _messages(self, rows: list[Row]) -> Iterator[Message]:
        for line, value in rows:
            try:
                if isinstance(value, RecordError):
                    raise value
                yield Message(self._topic, self._key(value), value, None, (), line // _RUN, line)
            except RecordError as error:
                self._report(line, str(error))

    def _key(self, value: bytes) -> bytes | None:
        if not self._key_field:
            return None
        key = identifier(find(decode(value, exact=True), self._key_field))
        if key is None:
            raise RecordError("invalid_field", f"the record has no `{self._key_field}` field")
        return key.encode()

    def _report(self, line: int, cause: str) -> None:
        self.faults += 1
        click.echo(f"{self._name}, line {line}: {cause}", err=True)
