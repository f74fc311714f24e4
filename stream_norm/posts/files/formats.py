"""The forms that results are written in: events, a table or plain text."""

import csv
import io
import json
import re
from typing import Any

from stream_norm.posts.fields import identifier
from stream_norm.posts.files.headers import Header
from stream_norm.posts.options import RecordOptions
from stream_norm.posts.processor import Outcome

# What a spreadsheet would run as a formula. A plain signed number is none.
_FORMULA = re.compile(r"(?![-+][0-9]*\.?[0-9]+\Z)(?:[\t\r]|\s*[-+=@])")
_LINE_BREAKS = re.compile(r"[\r\n]+")


class Events:
    """JSON Lines."""

    start = between = end = b""
    holds_deletions = True

    def render(self, outcomes: list[Outcome]) -> bytes:
        """A run of the output. Runs are joined by `between`."""
        return b"\n".join([*(outcome.value for outcome in outcomes if outcome.value), b""])


class EventArray(Events):
    """One JSON array, with an event a line."""

    start, between, end = b"[\n", b",\n", b"\n]\n"

    def render(self, outcomes: list[Outcome]) -> bytes:
        return self.between.join(outcome.value for outcome in outcomes if outcome.value)


class Text(Events):
    """The normalized text, a post a line."""

    holds_deletions = False

    def render(self, outcomes: list[Outcome]) -> bytes:
        texts = (outcome.post.normalized for outcome in outcomes if outcome.post)
        return "".join(_LINE_BREAKS.sub(" ", text) + "\n" for text in texts).encode()


class Table(Events):
    """CSV or TSV: a table's own columns, or else id, lang and text; then the normalized text."""

    holds_deletions = False

    def __init__(self, separator: str, header: Header | None, options: RecordOptions) -> None:
        self._separator = separator
        self._own_fields: list[str] = []
        if header:
            field_of = {index: field for field, index in header.fields.items()}
            self._own_fields = [field_of[index] for index in range(len(header.names))]
            names = header.names
        else:
            names = ["id", "lang", "text", *options.carry]
        added = "normalized"
        while added in names:
            added += "_new"
        self.start = self._written([[*names, added]])

    def render(self, outcomes: list[Outcome]) -> bytes:
        rows = []
        for outcome in outcomes:
            if (post := outcome.post) and (raw := outcome.raw):
                if self._own_fields:
                    cells = [raw.fields[field] for field in self._own_fields]
                else:
                    carried = map(_cell, (raw.carried or {}).values())
                    cells = [identifier(raw.id) or "", post.lang, post.text, *carried]
                rows.append([*cells, post.normalized])
        return self._written(rows)

    def _written(self, rows: list[list[str]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self._separator).writerows(
            ["'" + cell if _FORMULA.match(cell) else cell for cell in row] for row in rows
        )
        return text.getvalue().encode()


def output_format(name: str, header: Header | None, options: RecordOptions) -> Events:
    """The format called `name`, for input with this header."""
    if name in ("csv", "tsv"):
        return Table("," if name == "csv" else "\t", header, options)
    return {"jsonl": Events, "json": EventArray, "text": Text}[name]()


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return value if type(value) is str else json.dumps(value, ensure_ascii=False)
