"""The Faust app.

Faust runs the services and the agent. Its own Kafka transport is left out, because it
acknowledges a record whose agent failed and only logs a failed send. The relay moves whole
batches instead, and hands each to the agent over a channel.
"""

import asyncio
import logging
from collections.abc import AsyncIterable, Iterable
from contextlib import suppress

import faust
from faust.app.base import BootStrategy
from mode import ServiceT

from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.posts.garbage import collect_seldom
from stream_norm.posts.processor import Processor
from stream_norm.worker.connection import KAFKA_FAULTS, describe, raise_if_denied
from stream_norm.worker.endpoints import Status
from stream_norm.worker.health import Health
from stream_norm.worker.lexicon_service import LexiconService
from stream_norm.worker.metrics import Metrics
from stream_norm.worker.relay import LEAVE_SECONDS, Fetched, Observer, Relay
from stream_norm.worker.settings import WorkerSettings
from stream_norm.worker.topics import ensure_topics

_RETRY_SECONDS = 1

log = logging.getLogger(__name__)


class _Boot(BootStrategy):
    def server(self) -> Iterable[ServiceT]:
        return self.agents()


class _App(faust.App):
    BootStrategy = _Boot
    logger = logging.getLogger("faust.app")

    async def on_first_start(self) -> None:
        """There are no tables, so no data folder is made."""


class Worker:
    """One worker process. Create it inside the event loop.

    `services` start in order, once Kafka answers and before the first post is handled.
    """

    def __init__(
        self, settings: WorkerSettings, normalizer: Normalizer, observer: Observer | None = None
    ) -> None:
        self.settings = settings
        self.normalizer = normalizer
        self.health = Health()
        self.metrics = Metrics(normalizer, self.health)
        self.services: list[ServiceT] = [LexiconService(settings, normalizer, self.metrics)]
        self._observer = observer
        self._processor = Processor(normalizer, settings.records)
        self._stop = asyncio.Event()
        self._app = _App("stream-norm", web_enabled=False, loop=asyncio.get_running_loop())
        self._channel = self._app.channel(maxsize=1)
        self._app.agent(self._channel, name="normalize")(self._agent)

    async def status(self) -> Status:
        return Status(list(self.metrics.registry.collect()), self.health.problems())

    def stop(self) -> None:
        """Make `run` drain, commit and return."""
        self.health.stopping = True
        self._stop.set()

    async def run(self) -> None:
        """Work until stopped. Once started, the worker outlasts any absence of Kafka."""
        try:
            await self._unless_stopped(asyncio.create_task(self._start()), 0)
            patience = self.settings.drain_timeout_seconds + LEAVE_SECONDS + 1
            await self._unless_stopped(asyncio.create_task(self._relay()), patience)
        except KAFKA_FAULTS as error:
            raise_if_denied(error)
            raise StreamNormError(f"cannot start on Kafka: {describe(error)}") from None
        finally:
            await self._app.stop()

    async def _start(self) -> None:
        settings = self.settings
        topics = (settings.input_topic, settings.output_topic, settings.dead_letter_topic)
        await ensure_topics(settings.connection, *topics, create=settings.create_topics)
        self.normalizer.load()
        self._app.flow_control.resume()
        await self._app.start()
        for service in self.services:
            await self._app.add_runtime_dependency(service)
        collect_seldom()

    async def _relay(self) -> None:
        while not self._stop.is_set():
            relay = Relay(self.settings, self._ask_agent, self.metrics, self.health, self._observer)
            try:
                await relay.run(self._stop)
            except KAFKA_FAULTS as error:
                raise_if_denied(error)
                self.metrics.kafka_errors.labels("consume").inc()
                log.warning("rejoining the consumer group after %s", describe(error))
                await asyncio.sleep(_RETRY_SECONDS)

    async def _unless_stopped(self, task: asyncio.Task[None], patience: float) -> None:
        """Await the task, but for no more than `patience` seconds after a stop."""
        stopped = asyncio.create_task(self._stop.wait())
        try:
            await asyncio.wait([task, stopped], return_when=asyncio.FIRST_COMPLETED)
            await asyncio.wait([task], timeout=patience)
        finally:
            stopped.cancel()
            task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    async def _ask_agent(self, fetched: Fetched) -> None:
        done = asyncio.get_running_loop().create_future()
        await self._channel.put((fetched, done))  # type: ignore[arg-type]
        await done

    async def _agent(self, stream: AsyncIterable[tuple[Fetched, asyncio.Future[None]]]) -> None:
        async for fetched, done in stream:
            try:
                for batch, records in fetched:
                    await batch.add(records, self._processor)
            except Exception as error:
                if not done.cancelled():
                    done.set_exception(error)
            if not done.done():
                done.set_result(None)
