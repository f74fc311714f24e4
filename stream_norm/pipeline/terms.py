"""All that can be settled about a token before its context is seen."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stream_norm.board.board import BUILT_IN
from stream_norm.packs.bigrams import IN_CLEAN_TEXT, NUMBER
from stream_norm.packs.keys import unaccent
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import (
    KNOWN,
    LIKELY_NAME,
    NAME,
    TRUSTED,
    WordStats,
)
from stream_norm.pipeline.contexts import Context, Contexts
from stream_norm.pipeline.decisions import KEEP, Choice, Decider, Decision
from stream_norm.pipeline.doubts import despite_capital, is_sure, options_of
from stream_norm.pipeline.layers import Layers
from stream_norm.pipeline.settings import DOMAIN, MERGE, Settings
from stream_norm.ranking.context import Option
from stream_norm.text.case import LOWER, MIXED, UPPER, Shape, shape_of

_A_NAME = Decision(mark="name")
_LISTED_CONFIDENCE = 0.9  # of a merge, and of a reading that its context settles
_RULES = "rules"
_ROMAN = re.compile(r"M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")
_JOINERS = re.compile(r"[-‐‑&./]")


class Phrase(NamedTuple):
    """Words that end with some term, and what they become: nothing new, if `choice` is None."""

    head: str  # the words before the term, and a space
    choice: Choice | None


@dataclass(slots=True)
class Term:
    key: str
    shape: Shape
    known: bool  # it is in some lexicon
    unresolved: bool  # nothing explains it, unless it is changed
    capitals: float
    first: str  # the ends of its likeliest reading, for its neighbours' context
    last: str
    choices: tuple[Choice, ...]
    options: list[Option] | None  # the choices, the word, "other"; None if context has no say
    phrases: Sequence[Phrase]
    readings: Sequence[tuple[Choice, Context]]  # from contexts.txt, which go first


class Terms:
    def __init__(self, pack: Pack, settings: Settings) -> None:
        self._stats = pack.vocabulary.stats
        self._listed = pack.lists.replacements
        self._count = pack.bigrams.count
        self._flags = pack.vocabulary.flags
        self._fold = pack.script.fold
        self._second_script = pack.lists.second_script
        self._settings = settings
        self.decider = Decider(
            pack, settings.disabled_analyzers & BUILT_IN.keys(), settings.thorough
        )
        off = settings.disabled_analyzers
        self.layers = layers = Layers(pack, settings, self.decider)
        self.contexts = Contexts(pack, () if _RULES in off else pack.lists.contexts)
        doubting = pack.lists.doubt_known_words or self.contexts.any_pattern
        self._trusting = not (layers.has_plugins or doubting)
        self.as_built = self.decider.is_stored and not layers.any

        self._phrases: dict[str, list[Phrase]] = {}
        for key, entry in layers.entries.items():
            if " " in key:
                self._add_phrase(key, entry.replacement, 1.0, DOMAIN)
        if MERGE not in off:
            for key, word in pack.lists.merges.items():
                if layers.entries.keys().isdisjoint(key.split()):
                    self._add_phrase(key, word, _LISTED_CONFIDENCE, MERGE)
        # A trusted word that is none of these needs no more thought.
        self._special = {
            *pack.lists.replacements,
            *(word for word, forms in pack.model.pairs.items() if forms.keys() != {word}),
            *self.contexts.words,
            *layers.words,
            *self._phrases,
        }

    def _add_phrase(self, key: str, text: str | None, confidence: float, analyzer: str) -> None:
        head, _, last = key.rpartition(" ")
        choices = self._if_allowed(key, text, confidence, analyzer) if text else ()
        phrases = self._phrases.setdefault(last, [])
        phrases.append(Phrase(head + " ", choices[0] if choices else None))
        phrases.sort(key=lambda phrase: -len(phrase.head))

    def term_of(self, token: str) -> Term | None:
        """None for a known word that stays as it is."""
        key = self._fold(token)
        stats = self._stats(key)
        if self._trusting and stats.flags & TRUSTED and key not in self._special:
            return None
        shape = shape_of(token[1:] if key[0] == "'" else token)
        known = bool(stats.flags & KNOWN) or (not key.isalpha() and self._is_compound(key))
        layers = self.layers
        decision = layers.before_pack(token, key, stats) if layers.any else None
        contested = False
        readings: Sequence[tuple[Choice, Context]] = ()
        if decision is None:
            decision = self._from_pack(token, key, shape, stats)
            if known and decision.choices and token[0].lower() in self._second_script:
                # Each Cyrillic letter has its own key, so no accent was left out.
                others = [choice for choice in decision.choices if unaccent(choice.text) != key]
                decision = decision._replace(choices=tuple(others))
            contested = bool(decision.choices) and not is_sure(key, shape, stats, decision)
            if layers.any and (layered := layers.after_pack(key, stats, decision)):
                decision, contested = layered, False
            elif key in self.contexts.words or self.contexts.any_pattern:
                readings = self._readings(key, decision)
        keep, mark, choices = decision
        known = known or mark == DOMAIN
        phrases = self._phrases.get(key, ())
        first = last = key
        options = None
        if choices and (choices := self._allowed(choices)):
            if choices[0].probability > 0.5:
                reading = choices[0].text.lower().split()
                first, last = reading[0], reading[-1]
            if contested:
                options = options_of(key, self._kept(key), known, keep, choices)
        elif known and not (phrases or readings):
            return None
        odd, capitals = not (known or mark), stats.capitals / 100
        return Term(
            key, shape, known, odd, capitals, first, last, choices, options, phrases, readings
        )

    def _readings(self, key: str, decision: Decision) -> list[tuple[Choice, Context]]:
        """A reading that keeps the word has no probability, so it makes no edit."""
        found = []
        is_name = decision.mark == _A_NAME.mark and len(key) > 1
        for text, context in self.contexts.readings(key, decision.choices):
            if text == key:
                found.append((Choice(0.0, key, _RULES, ""), context))
            elif not is_name and not self.decider.board.is_slur(text):
                choices = self._if_allowed(key, text, _LISTED_CONFIDENCE, _RULES)
                found += [(choice, context) for choice in choices]
        return found

    def _kept(self, key: str) -> str:
        """The context key of the word where it stays as it is."""
        if key.isdigit():
            return NUMBER
        doubted = key in self._listed and self._count(IN_CLEAN_TEXT + key)
        return IN_CLEAN_TEXT + key if doubted else key

    def _is_compound(self, key: str) -> bool:
        parts = _JOINERS.split(key)
        return key.isdigit() or (
            len(parts) > 1 and all(len(part) < 2 or self._flags(part) & KNOWN for part in parts)
        )

    def _from_pack(self, token: str, key: str, shape: Shape, stats: WordStats) -> Decision:
        if shape is LOWER:
            return self.decider.decide(key, stats)
        # iPhone and PhD are meant so, unlike the mixed case of a word that seldom has a capital.
        meant = shape is MIXED and (stats.capitals >= 25 or not self.decider.is_listed(key))
        if meant or (shape is UPPER and _ROMAN.fullmatch(token)):
            return KEEP
        decision = self.decider.decide(key, stats, capitalised=True)
        keep, mark, choices = decision
        is_name = bool(stats.flags & (NAME | LIKELY_NAME))
        if not choices:
            return _A_NAME if is_name else decision
        doubted = is_name and key not in self._listed
        choices = tuple([choice for choice in choices if despite_capital(choice, key, doubted)])
        return Decision(keep, mark or (_A_NAME.mark if is_name else ""), choices)

    def _if_allowed(self, key: str, text: str, confidence: float, by: str) -> tuple[Choice, ...]:
        return self._allowed([self.decider.choice(key, text, confidence, by)])

    def _allowed(self, choices: Sequence[Choice]) -> tuple[Choice, ...]:
        off = self._settings.disabled_categories
        allowed = [
            choice
            for choice in choices
            if choice.category not in off
            and (choice.analyzer in BUILT_IN or not self.decider.board.is_slur(choice.text))
        ]
        return tuple(allowed)
