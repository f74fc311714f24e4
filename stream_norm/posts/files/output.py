"""Open the output, so that neither the input nor an earlier result is harmed."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from xopen import xopen

from stream_norm.errors import StreamNormError
from stream_norm.posts.files.lines import split_name

_UNWRITABLE = (".xlsx", ".xls", ".ods", ".parquet", ".zip")


def file_status(file: IO[bytes]) -> os.stat_result | None:
    """The status of a regular file; None for a pipe, a terminal or a buffer."""
    try:
        status = os.fstat(file.fileno())
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


@contextmanager
def open_output(name: str, source: IO[bytes] | None = None) -> Iterator[IO[bytes]]:
    """Open `name`, or standard output for `-`. A file appears only once it is complete."""
    path = Path(name)
    if path.suffix.lower() in _UNWRITABLE:
        raise StreamNormError(
            f"cannot write {path.suffix} files: use .jsonl, .json, .csv, .tsv or .txt"
        )
    existing = file_status(sys.stdout.buffer) if name == "-" else path.exists() and path.stat()
    if existing and source and (read := file_status(source)) and os.path.samestat(existing, read):
        raise StreamNormError("the output is the input file: write to another")
    if name == "-":
        yield sys.stdout.buffer
    elif existing and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd"))):
        with path.open("ab") as device:
            yield device
    else:
        with (
            _replacing(path) as draft,
            xopen(draft, "wb", threads=0, format=split_name(name)[1]) as file,
        ):
            yield file


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    target = path.resolve()
    try:
        folder = tempfile.TemporaryDirectory(prefix=".stream-norm-", dir=target.parent)
    except OSError as error:
        raise StreamNormError(f"cannot write {path}: {error.strerror}") from None
    with folder:
        draft = Path(folder.name, "draft")
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
