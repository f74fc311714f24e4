"""A test's own topics and group, with librdkafka clients to fill and check them.

The `pipeline` fixture gives one on Apache Kafka, and `embedded_pipeline` one without Java:

    pipeline.send(posts(range(100)))
    worker = pipeline.worker("--batch-size", 10).ready()
    pipeline.wait_until_committed()
    assert pipeline.ids() == list(range(100))
"""

import uuid

import orjson
from confluent_kafka import Consumer, KafkaError, Producer, TopicPartition
from confluent_kafka.admin import (
    AdminClient,
    AlterConfigOpType,
    ConfigEntry,
    ConfigResource,
    NewTopic,
)

from tests.support.kafka_waiting import PATIENCE, wait_for
from tests.support.kafka_worker import Running, command_line, run

KEYS = 17


def posts(ids, text="thx, u r gr8"):
    """Records whose ids are numbers, with a few keys among them."""
    return [
        {
            "key": f"key-{number % KEYS}",
            "value": orjson.dumps({"id": str(number), "text": text, "lang": "en"}),
        }
        for number in ids
    ]


class Pipeline:
    def __init__(self, address, folder):
        self.address = address
        self.group = f"test-{uuid.uuid4().hex[:8]}"
        self.input, self.output, self.dead, self.lexicon = (
            f"{self.group}.{name}" for name in ("raw", "normalized", "dead", "lexicon")
        )
        self.env = {
            "STREAM_NORM_BROKERS": address,
            "STREAM_NORM_GROUP": self.group,
            "STREAM_NORM_INPUT_TOPIC": self.input,
            "STREAM_NORM_OUTPUT_TOPIC": self.output,
            "STREAM_NORM_DEAD_LETTER_TOPIC": self.dead,
            "STREAM_NORM_LEXICON_TOPIC": self.lexicon,
            "STREAM_NORM_HTTP_PORT": 0,
            "STREAM_NORM_CONNECT_TIMEOUT_SECONDS": 60,
        }
        self._folder = folder
        self._config = {"bootstrap.servers": address, "log_level": 0}
        self._consumers = []
        self.started = []
        self.admin = AdminClient(self._config)
        self._offsets = self.consumer()

    def create(self, topic, partitions=3, config=None):
        new = NewTopic(topic, partitions, 1, config=config or {})
        self.admin.create_topics([new], request_timeout=PATIENCE)[topic].result()
        wait_for(lambda: self.partitions(topic), f"topic {topic}")

    def delete(self, topic):
        self.admin.delete_topics([topic], request_timeout=PATIENCE)[topic].result()
        wait_for(lambda: not self.partitions(topic), f"topic {topic} to go")

    def configure(self, topic, name, value):
        """Change a topic's setting, and wait until the broker has it."""
        resource = ConfigResource("topic", topic)
        entry = ConfigEntry(name, str(value), incremental_operation=AlterConfigOpType.SET)
        resource.add_incremental_config(entry)
        self.admin.incremental_alter_configs([resource])[resource].result()

        def current():
            return self.admin.describe_configs([resource])[resource].result()[name].value

        wait_for(lambda: current() == str(value), f"{name} to change")

    def partitions(self, topic):
        found = self.admin.list_topics(timeout=PATIENCE).topics.get(topic)
        return [TopicPartition(topic, number) for number in found.partitions] if found else []

    def producer(self, **config):
        settings = {"partitioner": "murmur2_random", "enable.idempotence": True}
        settings |= {name.replace("_", "."): value for name, value in config.items()}
        return Producer(self._config | {"message.max.bytes": 20_000_000} | settings)

    def send(self, records, topic=None, producer=None):
        """Each record holds the arguments of `Producer.produce`."""
        producer = self.producer() if producer is None else producer
        errors = []
        for record in records:
            producer.produce(
                topic or self.input, **record, on_delivery=lambda error, _: errors.append(error)
            )
        assert producer.flush(PATIENCE) == 0
        assert not any(errors), errors

    def read(self, topic):
        """All the committed messages that the topic holds, each partition's in order."""
        consumer = self.consumer({"group.id": "reader", "enable.partition.eof": True})
        partitions = self.partitions(topic)
        consumer.assign(partitions)
        messages, ended = [], set()

        def at_the_end():
            while some := consumer.consume(10_000, 0.02):
                for message in some:
                    if not message.error():
                        messages.append(message)
                    elif message.error().code() == KafkaError._PARTITION_EOF:
                        ended.add(message.partition())
            return len(ended) == len(partitions)

        wait_for(at_the_end, f"the end of {topic}")
        consumer.unassign()
        return messages

    def events(self):
        return [orjson.loads(m.value()) for m in self.read(self.output) if m.value()]

    def ids(self):
        """The events' ids as numbers, sorted, with any duplicates."""
        return sorted(int(event["id"]) for event in self.events())

    def size(self, topic):
        """The sum of the partitions' end offsets."""
        return sum(
            self._offsets.get_watermark_offsets(partition, PATIENCE)[1]
            for partition in self.partitions(topic)
        )

    def committed(self):
        """The sum of the group's offsets."""
        offsets = self._offsets.committed(self.partitions(self.input), PATIENCE)
        return sum(max(partition.offset, 0) for partition in offsets)

    def members(self):
        """The number of partitions that each member of the group has."""
        group = self.admin.describe_consumer_groups([self.group])[self.group].result()
        return {m.member_id: len(m.assignment.topic_partitions) for m in group.members}

    def wait_until_committed(self):
        size = self.size(self.input)
        self.started[-1].wait_for(lambda: self.committed() >= size, f"{size} records' commit")

    def worker(self, *arguments, env=None, prelude=""):
        """Start a worker. It is killed at the end of the test."""
        return self.start("worker", *arguments, env=env, prelude=prelude)

    def start(self, *arguments, env=None, prelude=""):
        return self.launch(command_line(*arguments, prelude=prelude), env)

    def launch(self, command, env=None):
        log = self._folder / f"{self.group}-{len(self.started)}.log"
        self.started.append(Running(command, self.env | (env or {}), log))
        return self.started[-1]

    def run(self, *arguments, env=None, **options):
        """Run a command on these topics to its end."""
        return run(*arguments, env=self.env | (env or {}), **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for running in self.started:
            running.kill()
        for consumer in self._consumers:
            consumer.close()

    def consumer(self, config=None):
        settings = {
            "group.id": self.group,
            "enable.auto.commit": False,
            "auto.offset.reset": "earliest",
            "isolation.level": "read_committed" if config else "read_uncommitted",
            "fetch.wait.max.ms": 20,
        }
        self._consumers.append(Consumer(self._config | settings | (config or {})))
        return self._consumers[-1]
