"""Stop when nearly every record fails: a wrong setting must not empty a topic into dead letters."""

from collections import Counter, deque
from collections.abc import Collection

from stream_norm.errors import StreamNormError


class FailureRate:
    """The share of failures among at least the last `window` records, counted by the batch."""

    def __init__(self, most: float, window: int) -> None:
        self._most = most
        self._window = window
        self._steps: deque[tuple[int, Collection[str]]] = deque()
        self._records = self._failures = 0

    def too_high(self, failures: int, records: int) -> bool:
        return failures > self._most * records

    def add(self, records: int, causes: Collection[str]) -> None:
        """Count records and the causes of those that failed. Raise if it is time to stop."""
        if not records and not causes:
            return
        self._steps.append((records, causes))
        self._records += records
        self._failures += len(causes)
        while self._records - self._steps[0][0] >= self._window:
            oldest, its_causes = self._steps.popleft()
            self._records -= oldest
            self._failures -= len(its_causes)
        failures = min(self._failures, self._records)
        if self._records >= self._window and self.too_high(failures, self._records):
            [(cause, _)] = Counter(c for _, step in self._steps for c in step).most_common(1)
            raise StreamNormError(
                f"stopping without committing: {failures:,} of the last {self._records:,} records "
                f"failed, most often because {cause} (--max-failure-rate 1 lets them through)"
            )
