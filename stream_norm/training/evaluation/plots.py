"""A report's plots, as SVG. None shows a post's text."""

from collections.abc import Callable
from io import BytesIO

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from stream_norm.training.evaluation import tables
from stream_norm.training.evaluation.report import Report

_BLUE, _PALE, _GREY, _RED = "#2563a8", "#9dc0e6", "#cfd4dc", "#c0492f"


def plot(report: Report, title: str) -> bytes | None:
    """The plot that goes with a table, if one does."""
    if title not in _PLOTS:
        return None
    draw, size = _PLOTS[title]
    with rc_context({"font.size": 9, "svg.hashsalt": "0"}):  # the salt makes ids repeatable
        figure = Figure(size, layout="constrained")
        axes = figure.subplots()
        axes.spines[["top", "right"]].set_visible(False)
        draw(report, axes)
        image = BytesIO()
        figure.savefig(image, format="svg", metadata={"Date": None})
    return image.getvalue()


def _ranks(report: Report, axes: Axes) -> None:
    ranks = report.candidates.ranks
    colours = [_BLUE, *[_PALE] * (len(ranks) - 2), _GREY]
    axes.bar_label(axes.bar(list(ranks), list(ranks.values()), color=colours))
    axes.set(xlabel="rank of the gold", ylabel="tokens")
    axes.margins(y=0.12)


def _categories(report: Report, axes: Axes) -> None:
    rows = report.categories[::-1]
    names = [row.name for row in rows]
    right = [row.right for row in rows]
    axes.barh(names, right, color=_BLUE, label="right")
    missed = [row.needed - row.right for row in rows]
    axes.barh(names, missed, left=right, color=_GREY, label="missed or miscorrected")
    axes.barh(names, [-row.spoiled for row in rows], color=_RED, label="spoiled")
    axes.xaxis.set_major_formatter(lambda count, _: f"{abs(count):g}")
    axes.set(xlabel="tokens")
    axes.margins(y=0.01)
    axes.figure.legend(loc="outside upper center", ncols=3, frameon=False, columnspacing=1)


def _matrix(report: Report, axes: Axes) -> None:
    columns = [category for category in report.categories if category.coverage is not None]
    names = [analyzer.name for analyzer in report.analyzers if analyzer.proposed]
    shares = [[100 * c.proposed_by.get(name, 0) / c.needed for c in columns] for name in names]
    mesh = axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=100, edgecolors="white")
    labels = [category.name for category in columns]
    axes.set_xticks([at + 0.5 for at in range(len(labels))], labels, rotation=35, ha="right")
    axes.set_yticks([at + 0.5 for at in range(len(names))], names)
    axes.invert_yaxis()
    axes.figure.colorbar(mesh, label="proposed the gold, %")


def _calibration(report: Report, axes: Axes) -> None:
    least = 100 * report.calibration[0].low
    axes.plot([least, 100], [least, 100], color=_GREY, linestyle="--")
    for band in report.calibration:
        if right := band.right:
            axes.vlines(band.confidence, right.low, right.high, color=_PALE)
            axes.plot(band.confidence, right.value, "o", color=_BLUE)
    axes.set(xlabel="mean confidence, %", ylabel="right, %")


def _ablation(report: Report, axes: Axes) -> None:
    for row in report.ablations[::-1]:
        if change := row.change:
            axes.barh(row.analyzer, change.value, color=_BLUE if change.value < 0 else _RED)
            axes.plot([change.low, change.high], [row.analyzer] * 2, color="black", linewidth=1)
    axes.axvline(0, color=_GREY, linewidth=1)
    axes.set(xlabel="change in ERR without the analyzer")


# A table's title -> what draws its plot, and the size in inches.
_PLOTS: dict[str, tuple[Callable[[Report, Axes], None], tuple[float, float]]] = {
    tables.RANKS: (_ranks, (4.2, 2.0)),
    tables.CATEGORIES: (_categories, (4.3, 4.6)),
    tables.MATRIX: (_matrix, (7.5, 4.0)),
    tables.CALIBRATION: (_calibration, (4.0, 2.8)),
    tables.ABLATION: (_ablation, (4.5, 5.0)),
}
