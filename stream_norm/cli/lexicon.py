"""`stream-norm lexicon`: change the domain lexicon of every running worker."""

import asyncio
import io
import sys
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import click

from stream_norm.cli import kafka_options as kafka
from stream_norm.cli.lexicon_suggest import command as suggest
from stream_norm.cli.options import Command
from stream_norm.errors import StreamNormError
from stream_norm.packs.domain import lexicon_version
from stream_norm.packs.entries import (
    ALL,
    Entry,
    checked_entry,
    format_entries,
    parse_entries,
    parse_entry,
    parse_language,
    read_entries,
)
from stream_norm.packs.pack import shipped_packs
from stream_norm.posts.files.output import open_output
from stream_norm.worker.connection import Connection
from stream_norm.worker.lexicon import (
    ensure_lexicon_topic,
    forgets_entries,
    read_lexicon,
    record_key,
    write_lexicon,
)
from stream_norm.worker.logs import configure_logs


def _language(_ctx: click.Context, _param: click.Parameter, name: str | None) -> str | None:
    try:
        return None if name is None else parse_language(name) or ALL
    except StreamNormError as error:
        raise click.BadParameter(str(error)) from None


def _lang(help: str) -> Callable[[Command], Command]:
    return click.option("--lang", metavar="CODE", callback=_language, help=help)


@click.group()
def command() -> None:
    """Change the domain lexicon of every running worker.

    The entries live in a compacted topic. Workers apply a change within two seconds.
    """
    configure_logs("warning", "text")


command.add_command(suggest, "suggest")


@command.command()
@click.argument("lines", metavar="ENTRY...", nargs=-1, required=True)
@_lang("The language that they hold for.  [default: all]")
@kafka.kafka_options
@kafka.lexicon_topic
@kafka.create_topics
def add(
    lines: tuple[str, ...],
    lang: str | None,
    connection: Connection,
    lexicon_topic: str,
    create_topics: bool,
) -> None:
    """Add entries, or change those for the same words.

    \b
    Quote each one:
      stream-norm lexicon add Íker 'gg -> good game' '/[A-Z]{2}\\d+/'
    """
    entries = _arguments(lines, lang)
    asyncio.run(_store(connection, lexicon_topic, entries, create=create_topics))


@command.command()
@click.argument("lines", metavar="WORD...", nargs=-1, required=True)
@_lang("Only the entries of this language, or of `all`.  [default: of any]")
@kafka.kafka_options
@kafka.lexicon_topic
def remove(
    lines: tuple[str, ...], lang: str | None, connection: Connection, lexicon_topic: str
) -> None:
    """Remove the entries for these words or patterns. If one has none, nothing is removed."""
    words = _arguments(lines, None)
    held = _read(connection, lexicon_topic)
    doomed: dict[bytes, Entry] = {}
    for word in words:
        languages = [parse_language(lang)] if lang else {e.language for e in held.values()}
        keys = {record_key(word._replace(language=code)) for code in languages} & held.keys()
        if not keys:
            where = f" under [{lang}]" if lang else ""
            raise StreamNormError(f"{lexicon_topic} has no entry for {word.text}{where}")
        doomed |= {key: held[key] for key in keys}
    asyncio.run(write_lexicon(connection, lexicon_topic, remove=doomed.values()))
    _summarize(f"{len(doomed):,} removed", [held[key] for key in held.keys() - doomed.keys()])


@command.command("list")
@_lang("Only the entries that hold for this language.")
@kafka.kafka_options
@kafka.lexicon_topic
def list_entries(lang: str | None, connection: Connection, lexicon_topic: str) -> None:
    """Print each entry on a line, after its language."""
    entries = _read(connection, lexicon_topic).values()
    for entry in sorted(entries, key=record_key):
        if not lang or entry.language in (None, lang):
            click.echo(f"{entry.language or ALL:<3}  {entry}")
    _summarize(lexicon_topic, entries)


@command.command("import")
@click.argument(
    "sources",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
)
@click.option("--replace", is_flag=True, help="Also remove the entries that the files lack.")
@click.option("--dry-run", is_flag=True, help="Print the changes, and make none.")
@_lang("The language of the entries that name none.  [default: all]")
@kafka.kafka_options
@kafka.lexicon_topic
@kafka.create_topics
def import_entries(
    sources: tuple[str, ...],
    replace: bool,
    dry_run: bool,
    lang: str | None,
    connection: Connection,
    lexicon_topic: str,
    create_topics: bool,
) -> None:
    """Add the entries of lexicon files; `-` is standard input.

    If a line is bad, nothing is changed.
    """
    language = parse_language(lang or ALL)
    entries = [
        checked_entry(entry.text, entry.replacement, entry.language or language)
        for source in sources
        for entry in _read_file(source)
    ]
    if replace and not entries:
        raise StreamNormError("there are no entries to import, so --replace would remove them all")
    options = {"create": create_topics, "replace": replace, "dry_run": dry_run}
    asyncio.run(_store(connection, lexicon_topic, entries, **options))


@command.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True),
    default="-",
    help="The file to write.  [default: standard output]",
)
@kafka.kafka_options
@kafka.lexicon_topic
def export(output: str, connection: Connection, lexicon_topic: str) -> None:
    """Write the entries as a file for `import` or --lexicon."""
    entries = _read(connection, lexicon_topic).values()
    with open_output(output) as file:
        file.write("".join(f"{line}\n" for line in format_entries(entries)).encode())
    _summarize(lexicon_topic, entries)


def _arguments(lines: Sequence[str], lang: str | None) -> list[Entry]:
    entries = []
    for line in lines:
        if line in ("-", "="):
            raise StreamNormError("the shell took `>` for a redirection: quote 'gg -> good game'")
        try:
            text, replacement, _ = parse_entry(line)
            entries.append(checked_entry(text, replacement, lang))
        except StreamNormError as error:
            raise StreamNormError(f"{line[:50]!r}: {error}") from None
    return entries


def _read_file(source: str) -> list[Entry]:
    if source != "-":
        return read_entries(Path(source))
    lines = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape")
    return list(parse_entries((line.rstrip("\n") for line in lines), "standard input"))


def _read(connection: Connection, topic: str) -> dict[bytes, Entry]:
    return asyncio.run(read_lexicon(connection, topic)).entries


async def _store(
    connection: Connection,
    topic: str,
    entries: list[Entry],
    *,
    create: bool,
    replace: bool = False,
    dry_run: bool = False,
) -> None:
    """Write only what differs from the topic."""
    await ensure_lexicon_topic(connection, topic, create=create and not dry_run)
    held = (await read_lexicon(connection, topic)).entries
    wanted = {record_key(entry): entry for entry in entries}
    added = [entry for key, entry in wanted.items() if key not in held]
    changed = [entry for key, entry in wanted.items() if held.get(key, entry) != entry]
    removed = [entry for key, entry in held.items() if replace and key not in wanted]
    groups = {"added": added, "changed": changed, "removed": removed}
    if dry_run:
        for verb, group in groups.items():
            for entry in group:
                click.echo(f"{verb:<7}  {entry.language or ALL:<3}  {entry}")
    else:
        await write_lexicon(connection, topic, added + changed, removed)
    for code in sorted({e.language for e in entries if e.language} - shipped_packs().keys()):
        click.echo(f"Warning: [{code}] has no effect unless workers have a pack for it", err=True)
    if await forgets_entries(connection, topic):
        click.echo(f"Warning: entries expire unless {topic} has cleanup.policy=compact", err=True)
    counts = ", ".join(f"{len(group):,} {verb}" for verb, group in groups.items() if group)
    outcome = "dry run: " * dry_run + (counts or "no change")
    _summarize(outcome, (wanted if replace else held | wanted).values())


def _summarize(heading: str, entries: Collection[Entry]) -> None:
    count = f"{len(entries):,} {'entry' if len(entries) == 1 else 'entries'}"
    click.echo(f"{heading}: {count} in all, version {lexicon_version(entries) or 'none'}", err=True)
