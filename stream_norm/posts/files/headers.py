"""Find a table's header row, its separator and the columns that matter."""

import csv
import re
from dataclasses import dataclass
from functools import partial

from stream_norm.errors import StreamNormError
from stream_norm.posts.options import RecordOptions

_SEPARATORS = ",\t;|"
_TEXT_NAMES = {"fulltext", "tweet", "tweettext", "body", "content", "message", "comment", "post"}
_ID_NAMES = ("idstr", "id", "tweetid", "postid", "commentid", "statusid")
_LANGUAGE_NAMES = ("lang", "language")


@dataclass(frozen=True)
class Header:
    """`names` are as the file writes them. `fields` gives the column of each field of a record."""

    line: int
    separator: str
    padded: bool
    names: list[str]
    fields: dict[str, int]
    text_column: int

    def field_of(self, name: str) -> str:
        """The field that holds this column: that of `Tweet ID` is `id`."""
        if name in self.fields:
            return name
        column = _column(self.names, name)
        return next(field for field, index in self.fields.items() if index == column)


def is_header(line: str) -> bool:
    """Whether this is beyond doubt a table's header: several plain names, `text` among them."""
    names = re.fullmatch(r"""(?:"?\w*"?[,;\t|])+"?\w*"?\s*""", line[:2000])
    return names is not None and "text" in re.findall(r"\w+", line[:2000].lower())


def find_header(head: list[str], usual_separator: str, options: RecordOptions) -> Header:
    """The header among a file's first lines, which may start with a title."""
    wanted = _plain(options.text_field or "text")
    other_names = set() if options.text_field else _TEXT_NAMES
    rows = [(number, *_split(line, usual_separator)) for number, line in enumerate(head, 1)]
    rows = [row for row in rows if any(row[2])]
    # One name alone may be a title, such as "Tweet", so a wider header comes first.
    if rows and [_plain(name) for name in rows[0][2]] != [wanted]:
        likely = other_names
        for number, separator, names in rows:
            if sum(map(bool, names)) > 1:
                if {wanted, *likely} & set(map(_plain, names)):
                    return _header(number, separator, names, head, options)
                if all(names[1:]):
                    likely = set()  # from here on, "comment" is more likely a value than a name
    for number, separator, names in rows[:3]:
        if len(names) == 1 and _plain(names[0]) in {wanted, *other_names}:
            return _header(number, separator, names, head, options)
    found = max((names for _, _, names in rows[:5]), key=lambda n: sum(map(bool, n)), default=[])
    raise StreamNormError(
        f"no column is named `{options.text_field or 'text'}` (found {_listed(found)}): name the "
        "text's column with --text-field, or use --format text if each line is a post"
    )


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name[:30]) for name in names[:20]) or "none"


def _split(line: str, usual_separator: str) -> tuple[str, list[str]]:
    """Split at the separator that gives the most cells; drop empty ones from the end."""
    splits = {
        separator: next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        for separator in usual_separator + _SEPARATORS
    }
    separator = max(splits, key=lambda separator: len(splits[separator]))
    names = [name.strip() for name in splits[separator]]
    while names and not names[-1]:
        names.pop()
    return separator, names


def _header(
    line: int, separator: str, names: list[str], head: list[str], options: RecordOptions
) -> Header:
    plain = [_plain(name) for name in names]
    column = partial(_column, names)

    def usual(choices: tuple[str, ...]) -> int | None:
        return next((plain.index(name) for name in choices if name in plain), None)

    text_column = column(options.text_field or _text_name(names, plain))
    roles = {
        options.text_field or "text": text_column,
        options.id_field or "id": column(options.id_field)
        if options.id_field
        else usual(_ID_NAMES),
        options.lang_field or "lang": (
            column(options.lang_field) if options.lang_field else usual(_LANGUAGE_NAMES)
        ),
    } | {name: column(name) for name in options.carry}
    fields = {name: index for name, index in roles.items() if index is not None}
    for index, name in enumerate(names):
        if index not in roles.values():
            fields[name if name and name not in fields else f"column {index + 1}"] = index
    padded = f"{separator} " in head[line - 1]
    return Header(line, separator, padded, names, fields, text_column)


def _column(names: list[str], name: str) -> int:
    matches = [i for i, other in enumerate(names) if other == name] or [
        i for i, other in enumerate(names) if _plain(other) == _plain(name)
    ]
    if len(matches) != 1:
        count = "more than one" if matches else "no"
        raise StreamNormError(f"{count} column is named `{name}` (found {_listed(names)})")
    return matches[0]


def _text_name(names: list[str], plain: list[str]) -> str:
    if "text" in plain:
        return "text"
    candidates = [name for name, key in zip(names, plain, strict=True) if key in _TEXT_NAMES]
    if len(candidates) > 1:
        raise StreamNormError(
            f"the text could be in any of {_listed(candidates)}: choose with --text-field"
        )
    return candidates[0]
