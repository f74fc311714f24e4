"""Publish records from a file or a pipe."""

import asyncio
import io
import queue
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from stream_norm.errors import StreamNormError
from stream_norm.posts.files.reading import RecordFile, open_records
from stream_norm.posts.options import RecordOptions
from stream_norm.worker.connection import describe, raise_if_denied
from stream_norm.worker.writer import Message, WriteError, Writer

_T = TypeVar("_T")
_CHUNK = 500
_PATIENCE_SECONDS = 60


@contextmanager
def open_feed(
    path: Path | str, options: RecordOptions, format: str | None = None, encoding: str = "utf-8"
) -> Iterator[RecordFile]:
    """Open a file whose rows go to `chunks`."""
    with open_records(path, options, format, encoding) as file:
        try:
            yield file
        finally:
            # The thread may be waiting for a line. It then holds a lock that closing would need.
            if isinstance(file.raw, io.BufferedReader):
                file.raw.raw.close()


def paced(items: Iterator[_T], rate: float | None) -> Iterator[_T]:
    """The items, at no more than `rate` a second."""
    due = time.monotonic()
    for item in items:
        if rate:
            # After a pause, catch up by a moment's worth at most.
            due = max(due, time.monotonic() - 0.1)
            if (wait := due - time.monotonic()) > 0:
                time.sleep(wait)
            due += 1 / rate
        yield item


async def chunks(items: Iterator[_T]) -> AsyncIterator[list[_T]]:
    """Read in a thread, and give whatever has come: a slow pipe's lines are not kept waiting."""
    waiting: queue.Queue[_T] = queue.Queue(_CHUNK)
    faults: list[Exception] = []

    def read() -> None:
        try:
            for item in items:
                waiting.put(item)
        except Exception as error:
            faults.append(error)

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    while reader.is_alive() or not waiting.empty():
        if chunk := [waiting.get() for _ in range(waiting.qsize())]:
            yield chunk
        else:
            await asyncio.sleep(0.005)
    if faults:
        raise faults[0]


async def publish(writer: Writer, messages: list[Message]) -> list[tuple[Message, Exception]]:
    """Write the messages, and return those that the broker refused."""
    refused = []
    while messages:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await writer.write(messages)
            break
        except TimeoutError:
            raise StreamNormError(
                f"Kafka acknowledged nothing for {_PATIENCE_SECONDS} seconds"
            ) from None
        except WriteError as error:
            await writer.close()
            if error.fault:
                raise_if_denied(error.fault)
                raise StreamNormError(f"cannot write to Kafka: {describe(error.fault)}") from None
            refused += error.refused
            messages = error.unsent
    return refused
