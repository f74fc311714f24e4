"""A report for the terminal."""

from collections.abc import Iterator

from stream_norm.training.evaluation.mistakes import Mistake
from stream_norm.training.evaluation.report import Report
from stream_norm.training.evaluation.tables import (
    SCORES,
    Table,
    describe_candidates,
    facts,
    shown,
    tables,
)


def as_text(report: Report, brief: bool = False) -> str:
    lines = [report.title, *(f"WARNING: {warning}" for warning in report.warnings), *facts(report)]
    for table in tables(report):
        if not brief or table.title == SCORES:
            lines += ["", f"{table.title}. {table.note}", *_aligned(table)]
    if report.errors is not None:
        lines += ["", f"Errors. {sum(len(m.posts) for m in report.errors):,} tokens, worst first."]
        lines += [line for mistake in report.errors for line in _mistake(mistake)]
    return "\n".join(map(_printable, lines))


def _aligned(table: Table) -> Iterator[str]:
    rows = [table.header, *table.rows] if table.header else table.rows
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join(["", name.ljust(first), *map(str.rjust, cells, widths)])


def _mistake(m: Mistake) -> Iterator[str]:
    made = f" -> {shown(m.output)} ({m.analyzer} {m.confidence:.2f})" if m.analyzer else ""
    wanted = "" if m.kind == "spoiled" else f"; gold {shown(m.gold)}, rank {m.rank or 'absent'}"
    yield f"{len(m.posts):3}x {m.kind} {m.raw}{made}{wanted}; {m.category}"
    yield f"       post {m.posts[0]}: {m.before} [{m.raw}] {m.after}".rstrip()
    if m.candidates:
        yield f"       {'; '.join(describe_candidates(m))}"


def _printable(line: str) -> str:
    """A post's control characters must not reach the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
