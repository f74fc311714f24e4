"""The baseline: give each token the form that it most often had in training."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

from stream_norm.training.evaluation.systems import System


def most_frequent_replacements(system: System, compared: Callable[[str], str]) -> dict[str, str]:
    """A built pack has no training posts at hand, but it keeps their counts."""
    counts: Mapping[str, Mapping[str, int]] = system.pack.model.pairs
    if system.training is not None:
        counts = counted = defaultdict[str, Counter[str]](Counter)
        for post in system.training:
            for raw, gold in zip(post.raw, post.gold, strict=True):
                if gold is not None:
                    counted[compared(raw)][compared(gold)] += 1
    # In a tie, the token stays.
    return {
        raw: max((count, form == raw, form) for form, count in forms.items())[2]
        for raw, forms in counts.items()
    }
