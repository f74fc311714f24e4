"""Record batches that no ordinary producer would write."""

import asyncio

from aiokafka import AIOKafkaClient, TopicPartition
from aiokafka.protocol.produce import ProduceRequest
from aiokafka.record.default_records import _DefaultRecordBatchBuilderPy

from stream_norm.worker.writer import CODECS


class RawName(bytes):
    """A header's name that is written as it stands."""

    def encode(self, _):
        return self


def batch(records, codec="none"):
    """Each record has a `value`, and may have `headers` and a `timestamp`. Keys are left out."""
    builder = _DefaultRecordBatchBuilderPy(2, CODECS[codec], 0, -1, -1, -1, 2**20)
    for offset, record in enumerate(records):
        builder.append(
            offset, record.get("timestamp"), None, record["value"], record.get("headers", [])
        )
    return builder.build()


def store(pipeline, *batches):
    """Append the batches to the input topic's first partition."""

    async def send():
        client = AIOKafkaClient(bootstrap_servers=pipeline.address)
        await client.bootstrap()
        await client.force_metadata_update()
        leader = client.cluster.leader_for_partition(TopicPartition(pipeline.input, 0))
        for data in batches:
            request = ProduceRequest(None, 1, 10_000, [(pipeline.input, [(0, bytes(data))])])
            await client.send(leader, request)
        await client.close()

    asyncio.run(send())
