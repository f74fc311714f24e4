"""Word lists saved from a spreadsheet.

Only a header can say whether a second column is a replacement, a count or a category, so a table
of several columns must have one.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stream_norm.errors import StreamNormError

_SEPARATORS = ",;\t|"
_HEADER_LINES = 20
_LONGEST_HEADER = 2000
_LINE_FORMAT = re.compile(r"->|^\s*(?:/|\[[\w-]+\]\s*$)")
_WORD, _REPLACEMENT, _LANGUAGE, _NOTE = "word", "replacement", "language", "note"
_COLUMNS = {
    _WORD: "word words term terms name names entry text phrase token keyword noisy slang from "
    "original raw abbreviation acronym variant misspelling wrong palabra termino término",
    _REPLACEMENT: "replacement standard to normalized normalised normalization correction correct "
    "right expansion fullform replacewith reemplazo",
    _LANGUAGE: "language lang locale idioma",
    _NOTE: "note notes comment comments count frequency category type example id date nota",
}
_ROLES = {name: role for role, names in _COLUMNS.items() for name in names.split()}
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


@dataclass
class Table:
    """The lines under a header. `roles` has None for a column with an unknown name."""

    line: int  # the header's number, and then that of the row being read
    separator: str
    names: list[str]
    roles: list[str | None]
    lines: Sequence[str]

    def rows(self) -> Iterator[tuple[str, str | None, str | None]]:
        """Each row's word, replacement and language."""
        self._check_header()
        top = self.line + 1
        reader = csv.reader(
            (line + "\n" for line in self.lines),
            delimiter=self.separator,
            skipinitialspace=True,
            strict=True,
        )
        while True:
            self.line = top + reader.line_num
            try:
                cells = [cell.strip() for cell in next(reader)]
            except StopIteration:
                return
            except csv.Error as error:
                raise StreamNormError(f"the row is not CSV: {error}") from None
            if cells[: len(self.names)] == self.names or (cells and cells[0].startswith("# ")):
                continue
            if any(cells[len(self.names) :]):
                raise StreamNormError("the row has more cells than the header")
            row = dict(zip(self.roles, cells, strict=False))
            word, replacement = row.get(_WORD, ""), row.get(_REPLACEMENT, "")
            if (word or replacement) and not word.startswith("#"):
                yield word, replacement or None, row.get(_LANGUAGE)

    def _check_header(self) -> None:
        for role in (_WORD, _REPLACEMENT, _LANGUAGE):
            if self.roles.count(role) > 1:
                raise StreamNormError(f"more than one column could be the {role}: name one `note`")
        unknown = [n for n, role in zip(self.names, self.roles, strict=True) if n and not role]
        if unknown and _REPLACEMENT not in self.roles:
            raise StreamNormError(
                f"name the column {unknown[0][:30]!r} `replacement`, `language` or `note`"
            )


def find_table(lines: Sequence[str]) -> Table | None:
    """The table, if a header of several columns is near the top. Lines above it are titles."""
    # Under a title, `name,Smith` is more likely a stray row than a header.
    least_known = 1
    for number, line in enumerate(lines[:_HEADER_LINES], 1):
        if line.startswith("#") or not only_cell(line):
            continue
        if _LINE_FORMAT.search(line[:_LONGEST_HEADER]):
            return None
        for separator in _SEPARATORS:
            [cells] = csv.reader([line[:_LONGEST_HEADER]], delimiter=separator)
            names = [cell.strip(' "') for cell in cells]
            roles = [_role(name) for name in names]
            if _WORD in roles and sum(map(bool, names)) > 1:
                if sum(map(bool, roles)) >= least_known:
                    return Table(number, separator, names, roles, lines[number:])
        least_known = 2
    return None


def is_heading(cells: Sequence[str]) -> bool:
    """Whether a list's first line, `Word` or `noisy -> standard`, only names what follows."""
    return [_role(cell) for cell in cells] in ([_WORD], [_WORD, _REPLACEMENT])


def only_cell(line: str) -> str:
    """A line of a one-column sheet, without its quotes and the empty cells beside it."""
    line = line.strip().strip(",;\t ")
    return match[1].replace('""', '"') if (match := _QUOTED.fullmatch(line)) else line


def _role(name: str) -> str | None:
    return _ROLES.get(re.sub(r"[\s_-]", "", name).lower())
