"""How unlikely it is that a writer who meant one word typed another."""

from collections.abc import Mapping
from typing import Any

from rapidfuzz.distance import OSA, Levenshtein

UNSEEN_COST = 9.0


def operations(meant: str, typed: str) -> list[str]:
    """The edits from one to the other, each as `meant>typed` and `^`, `$` or `.` for its place."""
    found = []
    last = len(meant) - 1
    if (
        len(meant) == len(typed)
        and OSA.distance(meant, typed) < Levenshtein.distance(meant, typed) == 2
    ):
        return ["swap>"]
    edits: list[Any] = Levenshtein.editops(meant, typed).as_list()
    for tag, source, target in edits:
        place = "$" if source >= last else "." if source else "^"
        if tag == "replace":
            found.append(f"{meant[source]}>{typed[target]}{place}")
        elif tag == "delete":
            doubled = meant[source] in (meant[source - 1 : source], meant[source + 1 : source + 2])
            found.append("double>" if doubled else f"{meant[source]}>{place}")
        elif typed[target] in (typed[target - 1 : target], typed[target + 1 : target + 2]):
            found.append(">repeat")
        else:
            found.append(f">{typed[target]}{place}")
    return found


def channel_costs(costs: Mapping[str, float], meant: str, typed: str) -> list[float]:
    return [costs.get(operation, UNSEEN_COST) for operation in operations(meant, typed)]
