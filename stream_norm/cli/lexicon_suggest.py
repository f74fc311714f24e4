"""`stream-norm lexicon suggest`: draft entries for the unknown words that are rising."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby, islice

import click

from stream_norm.cli import kafka_options as kafka
from stream_norm.cli.event_text import printable
from stream_norm.cli.options import normalizer_options
from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.packs.entries import ALL
from stream_norm.posts.files.reading import open_records
from stream_norm.posts.options import RecordOptions
from stream_norm.posts.rising import RisingWords
from stream_norm.posts.suggestions import (
    EXAMPLES,
    Sighting,
    Suggestion,
    count_rising,
    sighting,
    suggest,
)
from stream_norm.worker.connection import Connection
from stream_norm.worker.lexicon import read_lexicon
from stream_norm.worker.recent import read_recent

# RisingWords compares the window with nine before it.
_WINDOWS = 10


@click.command()
@click.argument(
    "source", metavar="[EVENTS]", required=False, type=click.Path(dir_okay=False, allow_dash=True)
)
@click.option(
    "--window",
    type=click.IntRange(1, 1_000_000),
    default=10_000,
    show_default=True,
    help="How many of the latest posts to compare with earlier ones.",
)
@click.option(
    "-n", "--limit", type=click.IntRange(1), default=30, show_default=True, help="The most words."
)
@click.option(
    "--min-posts",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    help="Leave out the words that fewer of those posts use.",
)
@click.option(
    "--examples",
    type=click.IntRange(0, EXAMPLES),
    default=2,
    show_default=True,
    help="Posts to quote for each word.",
)
@kafka.kafka_options
@kafka.output_topic
@kafka.lexicon_topic
@normalizer_options
def command(
    source: str | None,
    window: int,
    limit: int,
    min_posts: int,
    examples: int,
    connection: Connection,
    output_topic: str,
    lexicon_topic: str,
    make_normalizer: Callable[[], Normalizer],
) -> None:
    """Draft entries for the unknown words that are rising.

    Reads the latest events of the output topic, or the file EVENTS that `file` or `tail` wrote.
    Prints a lexicon file: check it, then `import` it.
    """
    normalizer = make_normalizer()
    sightings: Iterable[Sighting]
    if source:
        sightings = _in_file(source)
    else:
        sightings = asyncio.run(read_recent(connection, output_topic, _WINDOWS * window, sighting))
        # Events from before an entry was added still have its word as unknown.
        with suppress(StreamNormError):
            lexicon = asyncio.run(read_lexicon(connection, lexicon_topic))
            normalizer.set_lexicon(lexicon.entries.values())
    rising = count_rising(sightings, window)
    if not rising.recent_posts:
        raise StreamNormError(
            f"{source or output_topic} holds no events, such as `worker` and `file` write"
        )
    words = rising.top(limit=rising.recent_posts + limit, least=min_posts)
    suggestions = list(islice(suggest(words, normalizer), limit))
    click.echo("\n".join(_lines(rising, suggestions, examples)).encode())


def _in_file(source: str) -> Iterator[Sighting]:
    with open_records(source, RecordOptions(), "jsonl") as file:
        for line, value in file.rows:
            if not isinstance(value, bytes):
                click.echo(f"{file.name}, line {line}: {value}", err=True)
            elif found := sighting(value):
                yield found


def _lines(rising: RisingWords, suggestions: list[Suggestion], examples: int) -> Iterator[str]:
    """A post's text appears only after a `#`, with all that could end the line escaped."""
    recent, earlier = rising.recent_posts, rising.earlier_posts
    if earlier:
        yield f"# Unknown words that rose in the last {recent:,} posts, against {earlier:,} before."
    else:
        yield f"# The commonest unknown words in {recent:,} posts. There are no earlier ones."
    if not suggestions:
        yield "# None was found."
        return
    yield "# Correct or delete the wrong lines, then: stream-norm lexicon import FILE"
    by_language = sorted(suggestions, key=lambda suggestion: suggestion.entry.language or "")
    for language, group in groupby(by_language, lambda suggestion: suggestion.entry.language):
        yield f"\n[{language or ALL}]"
        for suggestion in group:
            word = suggestion.word
            counts = f"{word.recent:,} posts" + f", {word.earlier:,} before" * bool(earlier)
            entry = "# " * (suggestion.action == "check") + str(suggestion.entry)
            yield f"{entry:24} # {suggestion.action}: {printable(suggestion.reason)}; {counts}"
            for example in word.examples[:examples]:
                yield f"#     {printable(example)}"
