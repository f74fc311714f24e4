"""A Kafka broker inside this process: librdkafka's mock cluster, on loopback.

It keeps only the last 5 MiB of a partition, so feed it no faster than it is read.
"""

import ctypes
from ctypes import c_char_p, c_int, c_size_t, c_void_p
from typing import Any, Self

import confluent_kafka.cimpl

from stream_norm.errors import StreamNormError

_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "conf_new": (c_void_p,),
    "conf_set": (c_int, c_void_p, c_char_p, c_char_p, c_char_p, c_size_t),
    "new": (c_void_p, c_int, c_void_p, c_char_p, c_size_t),
    "destroy": (None, c_void_p),
    "mock_cluster_new": (c_void_p, c_void_p, c_int),
    "mock_cluster_destroy": (None, c_void_p),
    "mock_cluster_bootstraps": (c_char_p, c_void_p),
    "mock_topic_create": (c_int, c_void_p, c_char_p, c_int, c_int),
    "mock_group_initial_rebalance_delay_ms": (None, c_void_p, c_int),
    "mock_push_request_errors_array": (None, c_void_p, ctypes.c_int16, c_size_t, c_void_p),
}
_PRODUCER = 0


class EmbeddedBroker:
    """Clients connect to `address`."""

    def __init__(self) -> None:
        self._library = ctypes.CDLL(confluent_kafka.cimpl.__file__)
        config = self._call("conf_new")
        self._call("conf_set", config, b"log_level", b"0", None, 0)
        self._client = self._call("new", _PRODUCER, config, None, 0)
        self._cluster = self._call("mock_cluster_new", self._client, 1)
        if not self._cluster:
            raise StreamNormError("the embedded broker cannot listen on loopback")
        self._call("mock_group_initial_rebalance_delay_ms", self._cluster, 0)
        self.address: str = self._call("mock_cluster_bootstraps", self._cluster).decode()

    def create_topic(self, name: str, partitions: int) -> None:
        self._call("mock_topic_create", self._cluster, name.encode(), partitions, 1)

    def fail_requests(self, api_key: int, codes: list[int]) -> None:
        """Answer the next requests of one kind with these Kafka error codes."""
        array = (c_int * len(codes))(*codes)
        self._call("mock_push_request_errors_array", self._cluster, api_key, len(codes), array)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._call("mock_cluster_destroy", self._cluster)
        self._call("destroy", self._client)

    def _call(self, name: str, *arguments: object) -> Any:
        function = getattr(self._library, f"rd_kafka_{name}")
        function.restype, *types = _SIGNATURES[name]
        function.argtypes = types
        return function(*arguments)
