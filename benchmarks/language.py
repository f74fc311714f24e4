"""Measure language detection on the held-out lines of a data folder, by post length."""

import argparse
import lzma
import random
import string
import time
from collections import Counter
from pathlib import Path

from stream_norm.language.detector import Detector
from stream_norm.text.tokenizer import split_chunks
from stream_norm.training.corpus import HELD_OUT, read_part
from stream_norm.training.language_table import CORPUS_LANGUAGES

LENGTHS = {"1-2": range(1, 3), "3-5": range(3, 6), "6-10": range(6, 11), "11+": range(11, 10**6)}


def share(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}" if whole else "-"


def report(name: str, language: str, posts: list[str], detector: Detector) -> None:
    """Print one row: right answers by length, then how often the error is the harmful one."""
    right, total, answers = Counter(), Counter(), Counter()
    for post in posts:
        chunks = split_chunks(post)
        words = sum(
            c[0] not in "@#" and "://" not in c and c.upper() != c.lower() for c in chunks if c
        )
        if words:
            answer = detector.detect(chunks)
            length = next(label for label, lengths in LENGTHS.items() if words in lengths)
            total[length] += 1
            right[length] += answer[0] == language
            answers[answer] += 1
    count = total.total()
    wrong = {"en", "es"} - {language}
    cells = [share(right[length], total[length]) for length in LENGTHS]
    cells += [share(right.total(), count), share(answers[language, True], count)]
    cells += [
        share(sum(answers[code, sure] for code in wrong for sure in sures), count)
        for sures in ((True, False), (True,))
    ]
    print(f"| {name} | {count:,} | {' | '.join(cells)} |")


def time_detection(posts: list[str]) -> None:
    """Time one pass over distinct posts with varied handles, then a second pass."""
    generator = random.Random(0)
    posts = sorted(set(posts))
    generator.shuffle(posts)
    chunked = [
        split_chunks(
            post.replace("@user", "@" + "".join(generator.choices(string.ascii_letters, k=9)))
        )
        for post in posts[:20_000]
    ]
    start = time.process_time()
    detector = Detector()
    print(f"load: {1e3 * (time.process_time() - start):.1f} ms")
    for name in ("empty cache", "warm cache"):
        start = time.process_time()
        for chunks in chunked:
            detector.detect(chunks)
        print(f"{name}: {1e6 * (time.process_time() - start) / len(chunked):.1f} µs a post")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds raw/ and clean/")
    parser.add_argument(
        "--also",
        nargs=2,
        action="append",
        default=[],
        metavar=("LANGUAGE", "FILE"),
        help="an xz file of posts that the table was not built from",
    )
    arguments = parser.parse_args()
    detector = Detector()
    columns = ["Text", "Posts", *LENGTHS, "All", "Right and sure", "Wrongly en or es", "and sure"]
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for source in ("raw", "clean"):
        for language in CORPUS_LANGUAGES:
            if (path := arguments.data / source / f"{language}.txt.xz").exists():
                posts = list(read_part([path], HELD_OUT))
                report(f"{source} {language}", language, posts, detector)
    for language, name in arguments.also:
        with lzma.open(name, "rt", encoding="utf-8") as file:
            report(Path(name).stem, language, file.read().splitlines(), detector)
    time_detection(list(read_part([arguments.data / "raw" / "en.txt.xz"], HELD_OUT)))


if __name__ == "__main__":
    main()
