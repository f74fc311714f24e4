"""How often correct sentences are changed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from stream_norm.errors import StreamNormError
from stream_norm.result import Post
from stream_norm.training.corpus import HELD_OUT, read_part
from stream_norm.training.evaluation.scores import Estimate, proportion


@dataclass(frozen=True)
class Clean:
    sentences: int
    changed: int
    share: Estimate | None
    edits: dict[str, int]  # by analyzer


def held_out(path: Path) -> list[str]:
    """The file's sentences that no pack is built from."""
    sentences = [line for line in read_part([path], HELD_OUT) if line.strip()]
    if not sentences:
        raise StreamNormError(f"{path} has too few sentences: only one in 20 is held out")
    return sentences


def count_changes(results: Iterable[Post]) -> Clean:
    sentences = changed = 0
    edits = Counter[str]()
    for result in results:
        sentences += 1
        changed += bool(result.edits)
        edits.update(edit.analyzer for edit in result.edits)
    return Clean(sentences, changed, proportion(changed, sentences), dict(edits.most_common()))
