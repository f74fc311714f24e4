"""What a user chooses about normalizing, as the pipeline sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from stream_norm.board.plugins import Plugins
from stream_norm.packs.entries import Entry

# The analyzers that are not on the board.
DOMAIN, MERGE, STYLE = "domain", "merge", "style"


@dataclass(frozen=True)
class Settings:
    style: str = "standard"
    disabled_analyzers: frozenset[str] = frozenset()
    disabled_categories: frozenset[str] = frozenset()
    plugins: Plugins = field(default_factory=dict)
    lexicon: Sequence[Entry] = ()
    restore_case: bool = False
    thorough: bool = False
