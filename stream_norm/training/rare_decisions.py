"""Decide about the dictionary forms too rare to have statistics, where known words are doubted."""

import re

from stream_norm.packs.keys import unaccent
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import KNOWN
from stream_norm.pipeline.decisions import Decider

# There are a million such forms, and context seldom rescues a candidate below this.
_LEAST_PROBABILITY = 0.35


def rare_decisions(pack: Pack, decider: Decider) -> dict[str, str]:
    """The encoded decisions that may change a form: `debatirat`, `vratice`."""
    if not pack.lists.doubt_known_words:
        return {}
    vocabulary = pack.vocabulary
    forms = vocabulary.forms.keys()
    bare = {unaccent(word) for word in vocabulary.words if not word.isascii()}
    doubted = bare.intersection(forms)
    for pattern, replacement in pack.lists.rules:
        rule = re.compile(pattern)
        for form in filter(rule.search, forms):
            result = rule.sub(replacement, form)
            if result in bare or all(vocabulary.flags(part) & KNOWN for part in result.split()):
                doubted.add(form)
    decisions = ((form, decider.decide(form, vocabulary.stats(form))) for form in doubted)
    return {
        form: decision.encode()
        for form, decision in decisions
        if decision.choices and decision.choices[0].probability >= _LEAST_PROBABILITY
    }
