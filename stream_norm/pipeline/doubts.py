"""Which of a word's choices are settled, which are dropped, and which go to its context."""

from collections.abc import Sequence

from stream_norm.board.board import BUILT_IN, Reach
from stream_norm.packs.keys import unaccent
from stream_norm.packs.vocabulary import STANDARD, ZIPF_STEPS, WordStats
from stream_norm.pipeline.decisions import Choice, Decision
from stream_norm.ranking.context import Option, option
from stream_norm.text.case import LOWER, Shape

RARE = 3 * ZIPF_STEPS
# A word with a candidate this likely is changed without a look at its context.
_SURE, _SURE_OF_A_LETTER = 0.93, 0.97
_LEAST_WITH_CAPITAL, _LEAST_GUESS = 0.15, 0.7
_KIND_OF_REACH = ("change_listed", *["change_surface"] * 2, *["change_guess"] * 2)
_GUESSERS = {name for name, (_, reach) in BUILT_IN.items() if reach >= Reach.GUESS}


def despite_capital(choice: Choice, key: str, is_name: bool) -> bool:
    """Whether a word that may be a name can still take this choice."""
    probability, text, analyzer, _ = choice
    if is_name and analyzer == "accents":
        return probability >= _LEAST_WITH_CAPITAL and not (text.isascii() and len(key) > 3)
    if is_name:
        return analyzer == "wordlist" or (analyzer == "lookup" and probability >= _LEAST_GUESS)
    return probability >= (_LEAST_GUESS if analyzer in _GUESSERS else _LEAST_WITH_CAPITAL)


def is_sure(key: str, shape: Shape, stats: WordStats, decision: Decision) -> bool:
    """There is always doubt about a real word, and about a capital on one that often has it."""
    probability = decision.choices[0].probability
    if len(key) == 1:
        return shape is LOWER and key.isalpha() and probability >= _SURE_OF_A_LETTER
    if stats.flags & STANDARD:
        return False
    return probability >= _SURE and (shape is LOWER or (stats.capitals < 15 and stats.posts > RARE))


def options_of(
    key: str, kept: str, known: bool, keep: float, choices: Sequence[Choice]
) -> list[Option]:
    options = []
    rest = 1 - keep
    for probability, text, analyzer, _ in choices:
        if key.isdigit():
            kind = "change_digit"
        elif unaccent(text) == key:
            kind = "change_accents"
        else:
            kind = "change_known" if known else _KIND_OF_REACH[BUILT_IN[analyzer][1]]
        options.append(option(kind, text, probability))
        rest -= probability
    keeping = option("keep_known" if known else "keep_unknown", kept, keep)
    return [*options, keeping, option("other", "", rest)]
