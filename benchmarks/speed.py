"""Time every interface beside its peers, in CPU time. Needs the `bench` dependency group.

    python benchmarks/speed.py --data FOLDER [--plot docs/images/speed.png] [--worker]

Each row is one pass, by a new normalizer, over distinct posts that no pack was built from.
"""

import argparse
import gc
import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson
import peers
from accuracy import workbench
from unseen import unseen_posts

from stream_norm import Normalizer
from stream_norm.packs.pack import shipped_packs
from stream_norm.text.tokenizer import tokenize
from stream_norm.training.evaluation.scores import score, tally
from stream_norm.training.gold import read_gold

REPEATS = 3


def timed(work: Callable[[], object]) -> float:
    gc.collect()
    began = time.process_time()
    work()
    return time.process_time() - began


def each(tool: Callable[[str], object], posts: list[str]) -> float:
    """Microseconds a post."""
    return 1e6 * timed(lambda: [None for post in posts if tool(post) is None]) / len(posts)


def ours(
    posts: list[str], lang: str | None, single: bool = False, passes: int = 1, **settings: bool
) -> float:
    """Microseconds a post in the last pass: the median of several new normalizers."""

    def run() -> None:
        results: Iterable = normalizer.normalize_many(posts, lang)
        if single:
            results = (normalizer.normalize(post, lang) for post in posts)
        for result in results:
            _ = result.normalized, result.edits

    seconds = []
    for _ in range(REPEATS):
        normalizer = Normalizer(**settings)
        normalizer.normalize("a wrd to open the pack", lang)
        seconds.append([timed(run) for _ in range(passes)][-1])
    return 1e6 * statistics.median(seconds) / len(posts)


def command(*arguments: object) -> tuple[float, float]:
    """The CPU and clock seconds of a `stream-norm` command."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    line = [sys.executable, "-m", "stream_norm", *map(str, arguments)]
    subprocess.run(line, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2]), time.perf_counter() - began


def row(name: str, micros: float, peer: float | None = None) -> None:
    print(f"| {name} | {micros:,.0f} | {f'{peer / micros:.1f}×' if peer else ''} |", flush=True)


def with_new_words(posts: list[str]) -> list[str]:
    """Two random letters go into each word."""
    rng = random.Random(0)

    def changed(word: str) -> str:
        at = rng.randrange(len(word) + 1)
        return word[:at] + "".join(rng.choices("bcdfgklmnprstvz", k=2)) + word[at:]

    return [" ".join(changed(w) if w.isalpha() else w for w in p.lower().split()) for p in posts]


def file_rows(posts: list[str], peer: float) -> None:
    with TemporaryDirectory() as scratch:
        few, many, output = (Path(scratch, name) for name in ("few.jsonl", "all.jsonl", "o.jsonl"))
        lines = [orjson.dumps({"id": str(n), "text": text}) + b"\n" for n, text in enumerate(posts)]
        few.write_bytes(lines[0])
        many.write_bytes(b"".join(lines))
        for processes in (1, 2):
            options = ("--lang", "en", "--processes", processes, "-o")
            start, _ = command("file", few, *options, output.with_stem(f"few{processes}"))
            cpu, clock = command("file", many, *options, output.with_stem(f"all{processes}"))
            name = f"`file --processes {processes}`, less its start: {len(posts) / clock:,.0f}/s"
            row(name, 1e6 * (cpu - start) / len(posts), peer)


def errs(data: Path, tools: dict[str, peers.Tool]) -> dict[str, float]:
    """ERR on the English dev posts. The peers get one token at a time, and we train on train."""
    bench = workbench("en", data)
    train, dev = (read_gold(data / "gold/en" / name) for name in ("train.norm", "dev.norm"))
    normalizer = Normalizer(packs=[bench.train(train)])
    systems = {name: lambda raw, tool=tool: map(tool, raw) for name, tool in tools.items()}
    systems["stream-norm"] = lambda raw: normalizer.normalize_tokens(raw, "en")
    results = {}
    for name, system in systems.items():
        tallies = [
            tally(
                # A token that a peer only cut in two counts as unchanged.
                (raw, gold, raw if out.replace(" ", "") == raw and name in tools else out.lower())
                for raw, gold, out in zip(post.raw, post.gold, system(post.raw), strict=True)
                if gold is not None
            )
            for post in bench.usable(dev)
        ]
        results[name] = score(tallies).err.value
    return results


def plot(path: Path, micros: dict[str, float], err: dict[str, float]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.axhline(0, color="grey", linewidth=0.8, linestyle=":")
    for name, cost in micros.items():
        axes.plot(1e6 / cost, err[name], "o", markersize=8)
        label = f"{name} ({err[name]:.0f})"
        axes.annotate(label, (1e6 / cost, err[name]), (8, -3), textcoords="offset points")
    axes.set(xlabel="English posts a CPU second", ylabel="ERR (0 is no change)")
    axes.set_xlim(0, 1.35e6 / min(micros.values()))
    axes.margins(y=0.12)
    figure.savefig(path, dpi=110)


def main() -> None:
    from nltk.tokenize import TweetTokenizer

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True, help="has raw/, clean/ and gold/")
    parser.add_argument("--plot", type=Path, help="also score the peers, and draw this")
    parser.add_argument("--worker", action="store_true", help="also run worker.py; needs Kafka")
    arguments, for_worker = parser.parse_known_args()
    data = arguments.data
    most = unseen_posts(data, "en", 40_000)
    english, spanish = most[:20_000], unseen_posts(data, "es")

    tools = {}
    load = timed(lambda: tools.update(symspellpy=peers.symspell()))
    tools["ekphrasis"] = peers.ekphrasis()
    micros = {name: each(tool, english) for name, tool in tools.items()}
    peer = micros["symspellpy"]
    print("| Path | CPU µs a post | Against symspellpy |\n|---|---|---|")
    for name, cost in micros.items():
        row(name, cost, peer)
    micros["stream-norm"] = ours(english, "en")
    row("`normalize_many`, English", micros["stream-norm"], peer)
    row("the same posts again, from the caches", ours(english, "en", passes=2), peer)
    row("one `normalize` call a post", ours(english, "en", single=True), peer)
    row("with language detection", ours(english, None), peer)
    row("Spanish", ours(spanish, "es"), peer)
    long = [" ".join(english[at : at + 10]) for at in range(0, len(english), 10)]
    row("posts ten times as long, a tenth of each", ours(long, "en") / 10, peer)
    new = with_new_words(english[:1000])
    peer_on_new = each(tools["symspellpy"], new)
    row("symspellpy, every word new", peer_on_new)
    row("`normalize_many`, every word new", ours(new, "en"), peer_on_new)
    file_rows(most, peer)
    row("NLTK's TweetTokenizer", each(TweetTokenizer().tokenize, english))
    row("our tokenizer", each(tokenize, english))
    start = statistics.median(command("text", "thx, u r gr8")[0] for _ in range(REPEATS))
    print(f"\n`stream-norm text`: {start:.2f} s; symspellpy's load: {load:.2f} s\n")

    print("| Language | Posts | CPU µs a post | English, as many posts | With `restore_case` |")
    print("|---|---|---|---|---|")
    for lang in shipped_packs():
        if lang not in ("en", "es") and (data / "clean" / f"{lang}.txt.xz").exists():
            kind = "raw" if (data / "raw" / f"{lang}.txt.xz").exists() else "clean"
            posts = unseen_posts(data, lang, 1000, kind)
            costs = ours(posts, lang), ours(english[: len(posts)], "en")
            costs += (ours(posts, lang, restore_case=True),)
            print(f"| {lang} | {len(posts)} {kind} |", *(f"{cost:.0f} |" for cost in costs))
    if arguments.plot:
        err = errs(data, tools)
        print("\nERR:", ", ".join(f"{name} {value:.1f}" for name, value in err.items()))
        plot(arguments.plot, micros, err)
    if arguments.worker:
        script = Path(__file__).with_name("worker.py")
        subprocess.run([sys.executable, script, "--data", data, *for_worker], check=True)


if __name__ == "__main__":
    main()
