"""Make sure that topics exist. Where they do, this needs no admin rights."""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress

from aiokafka import errors
from aiokafka.admin import AIOKafkaAdminClient, NewTopic

from stream_norm.errors import StreamNormError
from stream_norm.worker.connection import Connection

PARTITIONS = 6
_MOST_REPLICAS = 3
# How often to look for a topic that was just created, a tenth of a second apart.
_LOOKS = 100

log = logging.getLogger(__name__)


async def ensure_topics(
    connection: Connection,
    *names: str,
    create: bool,
    wait: bool = False,
    partitions: int = PARTITIONS,
    config: Mapping[str, str] | None = None,
) -> dict[str, int]:
    """Wait for a broker and create the missing topics. Return each one's number of partitions.

    With `wait`, a worker that is just starting has the connect timeout to create them.
    """
    await connection.check()
    async with AsyncExitStack() as stack:
        admin = AIOKafkaAdminClient(**connection.client_options())
        stack.push_async_callback(admin.close)
        await admin.start()
        # Asking for a topic by name could make the broker create it, without our settings.
        existing = await admin.list_topics()
        deadline = time.monotonic() + connection.connect_timeout_seconds
        while wait and set(names).difference(existing) and time.monotonic() < deadline:
            await asyncio.sleep(0.2)
            existing = await admin.list_topics()
        for name in names:
            if name in existing:
                continue
            if not create:
                raise StreamNormError(f"topic {name} does not exist, or this user may not see it")
            await _create(admin, name, partitions, config)
        return {t["topic"]: len(t["partitions"]) for t in await admin.describe_topics(list(names))}


async def _create(
    admin: AIOKafkaAdminClient, name: str, partitions: int, config: Mapping[str, str] | None
) -> None:
    brokers = len((await admin.describe_cluster())["brokers"])
    topic = NewTopic(name, partitions, min(brokers, _MOST_REPLICAS), topic_configs=config)
    fault = errors.IncompatibleBrokerVersion
    # A broker with no CreateTopics may still create a topic that is asked for.
    with suppress(errors.IncompatibleBrokerVersion, AttributeError):
        fault = errors.for_code((await admin.create_topics([topic])).topic_errors[0][1])
    if fault is errors.NoError:
        log.info("created topic %s, partitions: %d", name, partitions)
    if fault in (errors.NoError, errors.TopicAlreadyExistsError, errors.IncompatibleBrokerVersion):
        for _ in range(_LOOKS):
            if (await admin.describe_topics([name]))[0]["partitions"]:
                return
            await asyncio.sleep(0.1)
        fault = errors.UnknownTopicOrPartitionError
    raise StreamNormError(
        f"topic {name} is missing or hidden from this user, and cannot be created: {fault.__name__}"
    )
