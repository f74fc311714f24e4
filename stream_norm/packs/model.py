"""The part of a pack that is learned from labelled posts."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Model:
    # word -> each gold form of it, itself included -> count
    pairs: dict[str, dict[str, int]] = field(default_factory=dict)
    # edit operation -> its cost in nats
    operations: dict[str, float] = field(default_factory=dict)
    # A node is a leaf's score, or [feature name, threshold, node if not above, node if above].
    trees: list[object] = field(default_factory=list)
    # kind of candidate -> context feature name -> weight
    context: dict[str, dict[str, float]] = field(default_factory=dict)
    # trees that choose a word's case; none where the labelled posts do not correct it
    capitals: list[object] = field(default_factory=list)
