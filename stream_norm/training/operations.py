"""Learn the cost of each edit operation from pairs of a noisy word and its standard form."""

from collections import Counter
from collections.abc import Iterable
from math import log

from stream_norm.ranking.channel import UNSEEN_COST, operations

_LEAST_COUNT = 2


def operation_costs(pairs: Iterable[tuple[str, str]]) -> dict[str, float]:
    """Minus the log of how often it is made, among the words that give it the chance."""
    made: Counter[str] = Counter()
    chances: Counter[str] = Counter()
    distinct = {(typed, meant) for typed, meant in pairs if typed != meant}
    for typed, meant in distinct:
        made.update(set(operations(meant, typed)))
        chances.update({meant[0] + "^", meant[-1] + "$", *(c + "." for c in meant[1:-1])})
    costs = {}
    for operation, times in sorted(made.items()):
        if times >= _LEAST_COUNT:
            of_letter = operation[1] == ">"
            total = chances[operation[0] + operation[-1]] if of_letter else len(distinct)
            costs[operation] = round(min(log((max(total, times) + 10) / times), UNSEEN_COST), 2)
    return costs
