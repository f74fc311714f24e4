"""Normalize a file's rows, a chunk at a time and in order, in one process or several."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.posts.errors import RecordError
from stream_norm.posts.files.formats import Events
from stream_norm.posts.files.lines import Row
from stream_norm.posts.garbage import collect_seldom, release_frames
from stream_norm.posts.items import Item
from stream_norm.posts.options import RecordOptions
from stream_norm.posts.processor import Outcome, Processor
from stream_norm.posts.reader import read_record

_CHUNK_ROWS = 500
_CHUNK_BYTES = 1 << 20
# A forked process need not import everything again. It still makes its own normalizer, since a
# plugin may hold a thread or a connection. Elsewhere, forking is unsafe or impossible.
_START = "fork" if sys.platform == "linux" else "spawn"
# The number of the first record, and the rows.
Chunk = tuple[int, list[Row]]


@dataclass
class Converted:
    """A chunk's output, its outcomes counted by kind, and a line about each bad record."""

    output: bytes
    counts: Counter[str]
    faults: list[str]


@dataclass
class Conversion:
    """What to do with each row. `placeholder` is written in place of a bad one."""

    make_normalizer: Callable[[], Normalizer]
    options: RecordOptions
    lang: str | None
    format: Events
    placeholder: bytes = b""

    @cached_property
    def _processor(self) -> Processor:
        normalizer = self.make_normalizer()
        normalizer.normalize("", self.lang)  # a bad setting fails the run, not each row
        collect_seldom()
        return Processor(normalizer, self.options, self.lang)

    def convert(self, chunk: Chunk) -> Converted:
        """Convert one chunk in this process."""
        first, rows = chunk
        sources = [{"record": number} for number in range(first, first + len(rows))]
        results = self._processor.process_many(rows, sources, _read_row)
        outcomes: list[Outcome] = []
        output = []
        faults = []
        written = 0
        for index, result in enumerate(results):
            if isinstance(result, Exception):
                cause = result if isinstance(result, StreamNormError) else f"failed with {result!r}"
                faults.append(f"line {rows[index][0]} (record {first + index}): {cause}")
                release_frames(result)
                if self.placeholder:
                    output += [self.format.render(outcomes[written:]), self.placeholder]
                    written = len(outcomes)
            else:
                outcomes += result
        output.append(self.format.render(outcomes[written:]))
        return Converted(b"".join(output), Counter([item.kind for item in outcomes]), faults)

    def run(self, rows: Iterable[Row], processes: int = 1) -> Generator[Converted, None, None]:
        """Convert every row, reading only a little ahead of the consumer."""
        if processes == 1:
            yield from map(self.convert, _chunks(rows))
            return
        collect_seldom()  # or each child's collector would touch, and so copy, all that it shares
        pool = ProcessPoolExecutor(processes, multiprocessing.get_context(_START), _start, (self,))
        pending: deque[Future[Converted]] = deque()
        try:
            for chunk in _chunks(rows):
                pending.append(pool.submit(_convert, chunk))
                if len(pending) > 2 * processes:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor:
            raise StreamNormError("one of the processes died, perhaps out of memory") from None
        finally:
            pool.shutdown(cancel_futures=True)


def _read_row(row: Row, options: RecordOptions) -> list[Item]:
    if isinstance(value := row[1], RecordError):
        raise value
    return read_record(value, options)


def _chunks(rows: Iterable[Row]) -> Iterator[Chunk]:
    first, size = 1, 0
    chunk: list[Row] = []
    for row in rows:
        chunk.append(row)
        if type(value := row[1]) is bytes:
            size += len(value)
        if len(chunk) == _CHUNK_ROWS or size > _CHUNK_BYTES:
            yield first, chunk
            first, size, chunk = first + len(chunk), 0, []
    yield first, chunk


_conversion: Conversion  # this child process's


def _start(conversion: Conversion) -> None:
    global _conversion
    _conversion = conversion
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(Exception):  # the first chunk raises it again, and that reaches the parent
        conversion.convert((1, []))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _convert(chunk: Chunk) -> Converted:
    return _conversion.convert(chunk)
