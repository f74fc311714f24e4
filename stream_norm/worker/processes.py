"""Run a worker in this process, or several as one: one port, merged metrics, one exit status."""

import asyncio
import logging
import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Protocol

from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.worker.endpoints import Status, serve
from stream_norm.worker.logs import configure_logs
from stream_norm.worker.metrics import merge
from stream_norm.worker.settings import WorkerSettings

MakeNormalizer = Callable[[], Normalizer]
_ANSWER_SECONDS = 3

log = logging.getLogger(__name__)


class Runnable(Protocol):
    async def run(self) -> None: ...
    async def status(self) -> Status: ...
    def stop(self) -> None: ...


async def run_worker(settings: WorkerSettings, make: MakeNormalizer, processes: int) -> None:
    """Work until SIGTERM or Ctrl-C."""
    normalizer = make()
    worker = _worker(settings, normalizer) if processes == 1 else _Fleet(settings, make, processes)
    stop_on_signals(worker.stop)
    async with serve(settings.http_host, settings.http_port, worker.status) as url:
        announcing = asyncio.create_task(_announce(worker, url))
        try:
            await worker.run()
        finally:
            announcing.cancel()
    log.info("stopped")


def stop_on_signals(stop: Callable[[], object]) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop)


async def _announce(worker: Runnable, url: str) -> None:
    """Log each change of readiness, from the first time that the worker is ready."""
    known = None
    while True:
        problems = (await worker.status()).problems
        if not problems and problems != known:
            log.info("ready, with metrics at %s/metrics", url)
            known = problems
        elif known is not None and problems != known:
            log.info("not ready: %s", "; ".join(problems))
            known = problems
        await asyncio.sleep(0.2 if known is None else 2)


def _worker(settings: WorkerSettings, normalizer: Normalizer) -> Runnable:
    # A process that only supervises others is spared the memory that Faust takes.
    from stream_norm.worker.app import Worker

    return Worker(settings, normalizer)


class _Fleet:
    """If one process ends, all do: whatever restarts a worker then restarts the whole."""

    def __init__(self, settings: WorkerSettings, make: MakeNormalizer, processes: int) -> None:
        self._settings = settings
        self._children = [_Child(settings, make) for _ in range(processes)]
        self._stop = asyncio.Event()

    def stop(self) -> None:
        self._stop.set()

    async def status(self) -> Status:
        parts = await asyncio.gather(*(child.status() for child in self._children))
        return Status(
            merge(part.metrics for part in parts),
            sorted({problem for part in parts for problem in part.problems}),
            all(part.alive for part in parts),
        )

    async def run(self) -> None:
        ends = [child.start() for child in self._children]
        stopped = asyncio.create_task(self._stop.wait())
        events: list[asyncio.Future[Any]] = [*ends, stopped]
        await asyncio.wait(events, return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        for child in self._children:
            child.process.terminate()
        await asyncio.wait(ends, timeout=self._settings.drain_timeout_seconds + 10)
        for child in self._children:
            child.process.kill()
        for fault in await asyncio.gather(*ends):
            if fault:
                raise StreamNormError(fault)


class _Child:
    """The parent's end. It sends None, and is sent a Status; or, at the end, an error."""

    def __init__(self, settings: WorkerSettings, make: MakeNormalizer) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, self._far_end = context.Pipe()
        self.process = context.Process(target=_child_main, args=(settings, make, self._far_end))
        self._last = Status([], ["worker: starting"])
        self._answered = asyncio.Event()
        self._answered.set()
        self._fault: str | None = None
        self._ended: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()

    def start(self) -> asyncio.Future[str | None]:
        """The future says why the process ended, unless it was asked to."""
        self.process.start()
        self._far_end.close()
        asyncio.get_running_loop().add_reader(self._pipe, self._receive)
        return self._ended

    async def status(self) -> Status:
        if not self._last.metrics or self._ended.done():
            return self._last
        if self._answered.is_set():
            self._answered.clear()
            with suppress(OSError):
                self._pipe.send(None)
        try:
            await asyncio.wait_for(self._answered.wait(), _ANSWER_SECONDS)
        except TimeoutError:
            return Status(self._last.metrics, ["worker: a process does not answer"], alive=False)
        return self._last

    def _receive(self) -> None:
        try:
            message = self._pipe.recv()
        except (EOFError, OSError):
            asyncio.get_running_loop().remove_reader(self._pipe)
            self.process.join()
            if not self._fault and (code := self.process.exitcode) not in (0, -signal.SIGTERM):
                self._fault = f"worker process {self.process.pid} ended with status {code}"
            self._ended.set_result(self._fault)
        else:
            if isinstance(message, Status):
                self._last = message
            else:
                self._fault = message
        self._answered.set()


def _child_main(settings: WorkerSettings, make: MakeNormalizer, pipe: Connection) -> None:
    # Ctrl-C reaches the whole group. Until the worker handles it, the parent does.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    configure_logs(settings.log_level, settings.log_format)
    try:
        asyncio.run(_run_child(settings, make, pipe))
    except StreamNormError as error:
        with suppress(OSError):
            pipe.send(str(error))


async def _run_child(settings: WorkerSettings, make: MakeNormalizer, pipe: Connection) -> None:
    worker = _worker(settings, make())
    stop_on_signals(worker.stop)
    asked = asyncio.Event()
    loop = asyncio.get_running_loop()

    def receive() -> None:
        try:
            pipe.recv()
            asked.set()
        except (EOFError, OSError):  # the parent was killed
            loop.remove_reader(pipe)
            worker.stop()

    async def answer() -> None:
        with suppress(OSError):
            while True:
                pipe.send(await worker.status())
                await asked.wait()
                asked.clear()

    loop.add_reader(pipe, receive)
    answering = asyncio.create_task(answer())
    try:
        await worker.run()
    finally:
        answering.cancel()
