"""Show events on a terminal. No control character in a post reaches it raw."""

from typing import Any

import click
import orjson
import regex

# Controls, line separators, and the marks that would reorder the rest of a line.
_UNSAFE = regex.compile(r"[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def json_line(value: bytes | None) -> str:
    """A record's value on one line. JSON stays JSON, with the same meaning."""
    text = "null" if value is None else value.decode(errors="replace")
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def before_and_after(value: bytes | None, colour: bool) -> str:
    """A post and its normalized text; anything else on one line, as it is."""
    try:
        return _describe(orjson.loads(value or b""), colour)
    except (ValueError, LookupError, TypeError, AttributeError):
        return json_line(value)


def _describe(event: dict[str, Any], colour: bool) -> str:
    if event.get("deleted"):
        return printable(f"deleted  {event['id'] or event['account']}")
    language, text = printable(event["lang"]), event["text"]
    if not event["edits"]:
        return f"{language:<3} {printable(text)}\n =  (unchanged)"
    if not colour:
        return f"{language:<3} {printable(text)}\n -> {printable(event['normalized'])}"
    before, after, end = "", "", 0
    for edit in event["edits"]:
        kept = printable(text[end : edit["start"]])
        before += kept + click.style(printable(edit["original"]), fg="red")
        after += kept + click.style(printable(edit["replacement"]), fg="green", bold=True)
        end = edit["end"]
    rest = printable(text[end:])
    return f"{language:<3} {before}{rest}\n -> {after}{rest}"
