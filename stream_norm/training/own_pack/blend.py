"""Join a shipped model and one trained on a user's labelled posts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from stream_norm.packs.model import Model

# The user's model has seen no clean text, so alone it would change too much that is correct.
_MOST_SHARE = 0.5
_LEAST_SHARE = 0.05  # below this its trees would cost time and change nothing
_RARE_READING = 0.1

Pairs = Mapping[str, Mapping[str, int]]


def own_share(shipped: Pairs, own: Pairs) -> float:
    """The weight that the user's model deserves, by the changes that each has seen; or 0."""
    theirs, ours = _changes(shipped), _changes(own)
    share = ours / ((ours + theirs) or 1)
    return min(share, _MOST_SHARE) if share >= _LEAST_SHARE else 0.0


def _changes(pairs: Pairs) -> int:
    return sum(n for word, forms in pairs.items() for form, n in forms.items() if form != word)


def joined_pairs(shipped: Pairs, own: Pairs) -> dict[str, dict[str, int]]:
    """Counts add up.

    The user's usual reading displaces the shipped ones if they hardly know it.
    """
    pairs = {word: dict(forms) for word, forms in shipped.items()}
    for word, forms in own.items():
        counts = Counter(shipped.get(word, {}))
        usual, times = Counter(forms).most_common(1)[0]
        if times > 1 and counts[usual] < _RARE_READING * counts.total():
            counts.clear()
        counts.update(forms)
        pairs[word] = dict(counts)
    return pairs


def blended(shipped: Model, own: Model, share: float) -> Model:
    """Trees and context weights give scores that add, so a weighted mean is one more such model."""
    context = {
        kind: {
            name: round((1 - share) * weight + share * own.context[kind][name], 3)
            for name, weight in weights.items()
        }
        for kind, weights in shipped.context.items()
    }
    return replace(
        shipped,
        operations=own.operations | shipped.operations,
        trees=_mean(shipped.trees, own.trees, share),
        context=context,
        capitals=_mean(shipped.capitals, own.capitals, share),
    )


def _mean(shipped: Sequence[object], own: Sequence[object], share: float) -> list[object]:
    if not (shipped and own):
        return [*shipped, *own]
    return [*(_scaled(tree, 1 - share) for tree in shipped), *(_scaled(t, share) for t in own)]


def _scaled(node: Any, factor: float) -> object:
    if not isinstance(node, list):
        return round(node * factor, 4)
    feature, threshold, left, right = node
    return [feature, threshold, _scaled(left, factor), _scaled(right, factor)]
