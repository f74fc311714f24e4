"""Whether the worker is ready, and if not, which part is at fault."""

import time

# How long a part may go without an answer from Kafka and still count as connected.
PATIENCE_SECONDS = 10


class Health:
    def __init__(self) -> None:
        self.stopping = False
        self.joined = False
        self.input_heard = time.monotonic()
        self.writing_since: float | None = None

    def problems(self) -> list[str]:
        """Empty when the worker is ready."""
        long_ago = time.monotonic() - PATIENCE_SECONDS
        if self.stopping:
            return ["worker: stopping"]
        problems = []
        if not self.joined:
            problems.append("input: has not joined the consumer group")
        elif self.input_heard < long_ago:
            problems.append("input: Kafka does not answer")
        if self.writing_since is not None and self.writing_since < long_ago:
            problems.append("output: Kafka does not acknowledge writes")
        return problems
