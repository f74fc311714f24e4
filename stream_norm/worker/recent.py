"""Read the latest records of a topic."""

from collections.abc import Callable
from math import ceil
from operator import itemgetter
from typing import TypeVar

from stream_norm.worker.connection import Connection
from stream_norm.worker.reading import open_topic, to_the_end

_T = TypeVar("_T")


async def read_recent(
    connection: Connection, topic: str, most: int, read: Callable[[bytes], _T | None]
) -> list[_T]:
    """What `read` makes of about the last `most` records, oldest first, without its Nones.

    Each partition gives a share in proportion to its size.
    """
    found = []
    async with open_topic(connection, topic, fetch_max_wait_ms=50) as consumer:
        places = list(consumer.assignment())
        firsts, ends = await consumer.beginning_offsets(places), await consumer.end_offsets(places)
        share = most / max(sum(ends.values()) - sum(firsts.values()), most)
        for place in places:
            consumer.seek(place, ends[place] - ceil(share * (ends[place] - firsts[place])))
        async for records in to_the_end(consumer):
            for record in records:
                if record.value is not None and (item := read(record.value)) is not None:
                    found.append((record.timestamp, item))
    return [item for _, item in sorted(found, key=itemgetter(0))]
