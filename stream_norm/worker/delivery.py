"""The two ways to get batches acknowledged and their offsets committed."""

import asyncio
import logging
from collections.abc import Mapping
from typing import Protocol

from aiokafka import AIOKafkaConsumer, TopicPartition, errors

from stream_norm.worker.batch import Batch, key_by_place
from stream_norm.worker.connection import KAFKA_FAULTS, describe, raise_if_denied
from stream_norm.worker.metrics import Metrics
from stream_norm.worker.settings import WorkerSettings
from stream_norm.worker.writer import Message, WriteError, Writer

_RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


class Delivery(Protocol):
    async def deliver(self, batches: list[Batch]) -> list[Batch]:
        """Write the batches, however long that takes. Return those that were acknowledged."""

    async def commit(self, offsets: Mapping[TopicPartition, int]) -> None:
        """Record that everything before these offsets is acknowledged."""

    async def close(self) -> None:
        """Drop the producers. They are opened again on use."""


class _Retrying:
    def __init__(
        self, settings: WorkerSettings, consumer: AIOKafkaConsumer, metrics: Metrics
    ) -> None:
        self._settings = settings
        self._consumer = consumer
        self._metrics = metrics

    def _writer(self, transactional_id: str | None = None) -> Writer:
        settings = self._settings
        # A record that was compressed to fit the input topic must fit the dead-letter topic too.
        codecs = {settings.output_topic: settings.compression, settings.dead_letter_topic: "gzip"}
        return Writer(settings.connection, codecs, transactional_id, key_by_place)

    async def _recover(self, writer: Writer, fault: Exception | None) -> None:
        """A failed batch leaves a gap in the producer's sequence numbers: start a new one."""
        await writer.close()
        if fault is not None:
            raise_if_denied(fault)
            self._metrics.kafka_errors.labels("produce").inc()
            log.warning("cannot write to Kafka, and will try again: %s", describe(fault))
            await asyncio.sleep(_RETRY_SECONDS)


class AtLeastOnce(_Retrying):
    def __init__(
        self, settings: WorkerSettings, consumer: AIOKafkaConsumer, metrics: Metrics
    ) -> None:
        super().__init__(settings, consumer, metrics)
        self._output = self._writer()

    async def deliver(self, batches: list[Batch]) -> list[Batch]:
        messages = [message for batch in batches for message in batch.messages]
        while messages:
            try:
                await self._output.write(messages)
                break
            except WriteError as error:
                await self._recover(self._output, error.fault)
                messages = error.unsent
                for message, cause in error.refused:
                    [batch] = [b for b in batches if b.partition.partition == message.lane]
                    messages += batch.replace(message, cause)
        return batches

    async def commit(self, offsets: Mapping[TopicPartition, int]) -> None:
        try:
            await self._consumer.commit(dict(offsets))
        except errors.CommitFailedError:
            self._metrics.kafka_errors.labels("commit").inc()
            log.warning("the group moved on before a commit, so some events will come twice")

    async def close(self) -> None:
        await self._output.close()


class ExactlyOnce(_Retrying):
    """Each batch is a transaction that holds its events, dead letters and offset.

    aiokafka does not fence by group generation, so every input partition has its own
    transactional id. Opening its producer fences the partition's previous owner and ends that
    one's transaction. Only then is the committed offset final, so it is read again.
    """

    def __init__(
        self, settings: WorkerSettings, consumer: AIOKafkaConsumer, metrics: Metrics
    ) -> None:
        super().__init__(settings, consumer, metrics)
        self._writers: dict[TopicPartition, Writer] = {}

    async def deliver(self, batches: list[Batch]) -> list[Batch]:
        tasks = [asyncio.create_task(self._deliver(batch)) for batch in batches]
        try:
            delivered = await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
        return [batch for batch, done in zip(batches, delivered, strict=True) if done]

    async def commit(self, offsets: Mapping[TopicPartition, int]) -> None:
        """The transactions have done it."""

    async def close(self) -> None:
        await asyncio.gather(*(writer.close() for writer in self._writers.values()))

    async def _deliver(self, batch: Batch) -> bool:
        place, group = batch.partition, self._settings.group
        if place not in self._writers:
            self._writers[place] = self._writer(f"{group}-{place.topic}-{place.partition}")
        writer = self._writers[place]
        # A refusal ends the transaction. The messages after it are tried in ones that will be
        # aborted, so that the whole batch is written once more, and not once for each refusal.
        untried: list[Message] = []
        while True:
            try:
                if (producer := writer.producer) is None:
                    producer = await writer.open()
                    committed = await self._consumer.committed(place)
                    if committed is not None and committed > batch.first:
                        self._consumer.seek(place, committed)
                        return False
                await producer.begin_transaction()
                await writer.write(untried or batch.messages)
                if untried:
                    untried = []
                    await producer.abort_transaction()
                    continue
                await producer.send_offsets_to_transaction({place: batch.end}, group)
                await producer.commit_transaction()
                return True
            except WriteError as error:
                await self._recover(writer, error.fault)
                if untried or error.refused:
                    untried = error.unsent
                for message, cause in error.refused:
                    untried += batch.replace(message, cause)
            except KAFKA_FAULTS as error:
                await self._recover(writer, error)
