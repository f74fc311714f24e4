"""Group the wrong tokens, worst first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from stream_norm.training.evaluation.outcomes import Offer, Outcome

_CONTEXT = 4  # tokens on each side
_OFFERS = 4


@dataclass(frozen=True)
class Mistake:
    """Every place where one token got one wrong answer. The details are those of the first."""

    kind: str  # spoiled, miscorrected or missed
    raw: str
    output: str
    gold: str
    posts: list[int]
    category: str
    analyzer: str | None
    confidence: float | None
    rank: int | None
    candidates: Sequence[Offer]  # the likeliest, and the gold
    before: str
    after: str


def mistakes(outcomes: Iterable[Outcome]) -> list[Mistake]:
    """The most frequent first; then wrong edits, by their confidence; then what was missed."""
    groups: dict[tuple[str, str, str], list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        if not outcome.right:
            groups[outcome.raw, outcome.output, outcome.gold].append(outcome)
    found = map(_mistake, groups.values())
    return sorted(found, key=lambda m: (-len(m.posts), -(m.confidence or 0), m.posts[0]))


def _mistake(group: Sequence[Outcome]) -> Mistake:
    first = group[0]
    edit, index = first.edit, first.index
    return Mistake(
        "missed" if edit is None else "miscorrected" if first.needed else "spoiled",
        first.raw,
        first.output,
        first.gold,
        [outcome.post for outcome in group],
        first.category,
        edit.analyzer if edit else None,
        edit.confidence if edit else None,
        first.rank,
        [o for rank, o in enumerate(first.offers, 1) if rank <= _OFFERS or rank == first.rank],
        " ".join(first.tokens[max(index - _CONTEXT, 0) : index]),
        " ".join(first.tokens[index + 1 : index + 1 + _CONTEXT]),
    )
