"""What overrules a pack, strongest first: the domain lexicon, the style, added analyzers."""

from stream_norm.board.board import Reach
from stream_norm.packs.domain import Domain
from stream_norm.packs.keys import plain_key
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import (
    KNOWN,
    NAME,
    STANDARD,
    TRUSTED,
    UNSEEN,
    WordStats,
)
from stream_norm.pipeline.decisions import Decider, Decision
from stream_norm.pipeline.doubts import RARE
from stream_norm.pipeline.settings import DOMAIN, STYLE, Settings


class Layers:
    def __init__(self, pack: Pack, settings: Settings, decider: Decider) -> None:
        self._fold = pack.script.fold
        self._decider = decider
        self._plugins = {name: build(pack) for name, build in settings.plugins.items()}
        off = settings.disabled_analyzers
        self._domain = Domain(() if DOMAIN in off else settings.lexicon, pack.language, pack.script)
        expands = settings.style == "expanded" and STYLE not in off
        self._expanded = pack.lists.expanded if expands else {}
        self._stretched = {plain_key(short): short for short in sorted(self._expanded)[::-1]}
        self.entries = self._domain.entries
        self.words = {*self._expanded, *self.entries}  # those that a layer names
        self.has_plugins = bool(self._plugins)
        self.any = bool(self._domain or self._expanded or self._plugins)

    def is_protected(self, token: str) -> bool:
        """Whether the domain lexicon says that the token must stay exactly as it is."""
        entry = self._domain.entries.get(self._fold(token))
        return (entry is not None and entry.replacement is None) or self._domain.protects(token)

    def before_pack(self, token: str, key: str, stats: WordStats) -> Decision | None:
        """What the domain lexicon or the style says, if either names the word."""
        if self._domain:
            if self._domain.protects(token):
                return Decision(mark=DOMAIN)
            if entry := self._domain.entries.get(key):
                if entry.replacement is None:
                    return Decision(mark=DOMAIN)
                return self._change(key, entry.replacement, 1.0, DOMAIN)
            if not stats.flags & TRUSTED and (entry := self._domain.lookalike(plain_key(key))):
                # A dictionary name is its own word (Ana beside Anna), unless only accents differ.
                if not stats.flags & NAME or len(key) == len(entry.text):
                    return self._change(key, entry.replacement or entry.text, 0.99, DOMAIN)
        if self._expanded:
            short = key
            if key not in self._expanded and not stats.flags & (STANDARD | NAME):
                short = self._stretched.get(plain_key(key), key)
            if len(short) <= len(key) and short in self._expanded:
                return self._change(key, self._expanded[short], 0.99, STYLE)
        return None

    def after_pack(self, key: str, stats: WordStats, decision: Decision) -> Decision | None:
        """What overrules the pack, if anything. The trees have not been trained on these."""
        best = decision.choices[0].probability if decision.choices else 0.0
        rare = stats is UNSEEN or not (stats.flags & KNOWN or stats.posts > RARE)
        if rare and best < 0.9 and not decision.mark:
            if entry := self._domain.mistyped(plain_key(key)):
                return self._change(key, entry.replacement or entry.text, 0.8, DOMAIN)
        for confidence, text, name in sorted(self.plugin_votes(key, stats), reverse=True)[:1]:
            if confidence > best:
                return self._change(key, text, confidence, name)
        return None

    def plugin_votes(self, key: str, stats: WordStats) -> list[tuple[float, str, str]]:
        if not self._plugins:
            return []
        word = self._decider.board.examine(key, stats, Reach.GUESS)
        return [
            (min(float(confidence), 1.0), text, name)
            for name, plugin in self._plugins.items()
            for text, confidence in plugin.propose(word)
            if text.strip()
        ]

    def _change(self, key: str, text: str, confidence: float, analyzer: str) -> Decision:
        if text == key:
            return Decision(mark=analyzer)
        choice = self._decider.choice(key, text, confidence, analyzer)
        return Decision(1 - confidence, "", (choice,))
