"""Stream the records of a file."""

from collections.abc import Iterator
from pathlib import Path

import orjson


def read_records(path: Path | str) -> Iterator[bytes]:
    """Each record of the file as JSON, ready to publish."""
    is_json = Path(path).suffix.lower() in (".jsonl", ".ndjson")
    with open(path, encoding="utf-8-sig") as lines:
        for line in lines:
            if line.strip():
                text = line.removesuffix("\n")
                yield text.encode() if is_json else orjson.dumps({"text": text})
