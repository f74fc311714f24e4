"""Count the outcomes by stage, category, analyzer and confidence."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from stream_norm.categories import CATEGORIES, TAXONOMY
from stream_norm.training.evaluation.outcomes import Outcome
from stream_norm.training.evaluation.scores import Estimate, percent, proportion

RANKS = ("1", "2", "3", "4", "5", "lower", "absent")
_BANDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 1.0)


@dataclass(frozen=True)
class Candidates:
    """Over the tokens whose spelling the gold changes."""

    tokens: int
    per_token: float | None
    coverage: Estimate | None
    selection_precision: Estimate | None
    gold_detection: Estimate | None
    ranks: dict[str, int]


@dataclass(frozen=True)
class Category:
    name: str
    needed: int
    right: int
    spoiled: int
    recall: float | None
    coverage: float | None
    proposed_by: dict[str, int]  # analyzer -> the tokens for which it proposed the gold


@dataclass(frozen=True)
class Analyzer:
    name: str
    changed: int  # tokens whose edit is credited to it
    right: int
    proposed: int  # tokens for which it proposed the gold
    alone: int  # and no other analyzer did


@dataclass(frozen=True)
class Band:
    """The edits from `low` up to `high`."""

    low: float
    high: float
    edits: int
    confidence: float  # their mean, as a percentage
    right: Estimate | None


def candidates(outcomes: Iterable[Outcome]) -> Candidates:
    tokens = [outcome for outcome in outcomes if outcome.respelled]
    ranks = Counter(RANKS[min(o.rank, len(RANKS) - 1) - 1 if o.rank else -1] for o in tokens)
    covered = [outcome for outcome in tokens if outcome.rank]
    offers = [sum(not offer.keeps for offer in outcome.offers) for outcome in tokens]
    return Candidates(
        len(tokens),
        round(fmean(offers), 1) if offers else None,
        proportion(len(covered), len(tokens)),
        proportion(sum(outcome.selected for outcome in covered), len(covered)),
        proportion(sum(outcome.corrected for outcome in tokens), len(tokens)),
        {rank: ranks[rank] for rank in RANKS},
    )


def by_category(outcomes: Sequence[Outcome]) -> list[Category]:
    rows = []
    for name in CATEGORIES:
        own = [outcome for outcome in outcomes if outcome.category == name]
        needed = [outcome for outcome in own if outcome.needed]
        respelled = [outcome for outcome in own if outcome.respelled]
        right = sum(outcome.right for outcome in needed)
        if own or name in TAXONOMY:
            rows.append(
                Category(
                    name,
                    len(needed),
                    right,
                    len(own) - len(needed),
                    percent(right, len(needed)),
                    percent(sum(o.rank is not None for o in respelled), len(respelled)),
                    dict(Counter(name for o in respelled for name in o.proposers)),
                )
            )
    return rows


def by_analyzer(outcomes: Sequence[Outcome], names: Iterable[str]) -> list[Analyzer]:
    changed = Counter(o.edit.analyzer for o in outcomes if o.edit)
    right = Counter(o.edit.analyzer for o in outcomes if o.edit and o.right)
    proposers = [outcome.proposers for outcome in outcomes if outcome.respelled]
    proposed = Counter(name for each in proposers for name in each)
    alone = Counter(each[0] for each in proposers if len(each) == 1)
    return [
        Analyzer(name, changed[name], right[name], proposed[name], alone[name])
        for name in names
        if changed[name] or proposed[name]
    ]


def calibration(outcomes: Iterable[Outcome]) -> list[Band]:
    bands: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    for outcome in outcomes:
        if outcome.edit and outcome.output:  # a merge counts once, at its first token
            confidence = outcome.edit.confidence
            bands[bisect_right(_BANDS[:-1], confidence)].append((confidence, outcome.right))
    return [
        Band(
            _BANDS[band - 1],
            _BANDS[band],
            len(edits),
            round(100 * fmean(confidence for confidence, _ in edits), 2),
            proportion(sum(right for _, right in edits), len(edits)),
        )
        for band, edits in sorted(bands.items())
    ]
