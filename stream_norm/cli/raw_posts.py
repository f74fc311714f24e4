"""The unlabelled posts that `mine` and `train` learn from."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

import click
from aiokafka import ConsumerRecord

from stream_norm.cli.kafka_options import kafka_options
from stream_norm.cli.options import Command, primary_subtag, setting
from stream_norm.errors import StreamNormError
from stream_norm.posts.errors import RecordError
from stream_norm.posts.files.lines import FORMATS
from stream_norm.posts.files.reading import open_records
from stream_norm.posts.items import RawPost
from stream_norm.posts.options import RecordOptions
from stream_norm.posts.reader import read_record
from stream_norm.training.corpus import in_language
from stream_norm.worker.connection import Connection
from stream_norm.worker.logs import configure_logs
from stream_norm.worker.reading import open_topic, to_the_end

# Where a record is, for messages, and the record or the reason why there is none.
Record = tuple[str, bytes | RecordError]

_FAULTS_SHOWN = 5
_OPTIONS = (
    click.argument(
        "files",
        metavar="[POSTS]...",
        nargs=-1,
        type=click.Path(exists=True, dir_okay=False, allow_dash=True),
    ),
    click.option("--topic", help="Read what this Kafka topic holds now. No offset is committed."),
    click.option(
        "--lang",
        "language",
        required=True,
        callback=lambda _ctx, _param, tag: primary_subtag(tag),
        help="The language to learn about. Posts tagged with another are left out.",
    ),
    click.option(
        "--detect/--no-detect",
        default=True,
        show_default=True,
        help="Also leave out the posts whose words are surely in another language.",
    ),
    click.option(
        "--format",
        "read_as",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="The format of the files.  [default: by their names]",
    ),
    click.option("--encoding", default="utf-8", show_default=True, help="Their encoding."),
    setting("--text-field", metavar="PATH", help="The field or column with the text."),
    setting("--lang-field", metavar="PATH", help="The field or column with the language tag."),
)
threads_option: Callable[[Command], Command] = click.option(
    "--threads",
    type=click.IntRange(1, 64),
    default=1,
    show_default=True,
    help="Threads that train the word vectors. With more than one, runs differ a little.",
)


def progress(step: str) -> None:
    click.echo(step, err=True)


@dataclass
class RawPosts:
    files: Sequence[str]
    topic: str | None
    connection: Connection
    language: str
    detect: bool
    read_as: str | None
    encoding: str
    options: RecordOptions
    _counts: Counter[str] = field(default_factory=Counter)

    def texts(self) -> Iterator[str]:
        """The texts in the language. A bad record is reported, and the rest go on."""
        counts = self._counts
        tagged = self._tagged()
        for text in in_language(tagged, self.language) if self.detect else tagged:
            counts["kept"] += 1
            yield text
        left_out = {
            "bad records": counts["bad"],
            "posts in other languages": counts["posts"] - counts["kept"],
        }
        summary = ", ".join(f"{what}: {number:,}" for what, number in left_out.items() if number)
        if summary and not counts["kept"]:
            raise StreamNormError(f"no post in {self.language} could be read ({summary})")
        if summary:
            progress(f"left out {summary}")

    def _records(self) -> Iterator[Record]:
        for name in self.files:
            with open_records(name, self.options, self.read_as, self.encoding) as file:
                yield from ((f"{file.name}, line {line}", value) for line, value in file.rows)
        if self.topic:
            yield from _topic_records(self.connection, self.topic)

    def _tagged(self) -> Iterator[str]:
        for place, value in self._records():
            try:
                if isinstance(value, RecordError):
                    raise value
                items = read_record(value, self.options)
            except RecordError as error:
                self._counts["bad"] += 1
                if self._counts["bad"] <= _FAULTS_SHOWN:
                    progress(f"{place}: {error}")
                continue
            for item in items:
                if isinstance(item, RawPost):
                    self._counts["posts"] += 1
                    tag = primary_subtag(item.lang) if isinstance(item.lang, str) else ""
                    # `und`, `English` and the like name no other language.
                    if len(tag) != 2 or tag == self.language:
                        yield item.text


def _topic_records(connection: Connection, topic: str) -> Iterator[Record]:
    async def fetch() -> AsyncIterator[list[ConsumerRecord]]:
        async with open_topic(connection, topic) as consumer:
            async for records in to_the_end(consumer):
                yield records

    async def next_batch() -> list[ConsumerRecord]:
        return await anext(batches, [])

    configure_logs("error", "text")
    batches = fetch()
    with asyncio.Runner() as runner:
        while batch := runner.run(next_batch()):
            for record in batch:
                if record.value is not None:
                    place = f"{topic}, partition {record.partition}, offset {record.offset}"
                    yield place, record.value


def raw_post_options(command: Command) -> Command:
    """Add the options for reading posts. The command receives them as `source`."""

    @wraps(command)
    def with_source(**options: Any) -> Any:
        fields = RecordOptions(
            text_field=options.pop("text_field") or None,
            lang_field=options.pop("lang_field") or None,
        )
        names = ("files", "topic", "connection", "language", "detect", "read_as", "encoding")
        chosen = {name: options.pop(name) for name in names}
        if not (chosen["files"] or chosen["topic"]):
            raise click.UsageError("give files of posts, or --topic")
        return command(source=RawPosts(options=fields, **chosen), **options)

    decorated = kafka_options(with_source)
    for add in reversed(_OPTIONS):
        decorated = add(decorated)
    return decorated
