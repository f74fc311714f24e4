"""Time the HTTP API beside the library, a post at a time and in batches.

    python benchmarks/http_api.py --data FOLDER

Each row starts afresh, warms up on other posts, and then sees each held-out post once. There is
one client, on one kept-alive connection. It reads the server's CPU time from /proc, so needs Linux.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import orjson
from unseen import unseen_posts

from stream_norm import Normalizer

WARM_UP = 2_000
# Normalize these posts; tell the CPU seconds spent so far.
Subject = tuple[Callable[[list[str]], object], Callable[[], float]]


@contextmanager
def library() -> Iterator[Subject]:
    normalizer = Normalizer(languages=["en"])
    yield lambda texts: list(normalizer.normalize_many(texts, "en")), time.process_time


@contextmanager
def api() -> Iterator[Subject]:
    command = [sys.executable, "-m", "stream_norm", "serve", "--languages", "en"]
    command += ["--host", "127.0.0.1", "--port", "0"]

    def call(texts: list[str]) -> object:
        path, body = ("", {"text": texts[0]}) if len(texts) == 1 else ("/batch", texts)
        connection.request("POST", f"/v1/normalize{path}?lang=en", orjson.dumps(body))
        response = connection.getresponse()
        if response.status != 200:
            sys.exit(response.read().decode())
        return orjson.loads(response.read())

    def cpu_seconds() -> float:
        fields = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = urlsplit(server.stdout.readline().split()[2]).netloc
            with closing(HTTPConnection(address)) as connection:
                yield call, cpu_seconds
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--posts", type=int, default=10_000)
    arguments = parser.parse_args()
    posts = unseen_posts(arguments.data, "en", WARM_UP + arguments.posts)
    warm_up, timed = posts[:WARM_UP], posts[WARM_UP:]
    print("| Through | Posts a call | CPU µs a post | Posts a CPU second | Median ms a call |")
    print("|---|---|---|---|---|")
    for name, start, size in (
        ("library", library, 1),
        ("HTTP", api, 1),
        ("HTTP", api, 100),
        ("HTTP", api, 1_000),
    ):
        with start() as (call, cpu_seconds):
            call(warm_up)
            waits = []
            began = cpu_seconds()
            for at in range(0, len(timed), size):
                sent = time.perf_counter()
                call(timed[at : at + size])
                waits.append(time.perf_counter() - sent)
            each = (cpu_seconds() - began) / len(timed)
        figures = f"{each * 1e6:.0f} | {1 / each:,.0f} | {median(waits) * 1e3:.2f}"
        print(f"| {name} | {size:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
