"""Print every headline score as Markdown tables. Nothing is scored on what trained it."""

import argparse
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean

from rapidfuzz.distance import Levenshtein
from rocs_mt import NORMALIZED, RAW, sentences
from unseen import unseen_posts

from stream_norm import Normalizer
from stream_norm.packs.pack import open_pack, shipped_packs
from stream_norm.training.evaluation.clean import count_changes, held_out
from stream_norm.training.evaluation.ranges import parse_ranges
from stream_norm.training.evaluation.report import Plan, Report, evaluate
from stream_norm.training.evaluation.systems import Workbench
from stream_norm.training.evaluation.tables import figure, interval
from stream_norm.training.gold import read_gold

FOLDS = 5
# No entry or feature was chosen by looking at these Spanish posts.
UNREAD = parse_ranges("300-469")

Row = Sequence[str]


def markdown(header: Row, rows: Iterable[Row]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def workbench(language: str, data: Path) -> Workbench:
    progress = partial(print, f"{language}:", file=sys.stderr)
    return Workbench(open_pack(shipped_packs()[language]), data, progress=progress)


def cross_validate(language: str, data: Path, plan: Plan) -> Report:
    bench = workbench(language, data)
    posts = read_gold(data / "gold" / language / "train.norm")
    return evaluate(bench, posts, bench.cross_validated(posts, FOLDS, range(len(posts))), plan)


def clean_changed(language: str, data: Path, restore_case: bool = False) -> str:
    """By the shipped pack."""
    clean = held_out(data / "clean" / f"{language}.txt.xz")
    results = Normalizer(restore_case=restore_case).normalize_many(clean, language)
    return interval(count_changes(results).share, 2)


def english(data: Path) -> tuple[Report, list[Row]]:
    """One model, trained on train.norm, answers for the three labelled sets."""
    bench = workbench("en", data)
    names = ("train.norm", "dev.norm", "lexnorm2015-train.json", "lexnorm1.2.norm")
    train, dev, original, older = (read_gold(data / "gold/en" / name) for name in names)
    system = bench.trained_on(train, dev, range(len(dev)))
    report = evaluate(bench, dev, [system], Plan())

    seen = {post.key for post in train}
    unseen = replace(system, numbers=[n for n, post in enumerate(original) if post.key not in seen])
    expanded = evaluate(bench, original, [unseen], Plan(settings={"style": "expanded"}))
    detected = evaluate(bench, older, [replace(system, numbers=range(len(older)))], Plan())
    return report, [
        *main_rows(report, "trained on train, scored on dev", data),
        [
            f"LexNorm2015 F1, expanded style, {expanded.scores.posts} dev posts",
            interval(expanded.scores.f1),
            remarks(expanded, baseline=False),
        ],
        [
            "LexNorm1.2 accuracy with gold detection",
            interval(detected.candidates.gold_detection),
            remarks(detected, baseline=False),
        ],
        *reddit(data),
    ]


def spanish(data: Path) -> tuple[Report, list[Row]]:
    report = cross_validate("es", data, Plan(parts=[UNREAD]))
    err, *rest = main_rows(report, f"{FOLDS}-fold cross-validation", data)
    part = [f"es ERR, of which posts {UNREAD.name}", interval(report.parts[UNREAD.name].err), ""]
    return report, [err, part, *rest]


def main_rows(report: Report, method: str, data: Path) -> list[Row]:
    language, scores, candidates = report.language, report.scores, report.candidates
    return [
        [f"{language} ERR, {method}", interval(scores.err), remarks(report)],
        [f"{language} precision", interval(scores.precision), ""],
        [f"{language} recall", interval(scores.recall), ""],
        [f"{language} candidate coverage", interval(candidates.coverage), ""],
        [f"{language} selection precision", interval(candidates.selection_precision), ""],
        [f"{language} clean sentences changed", clean_changed(language, data), report.pack],
        *without_language(language, data),
    ]


def remarks(report: Report, baseline: bool = True) -> str:
    notes = [f"{count} left out: {reason}" for reason, count in report.left_out.items()]
    if baseline and report.baseline.err:
        notes.insert(0, f"baseline {figure(report.baseline.err.value)}")
    return "; ".join(notes)


def reddit(data: Path) -> Iterator[Row]:
    """The shipped pack on RoCS-MT, against people's normalization of it."""

    def words(line: str) -> list[str]:
        return re.findall(r"\w+(?:'\w+)*", line.lower().replace("’", "'"))

    raw, reference = sentences(data, RAW), sentences(data, NORMALIZED)
    ours = [post.normalized for post in Normalizer().normalize_many(raw, "en")]
    for name, split in (("as written", str.split), ("without case or punctuation", words)):
        before, after = (word_error_rate(text, reference, split) for text in (raw, ours))
        yield [f"RoCS-MT word error rate, {name}", figure(after), f"raw {figure(before)}"]


def word_error_rate(
    lines: Sequence[str], reference: Sequence[str], split: Callable[[str], list[str]]
) -> float:
    pairs = [(split(line), split(right)) for line, right in zip(lines, reference, strict=True)]
    return 100 * sum(Levenshtein.distance(*pair) for pair in pairs) / sum(len(r) for _, r in pairs)


def without_language(language: str, data: Path) -> Iterator[Row]:
    """What detection costs, with two packs and with all of them."""
    posts = unseen_posts(data, language)
    given = [post.normalized for post in Normalizer().normalize_many(posts, language)]
    for name, languages in (("en and es", ["en", "es"]), ("all", None)):
        results = list(Normalizer(languages).normalize_many(posts))
        same = sum(post.normalized == text for post, text in zip(results, given, strict=True))
        astray = [post for post in results if post.lang != language]
        edited = sum(any(edit.category != "encoding" for edit in post.edits) for post in astray)
        note = f"{edited} of {len(posts):,} edited as another language"
        measure = f"{language} posts with the same result without `lang`, {name} packs"
        yield [measure, figure(100 * same / len(posts)), note]


def calibration(reports: Iterable[Report]) -> str:
    rows = [
        [
            *(report.language, f"{band.low:.2f} to {band.high:.2f}", f"{band.edits:,}"),
            *(figure(band.confidence), interval(band.right)),
        ]
        for report in reports
        for band in report.calibration
    ]
    return markdown(["Language", "Confidence", "Edits", "Mean confidence", "Right"], rows)


def other_languages(languages: Iterable[str], data: Path) -> str:
    rows, scored = [], []
    for language in languages:
        # The lists were written after reading the first quarter of the posts.
        unread = parse_ranges(f"{len(read_gold(data / 'gold' / language / 'train.norm')) // 4}-")
        plan = Plan(settings={"restore_case": True}, parts=[unread])
        report = cross_validate(language, data, plan)
        errs = report.scores.err, report.parts[unread.name].err, report.baseline.err
        if not all(errs):
            raise SystemExit(f"the gold of {language} changes nothing")
        scored.append([err.value for err in errs])
        coverage = interval(report.candidates.coverage)
        clean = [clean_changed(language, data, restore) for restore in (False, True)]
        notes = remarks(report, baseline=False)
        cells = interval(errs[0]), *map(figure, scored[-1][1:]), coverage, *clean, notes
        rows.append([language, *cells])
    means = (figure(fmean(column)) for column in zip(*scored, strict=True))
    header = ["Language", f"ERR, {FOLDS}-fold, case counts", "Unread", "Baseline", "Coverage"]
    header += ["Clean changed", "With restore_case", "Notes"]
    return markdown(header, [*rows, ["mean", *means, "", "", "", ""]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="has gold/, clean/ and mt/")
    parser.add_argument("--languages", help="comma-separated; default: each with a pack and gold")
    arguments = parser.parse_args()
    data = arguments.data
    known = [code for code in shipped_packs() if (data / "gold" / code / "train.norm").exists()]
    languages = arguments.languages.split(",") if arguments.languages else known
    if not languages or set(languages).difference(known):
        parser.error(
            f"languages with a pack, and with gold in {data}: {', '.join(known) or 'none'}"
        )

    print("Percentages, with 95% intervals. The baseline is the most frequent replacement.\n")
    first = {"en": english, "es": spanish}
    if results := [measure(data) for code, measure in first.items() if code in languages]:
        print(markdown(["Measure", "Score", "Notes"], [r for _, rows in results for r in rows]))
        print(calibration(report for report, _ in results), flush=True)
    if others := [code for code in languages if code not in first]:
        print(other_languages(others, data))


if __name__ == "__main__":
    main()
