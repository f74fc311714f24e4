"""Publish records from a file or a pipe."""

import asyncio
import queue
import threading
import time
from collections.abc import AsyncIterator, Iterator
from typing import TypeVar

from stream_norm.errors import StreamNormError
from stream_norm.worker.connection import describe, raise_if_denied
from stream_norm.worker.writer import Message, WriteError, Writer

_T = TypeVar("_T")
_CHUNK = 500
_PATIENCE_SECONDS = 60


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
