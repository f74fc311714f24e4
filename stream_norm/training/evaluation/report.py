"""Run an evaluation, and gather its results."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.pipeline.recasing import CAPITALS
from stream_norm.pipeline.settings import DOMAIN, STYLE
from stream_norm.result import Post
from stream_norm.training.evaluation import breakdown
from stream_norm.training.evaluation.baseline import most_frequent_replacements
from stream_norm.training.evaluation.clean import Clean, count_changes
from stream_norm.training.evaluation.mistakes import Mistake, mistakes
from stream_norm.training.evaluation.outcomes import Judge, Outcome
from stream_norm.training.evaluation.ranges import PostRanges
from stream_norm.training.evaluation.scores import (
    Estimate,
    Scores,
    Tally,
    err_change,
    score,
)
from stream_norm.training.evaluation.systems import System, Workbench
from stream_norm.training.gold import GoldPost

SLUR, UNLABELLED = "the gold writes a slur", "the labellers could not change the word"


@dataclass(frozen=True)
class Plan:
    title: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)  # the Normalizer's arguments
    parts: Sequence[PostRanges] = ()  # each gets scores of its own
    errors: PostRanges | None = None  # the posts whose tokens the report may show
    clean: Sequence[str] = ()  # correct sentences that no pack has seen
    ablate: bool = False


@dataclass(frozen=True)
class Ablation:
    analyzer: str
    err: Estimate | None  # without it
    change: Estimate | None


@dataclass(frozen=True)
class Report:
    title: str
    language: str
    pack: str
    style: str
    case_sensitive: bool
    warnings: list[str]
    left_out: dict[str, int]  # reason -> tokens
    scores: Scores
    baseline: Scores
    parts: dict[str, Scores]
    candidates: breakdown.Candidates
    categories: list[breakdown.Category]
    analyzers: list[breakdown.Analyzer]
    calibration: list[breakdown.Band]
    ablations: list[Ablation]
    clean: Clean | None
    errors: list[Mistake] | None


def evaluate(
    bench: Workbench, labelled: Sequence[GoldPost], systems: Iterable[System], plan: Plan
) -> Report:
    """Score each system on its own posts, and pool the results."""
    posts = bench.usable(labelled)
    language = bench.pack.language
    names = Normalizer(**plan.settings).analyzers
    systems = list(systems)
    tallies: dict[int, Tally] = {}
    baseline: list[Tally] = []
    outcomes: list[Outcome] = []
    without: dict[str, list[Tally]] = defaultdict(list)
    clean: list[Post] = []
    for turn, system in enumerate(systems):
        judge = Judge(system.pack, plan.settings)
        frequent = most_frequent_replacements(system, judge.compared)
        for number in system.numbers:
            post = posts[number]
            try:
                outputs = judge.answer(post)
            except StreamNormError as error:
                raise StreamNormError(f"post {number}: {error}") from None
            tallies[number] = judge.tally(post, outputs)
            outcomes += judge.outcomes(number, post, outputs)
            guesses = [frequent.get(judge.compared(raw), raw) for raw in post.raw]
            baseline.append(judge.tally(post, guesses))
        clean += judge.normalizer.normalize_many(plan.clean[turn :: len(systems)], language)
        for name in _in_use(names, plan) if plan.ablate else ():
            bench.progress(f"scoring without {name}")
            judge = Judge(system.pack, plan.settings, name)
            without[name] += [judge.tally(posts[n], judge.answer(posts[n])) for n in system.numbers]

    outcomes.sort(key=lambda outcome: outcome.post)
    whole = list(tallies.values())
    return Report(
        title=plan.title,
        language=language,
        pack=bench.pack.id,
        style=plan.settings.get("style", "standard"),
        case_sensitive=bool(plan.settings.get("restore_case")),
        warnings=list(bench.warnings),
        left_out=_left_out((labelled[number], posts[number]) for number in tallies),
        scores=score(whole),
        baseline=score(baseline),
        parts={p.name: score([t for n, t in tallies.items() if n in p]) for p in plan.parts},
        candidates=breakdown.candidates(outcomes),
        categories=breakdown.by_category(outcomes),
        analyzers=breakdown.by_analyzer(outcomes, names),
        calibration=breakdown.calibration(outcomes),
        ablations=[Ablation(a, score(t).err, err_change(whole, t)) for a, t in without.items()],
        clean=count_changes(clean) if clean else None,
        errors=mistakes(o for o in outcomes if o.post in plan.errors) if plan.errors else None,
    )


def _in_use(analyzers: Iterable[str], plan: Plan) -> list[str]:
    settings = plan.settings
    active = {
        DOMAIN: settings.get("lexicons"),
        STYLE: settings.get("style") == "expanded",
        CAPITALS: settings.get("restore_case"),
    }
    disabled = settings.get("disable_analyzers", ())
    return [name for name in analyzers if active.get(name, True) and name not in disabled]


def _left_out(posts: Iterable[tuple[GoldPost, GoldPost]]) -> dict[str, int]:
    """Each post comes as it was labelled and as it is scored."""
    reasons = Counter(
        UNLABELLED if raw.lower() == label.lower() else SLUR
        for labelled, scored in posts
        for raw, label, kept in zip(labelled.raw, labelled.gold, scored.gold, strict=True)
        if kept is None and label is not None
    )
    return dict(reasons)
