"""A report as one HTML file, which loads nothing and runs no script."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from stream_norm.training.evaluation.mistakes import Mistake
from stream_norm.training.evaluation.plots import plot
from stream_norm.training.evaluation.report import Report
from stream_norm.training.evaluation.tables import Table, describe_candidates, facts, shown, tables

WORST = 100
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def as_page(report: Report) -> str:
    style = (files(__package__) / "static" / "report.css").read_text("utf-8")
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(report.title)}</title>\n<style>\n{style}</style>",
        f"<h1>{escape(report.title)}</h1>",
        *(f'<p class="warning">{escape(warning)}</p>' for warning in report.warnings),
        *(f"<p>{escape(fact)}</p>" for fact in facts(report)),
        *(_section(report, table) for table in tables(report)),
        _errors(report.errors) if report.errors else "",
        "</html>\n",
    ]
    return "\n".join(parts)


def _section(report: Report, table: Table) -> str:
    image = ""
    if svg := plot(report, table.title):
        source = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
        image = f'<img alt="{escape(table.title)}: the table as a plot" src="{source}">'
    rows = (map(escape, row) for row in table.rows)
    return (
        f'<h2>{escape(table.title)}</h2>\n<p class="note">{escape(table.note)}</p>\n'
        f'<div class="beside">{_table(table.header, rows)}{image}</div>'
    )


def _errors(errors: Sequence[Mistake]) -> str:
    def text(form: str) -> str:
        return f"<bdi>{escape(form)}</bdi>"

    rows = (
        [
            str(len(m.posts)),
            f"{m.posts[0]}: {text(m.before)} <mark>{text(m.raw)}</mark> {text(m.after)}",
            text(shown(m.output)),
            text(shown(m.gold)),
            f"{m.kind}<br>{escape(m.category)}",
            "<br>".join(map(text, describe_candidates(m))),
        ]
        for m in errors[:WORST]
    )
    header = ["times", "first post", "output", "gold", "error", "candidates"]
    return (
        f'<h2>Worst errors</h2>\n<p class="note">{min(WORST, len(errors))} of {len(errors):,} '
        "distinct errors: the most frequent, then the most confident.</p>\n"
        + _table(header, rows, "errors")
    )


def _table(header: Sequence[str], rows: Iterable[Iterable[str]], kind: str = "figures") -> str:
    """The rows' cells are HTML."""
    lines = ["".join(f"<th>{escape(name)}</th>" for name in header)] if header else []
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rows]
    body = "".join(f"<tr>{line}</tr>\n" for line in lines)
    return f'<div class="scroll"><table class="{kind}">\n{body}</table></div>'
