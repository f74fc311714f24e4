"""The worker's settings and their defaults. cli/worker.py makes each a flag and a variable."""

from dataclasses import dataclass, field

from stream_norm.errors import StreamNormError
from stream_norm.posts.options import RecordOptions
from stream_norm.worker.connection import Connection


@dataclass(frozen=True)
class WorkerSettings:
    connection: Connection = field(default_factory=Connection)
    records: RecordOptions = field(default_factory=RecordOptions)
    group: str = "stream-norm"
    input_topic: str = "posts.raw"
    output_topic: str = "posts.normalized"
    dead_letter_topic: str = "posts.dead"
    lexicon_topic: str = "posts.lexicon"
    create_topics: bool = True
    exactly_once: bool = False
    compression: str = "none"
    batch_size: int = 1000
    fetch_wait_seconds: float = 0.05
    max_failure_rate: float = 0.95
    failure_window: int = 1000
    session_timeout_seconds: float = 10
    drain_timeout_seconds: float = 20
    http_host: str = "127.0.0.1"
    http_port: int = 6066
    log_level: str = "info"
    log_format: str = "text"

    def __post_init__(self) -> None:
        topics = [self.input_topic, self.output_topic, self.dead_letter_topic, self.lexicon_topic]
        for topic in topics:
            if topics.count(topic) > 1:
                raise StreamNormError(
                    "the input, output, dead-letter and lexicon topics must differ, "
                    f"but {topic} is given twice"
                )
        if not self.group:
            raise StreamNormError("the consumer group needs a name")
