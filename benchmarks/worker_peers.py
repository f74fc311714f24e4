"""The peers that worker.py runs, each with its default settings: `faust` or `quix`."""

import os
import sys
from pathlib import Path

BROKERS, GROUP, INPUT, OUTPUT = (
    os.environ[f"STREAM_NORM_{name}"]
    for name in ("BROKERS", "GROUP", "INPUT_TOPIC", "OUTPUT_TOPIC")
)


def faust_forwarding() -> None:
    """A plain agent that passes each record's bytes on."""
    import faust

    app = faust.App(
        GROUP,
        broker=f"kafka://{BROKERS}",
        value_serializer="raw",
        web_enabled=False,
        datadir=Path(sys.argv[2]) / GROUP,
    )
    output = app.topic(OUTPUT)

    @app.agent(app.topic(INPUT))
    async def forward(stream):
        async for key, value in stream.items():
            await output.send(key=key, value=value)

    faust.Worker(app, loglevel="error", quiet=True).execute_from_commandline()


def quix_normalizing() -> None:
    """The worker's own reader, normalizer and event writer, with no metrics or dead letters."""
    from quixstreams import Application, message_context

    from stream_norm import Normalizer
    from stream_norm.posts.processor import Processor, RecordOptions

    normalizer = Normalizer()
    normalizer.load()
    processor = Processor(normalizer, RecordOptions())

    def events(value: bytes) -> list[bytes | None]:
        at = message_context()
        source = {"topic": at.topic, "partition": at.partition, "offset": at.offset}
        return [outcome.value for outcome in processor.process(value, source)]

    app = Application(BROKERS, consumer_group=GROUP, auto_offset_reset="earliest", loglevel="ERROR")
    posts = app.dataframe(app.topic(INPUT, value_deserializer="bytes"))
    posts.apply(events, expand=True).to_topic(app.topic(OUTPUT, value_serializer="bytes"))
    app.run()


if __name__ == "__main__":
    {"faust": faust_forwarding, "quix": quix_normalizing}[sys.argv[1]]()
