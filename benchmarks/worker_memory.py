"""The worker's memory over millions of posts that each bring a new word, handle and link.

python benchmarks/worker_memory.py [--posts 2000000]
"""

import argparse
import random
import string
from collections.abc import Iterator

from worker_rig import cpu_seconds, kafka, megabytes, records, topics

STEPS = 20
TEMPLATES = {
    "en": "@{} omg have u seen {} yet https://t.co/{}",
    "es": "@{} ya viste lo de {} jajaja https://t.co/{}",
}


def new_posts(rng: random.Random, template: str, count: int) -> Iterator[str]:
    for _ in range(count):
        yield template.format(*("".join(rng.choices(string.ascii_lowercase, k=9)) for _ in "abc"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--posts", type=int, default=2_000_000)
    share = parser.parse_args().posts // STEPS // len(TEMPLATES)
    rng = random.Random(0)
    with kafka() as broker, topics(broker) as pipeline:
        worker = pipeline.worker("--session-timeout-seconds", 60).ready()
        pid = worker.process.pid
        for _ in range(STEPS):
            for lang, template in TEMPLATES.items():
                pipeline.send(records(new_posts(rng, template, share), lang))
                pipeline.wait_until_committed()
            print(
                f"{worker.metric('stream_norm_posts_total'):>12,.0f} posts"
                f"{megabytes(pid):>7.0f} MB{cpu_seconds(pid):>7.0f} s of CPU",
                flush=True,
            )


if __name__ == "__main__":
    main()
