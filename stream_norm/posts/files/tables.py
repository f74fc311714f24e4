"""Stream the rows of a CSV or TSV file as records."""

import csv
from collections import deque
from collections.abc import Iterator

from stream_norm.posts.decoding import too_large
from stream_norm.posts.errors import RecordError
from stream_norm.posts.files.headers import Header
from stream_norm.posts.files.lines import Line, Row, as_json
from stream_norm.posts.limits import MAX_RECORD_BYTES

# The default is below a line's limit. It is the process's, so it is only ever raised.
csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_BYTES))


class _Feed:
    """Gives lines to a csv reader and keeps those of the current row, to give them again."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._lines = lines
        self._again: deque[Line] = deque()
        self._size = 0
        self.row: list[Line] = []

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines)
        self._size = len(line[1]) + (self._size if self.row else 0)
        self.row.append(line)
        if self._size > MAX_RECORD_BYTES:
            raise csv.Error
        return line[1]

    def give_again(self, lines: list[Line]) -> None:
        self._again.extendleft(reversed(lines))


def table_rows(lines: Iterator[Line], header: Header) -> Iterator[Row]:
    """The rows among the lines below the header. Empty ones are left out."""
    width = len(header.names)
    fields = header.fields.items()
    for number, cells in _cells(lines, header):
        if isinstance(cells, RecordError):
            yield number, cells
        elif not "".join(cells).strip():
            continue
        elif len(cells) <= header.text_column or "".join(cells[width:]).strip():
            cause = f"the header has {width} columns and this row has {len(cells)}"
            yield number, RecordError("invalid_row", cause)
        else:
            cells += [""] * (width - len(cells))
            yield number, as_json({name: cells[index] for name, index in fields})


def _is_whole_row(line: str, width: int) -> bool:
    return line.count("\t") == width - 1 or line.isspace()


def _cells(lines: Iterator[Line], header: Header) -> Iterator[tuple[int, list[str] | RecordError]]:
    feed = _Feed(lines)
    reader = csv.reader(
        feed, delimiter=header.separator, skipinitialspace=header.padded, strict=True
    )
    width, tabs = len(header.names), header.separator == "\t"
    read_up_to = 0
    while True:
        row = feed.row = []
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        number, first = row[0]
        if cells is not None and len(row) == 1 and (width > 1 or not any(cells[1:])):
            yield number, cells
        elif len(first) > MAX_RECORD_BYTES:
            yield number, too_large()
        elif width == 1 and len(row) == 1:  # with one column, a comma is just text
            yield number, [first.rstrip("\r\n")]
        elif tabs and width > 1 and all(_is_whole_row(text, width) for _, text in row):
            # Many TSV files quote nothing, so that a quotation mark is just text.
            yield from ((at, text.rstrip("\r\n").split("\t")) for at, text in row)
        elif cells is not None:
            yield number, cells
        elif len(row) > 1 and number < read_up_to:  # a third reading would not be linear
            cause = f"the quotation marks from here to line {row[-1][0]} do not pair up"
            yield number, RecordError("invalid_row", cause)
        else:
            yield number, RecordError("invalid_row", "a quotation mark is not closed or doubled")
            read_up_to = max(read_up_to, row[-1][0])
            feed.give_again(row[1:])
