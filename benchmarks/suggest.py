"""What `lexicon suggest` gains on real topics, and how soon a running worker applies a change.

python benchmarks/suggest.py topics --data DATA
python benchmarks/suggest.py delay --data DATA
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path

import orjson
from unseen import unseen_posts
from worker_rig import Pipeline, kafka, megabytes, records, topics
from xopen import xopen

from stream_norm import Normalizer
from stream_norm.packs.entries import Entry, read_entries
from stream_norm.training.corpus import HELD_OUT, part_of
from stream_norm.worker.lexicon import encode, record_key

TOPICS = {
    "UK election, 2015": ("en", r"miliband|farage|ukip|\bsnp\b|\btor(y|ies)\b|clegg|bbcqt"),
    "Oklahoma tornado, 2013": ("en", r"oklahoma|tornado"),
    "Queensland floods, 2013": ("en", r"queensland|qld|bigwet|brisbane"),
    "Spanish football": ("es", r"\bbale\b|casillas|\biker\b|neymar|messi|bar[cç]a\b|real madrid"),
}
BACKGROUND = 5_000
SUGGESTIONS = 100


def run(*arguments: object) -> bytes:
    command = [sys.executable, "-m", "stream_norm", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True).stdout


def draft(stream: Sequence[str], window: int, language: str) -> list[Entry]:
    """What the commands suggest for this stream, taken with no review."""
    with tempfile.TemporaryDirectory() as folder:
        posts, events, lexicon = (Path(folder, n) for n in ("in.txt", "out.jsonl", "draft.txt"))
        posts.write_text("\n".join(stream), "utf-8")
        run("file", posts, "--lang", language, "-o", events)
        options = ["--window", window, "--limit", SUGGESTIONS, "--min-posts", 2]
        lexicon.write_bytes(run("lexicon", "suggest", events, *options))
        return read_entries(lexicon)


def rates(posts: Sequence[str], language: str, entries: Sequence[Entry]) -> tuple[float, float]:
    """The shares of words that are OOV, and that are unresolved."""
    normalizer = Normalizer([language])
    normalizer.set_lexicon(entries)
    results = list(normalizer.normalize_many(posts, language))
    words = sum(post.words for post in results)
    return sum(p.oov for p in results) / words, sum(len(p.unknown) for p in results) / words


def measure_topics(data: Path) -> None:
    """Suggest from the first half of a topic's posts, and measure on the second."""
    lines, background = {}, {}
    for language in {language for language, _ in TOPICS.values()}:
        with xopen(data / "raw" / f"{language}.txt.xz", "rt", encoding="utf-8") as file:
            lines[language] = list(dict.fromkeys(line.rstrip("\n") for line in file))
        background[language] = lines[language][:: len(lines[language]) // BACKGROUND]
    print("| Topic | Entries | Later posts | OOV rate | Unresolved |\n|---|---|---|---|---|")
    for name, (language, pattern) in TOPICS.items():
        on_topic = re.compile(pattern).search
        posts = [line for line in lines[language] if on_topic(line.lower())]
        earlier, later = posts[: len(posts) // 2], posts[len(posts) // 2 :]
        others = [line for line in background[language] if not on_topic(line.lower())]
        entries = draft([*others, *earlier], len(earlier), language)
        held_out = [post for post in later if part_of(post) in HELD_OUT]
        for label, sample in (("all", later), ("held out", held_out)):
            pairs = zip(rates(sample, language, ()), rates(sample, language, entries), strict=True)
            cells = " | ".join(f"{before:.2%} → {after:.2%}" for before, after in pairs)
            print(f"| {name} | {len(entries)} | {len(sample):,} {label} | {cells} |")
        print("   ", ", ".join(map(str, entries[:25])), file=sys.stderr)


def feed(pipeline: Pipeline, texts: list[str], rate: int, stop: threading.Event) -> None:
    producer, waiting = pipeline.producer(), records(texts, "en")
    while not stop.wait(0.02):
        for _ in range(rate // 50):
            producer.produce(pipeline.input, **waiting[0])
            waiting.append(waiting.pop(0))
        producer.poll(0)
    producer.purge()


def measure_delay(data: Path, rate: int, changes: int) -> None:
    """From just before an entry is sent until the broker stores an event of a new version."""
    texts = unseen_posts(data, "en")
    print("| Entries | Median | Slowest | Worker memory |\n|---|---|---|---|")
    with kafka() as broker:
        for size in (100, 10_000):
            with topics(broker) as pipeline:
                pipeline.create(pipeline.lexicon, 1, {"cleanup.policy": "compact"})
                producer = pipeline.producer()
                words = (f"Brand{number}".translate(_LETTERS) for number in range(size + changes))
                entries = [{"key": record_key(e), "value": encode(e)} for e in map(Entry, words)]
                pipeline.send(entries[:size], pipeline.lexicon, producer)
                worker = pipeline.worker().ready()
                stop = threading.Event()
                feeder = threading.Thread(target=feed, args=(pipeline, texts, rate, stop))
                feeder.start()
                sent = []
                for entry in entries[size:]:
                    time.sleep(2)
                    sent.append(time.time())
                    pipeline.send([entry], pipeline.lexicon, producer)
                time.sleep(3)
                stop.set()
                feeder.join()
                first: dict[str, float] = {}
                for event in sorted(pipeline.read(pipeline.output), key=lambda m: m.timestamp()):
                    first.setdefault(orjson.loads(event.value())["lexicon"], event.timestamp()[1])
                seen = list(first.values())[1:]
                delays = [end / 1000 - start for start, end in zip(sent, seen, strict=True)]
                figures = f"{statistics.median(delays):.2f} s | {max(delays):.2f} s"
                print(f"| {size:,} | {figures} | {megabytes(worker.process.pid):.0f} MB |")


_LETTERS = str.maketrans("0123456789", "kaletimoru")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["topics", "delay"])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--rate", type=int, default=1000, help="posts a second, for `delay`")
    parser.add_argument("--changes", type=int, default=10)
    arguments = parser.parse_args()
    if arguments.what == "topics":
        measure_topics(arguments.data)
    else:
        measure_delay(arguments.data, arguments.rate, arguments.changes)
