"""Lay a report out as tables of text, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stream_norm.training.evaluation.mistakes import Mistake
from stream_norm.training.evaluation.report import Report
from stream_norm.training.evaluation.scores import Estimate, Scores, percent

SCORES, RANKS, CATEGORIES = "Scores", "Rank of the gold", "Categories"
MATRIX, CALIBRATION, ABLATION = "Analyzer by category", "Calibration", "Ablation"


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


def figure(value: float | None, digits: int = 1) -> str:
    return "-" if value is None else f"{value:.{digits}f}"


def interval(estimate: Estimate | None, digits: int = 1) -> str:
    if estimate is None:
        return "-"
    low, high = figure(estimate.low, digits), figure(estimate.high, digits)
    return f"{figure(estimate.value, digits)} [{low}, {high}]"


def facts(report: Report) -> Iterator[str]:
    """What was scored, a sentence at a time."""
    scores = report.scores
    case = "case counts" if report.case_sensitive else "case is ignored"
    yield f"Pack {report.pack}, {report.style} style, {case}."
    yield (
        f"{scores.posts:,} posts and {scores.tokens:,} tokens, of which {scores.needed:,} need a "
        f"change. Changed {scores.changed:,}: {scores.right:,} rightly, "
        f"{scores.changed - scores.right - scores.spoiled:,} to a wrong form, and "
        f"{scores.spoiled:,} that were correct."
    )
    for reason, count in report.left_out.items():
        yield f"Left out: {count:,} {'token' if count == 1 else 'tokens'}, where {reason}."
    if clean := report.clean:
        causes = ", ".join(f"{name} {count:,}" for name, count in clean.edits.items())
        yield (
            f"Clean sentences changed: {clean.changed:,} of {clean.sentences:,}, or "
            f"{interval(clean.share, 2)} percent." + (f" Edits: {causes}." if causes else "")
        )


def tables(report: Report) -> Iterator[Table]:
    """The scores first. A table with no rows is left out."""
    makers = (_scores, _candidates, _ranks, _categories, _analyzers, _matrix, _bands, _ablations)
    return (table for make in makers if (table := make(report)).rows)


def describe_candidates(mistake: Mistake) -> Iterator[str]:
    for offer in mistake.candidates:
        backers = f" ({', '.join(offer.analyzers)})" if offer.analyzers else ""
        text = "(keep)" if offer.keeps else shown(offer.text)
        yield f"{text} {offer.confidence:.2f}{backers}"


def shown(form: str) -> str:
    return form or "(merged)"


def _scores(report: Report) -> Table:
    def row(name: str, s: Scores) -> list[str]:
        accuracy = figure(s.accuracy.value if s.accuracy else None, 2)
        return [name, *map(interval, (s.err, s.precision, s.recall, s.f1)), accuracy]

    return Table(
        SCORES,
        "Percentages, with 95% intervals. The baseline is the most frequent replacement.",
        ["", "ERR", "precision", "recall", "F1", "accuracy"],
        [
            row("stream-norm", report.scores),
            *(row(f"posts {name}", scores) for name, scores in report.parts.items()),
            row("baseline", report.baseline),
        ],
    )


def _candidates(report: Report) -> Table:
    found = report.candidates
    rows = [
        ["candidate coverage", interval(found.coverage)],
        ["selection precision", interval(found.selection_precision)],
        ["accuracy with gold detection", interval(found.gold_detection)],
        ["candidates a token", figure(found.per_token)],
    ]
    note = f"Over the {found.tokens:,} tokens whose spelling the gold changes."
    return Table("Candidates", note, [], rows if found.tokens else [])


def _ranks(report: Report) -> Table:
    ranks, total = report.candidates.ranks, report.candidates.tokens
    rows = [
        ["tokens", *(f"{count:,}" for count in ranks.values())],
        ["percent", *(figure(percent(count, total)) for count in ranks.values())],
    ]
    note = "The token itself is among the candidates."
    return Table(RANKS, note, ["", *ranks], rows if total else [])


def _categories(report: Report) -> Table:
    return Table(
        CATEGORIES,
        "Categories are assigned automatically. Spoiled: correct tokens that such an edit changed.",
        ["", "needed", "right", "recall", "coverage", "spoiled"],
        [
            [
                f"{number:2} {c.name}",
                *(f"{c.needed:,}", f"{c.right:,}", figure(c.recall), figure(c.coverage)),
                f"{c.spoiled:,}",
            ]
            for number, c in enumerate(report.categories, 1)
        ],
    )


def _analyzers(report: Report) -> Table:
    return Table(
        "Analyzers",
        "An edit is credited to one analyzer, though several may have proposed it.",
        ["", "changed", "precision", "proposed the gold", "alone"],
        [
            [
                *(a.name, f"{a.changed:,}", figure(percent(a.right, a.changed))),
                *(f"{a.proposed:,}", f"{a.alone:,}"),
            ]
            for a in report.analyzers
        ],
    )


def _matrix(report: Report) -> Table:
    used = {n: c for n, c in enumerate(report.categories, 1) if c.coverage is not None}
    return Table(
        MATRIX,
        "Percent of a category's tokens, by its number, for which the analyzer proposed the gold.",
        ["", *map(str, used)],
        [
            [a.name]
            + [figure(percent(c.proposed_by.get(a.name, 0), c.needed), 0) for c in used.values()]
            for a in report.analyzers
            if a.proposed
        ],
    )


def _bands(report: Report) -> Table:
    return Table(
        CALIBRATION,
        "Confidence is calibrated where the last two columns agree.",
        ["confidence", "edits", "mean confidence", "right"],
        [
            [
                f"{b.low:.2f} to {b.high:.2f}",
                f"{b.edits:,}",
                figure(b.confidence),
                interval(b.right),
            ]
            for b in report.calibration
        ],
    )


def _ablations(report: Report) -> Table:
    return Table(
        ABLATION,
        "Each analyzer is switched off in turn, without training again.",
        ["without", "ERR", "change"],
        [
            [a.analyzer, figure(a.err.value if a.err else None), interval(a.change)]
            for a in report.ablations
        ],
    )
