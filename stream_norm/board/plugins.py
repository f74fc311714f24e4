"""Analyzers that other packages add through the `stream_norm.analyzers` entry point."""

from collections.abc import Callable
from importlib.metadata import entry_points

from stream_norm.board.analyzer import Analyzer
from stream_norm.errors import StreamNormError
from stream_norm.packs.pack import Pack

GROUP = "stream_norm.analyzers"
Plugins = dict[str, Callable[[Pack], Analyzer]]


def load_plugins(disabled: frozenset[str]) -> tuple[list[str], Plugins]:
    """The names of all that are installed, and those that are not disabled."""
    points = sorted(entry_points(group=GROUP), key=lambda point: point.name)
    plugins: Plugins = {}
    for point in points:
        if point.name not in disabled:
            try:
                plugins[point.name] = point.load()
            except Exception as error:
                raise StreamNormError(f"analyzer {point.name} does not load: {error}") from error
    return [point.name for point in points], plugins
