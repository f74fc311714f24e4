"""Run a normalizer on labelled posts, and record what happened to each token."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from stream_norm.normalizer import Normalizer
from stream_norm.packs.pack import Pack
from stream_norm.pipeline.decisions import Decider
from stream_norm.pipeline.explanation import Vote
from stream_norm.pipeline.recasing import CAPITALIZATION
from stream_norm.pipeline.spans import edited_spans
from stream_norm.result import Edit
from stream_norm.text.case import Shape
from stream_norm.training.evaluation.scores import Tally, tally
from stream_norm.training.gold import GoldPost
from stream_norm.training.labels import label_words


@dataclass(frozen=True)
class Offer:
    """What a whole token would become with one of the board's candidates."""

    text: str
    confidence: float
    score: float
    analyzers: tuple[str, ...]
    keeps: bool


@dataclass(frozen=True)
class Outcome:
    """A token that the gold or the normalizer changes."""

    post: int
    index: int
    tokens: tuple[str, ...]
    gold: str
    output: str
    needed: bool
    right: bool
    category: str  # of the change that was needed, or else of the one that was made
    edit: Edit | None  # None if the token stayed
    offers: Sequence[Offer]  # likeliest first
    # The rest ignore case, which candidates do not have.
    rank: int | None  # of the gold among the offers, from 1
    selected: bool  # the output is the gold
    corrected: bool  # it would be, if the normalizer were told that the token must change

    @property
    def raw(self) -> str:
        return self.tokens[self.index]

    @property
    def respelled(self) -> bool:
        """Whether the gold changes more than capitals."""
        return self.needed and self.category != CAPITALIZATION

    @property
    def proposers(self) -> tuple[str, ...]:
        """The analyzers that proposed the gold."""
        return self.offers[self.rank - 1].analyzers if self.rank else ()


class Judge:
    """Compares a pack's answers with the gold. Case counts only if it is being restored."""

    def __init__(self, pack: Pack, settings: Mapping[str, Any], *without: str) -> None:
        """`settings` are the Normalizer's arguments, and `without` more analyzers to switch off."""
        disabled = [*settings.get("disable_analyzers", ()), *without]
        own: dict[str, Any] = {"languages": None, "packs": [pack], "disable_analyzers": disabled}
        self.normalizer = Normalizer(**{**settings, **own})
        self._decider = Decider(pack, disabled)
        self._stats = pack.vocabulary.stats
        self._language = pack.language
        self._script = pack.script
        self._case_sensitive = bool(settings.get("restore_case"))

    def compared(self, token: str) -> str:
        return token if self._case_sensitive else self._script.cased(token, Shape.LOWER)

    def answer(self, post: GoldPost) -> list[str]:
        return self.normalizer.normalize_tokens(post.raw, self._language)

    def tally(self, post: GoldPost, outputs: Sequence[str]) -> Tally:
        compared = self.compared
        return tally(
            (compared(raw), compared(gold), compared(output))
            for raw, gold, output in zip(post.raw, post.gold, outputs, strict=True)
            if gold is not None
        )

    def outcomes(self, number: int, post: GoldPost, outputs: Sequence[str]) -> list[Outcome]:
        found = []
        explanation = None
        starts = list(accumulate((len(token) + 1 for token in post.raw), initial=0))
        for index, (raw, gold, output) in enumerate(zip(post.raw, post.gold, outputs, strict=True)):
            if gold is None:
                continue
            needed, changed = (self.compared(form) != self.compared(raw) for form in (gold, output))
            if not (needed or changed):
                continue
            if explanation is None:
                explanation = self.normalizer.explain(post.text, self._language)
            start, end = starts[index], starts[index + 1] - 1
            edits = [e for e in explanation.post.edits if e.start < end and e.end > start]
            edit = min(edits, key=lambda edit: edit.confidence) if changed else None
            votes = [v for v in explanation.votes if v.start < end and v.end > start]
            offers = self._offers(post.text, (start, end), votes, output, edits) or self._dismissed(
                raw
            )
            texts = [offer.text for offer in offers]
            wanted, forced = self._spelling(gold), self._spelling(output)
            selected = forced == wanted
            if forced == self._spelling(raw):
                forced = next((offer.text for offer in offers if not offer.keeps), forced)
            found.append(
                Outcome(
                    post=number,
                    index=index,
                    tokens=post.raw,
                    gold=gold,
                    output=output,
                    needed=needed,
                    right=self.compared(output) == self.compared(gold),
                    category=edit.category if edit and not needed else self._category(post, index),
                    edit=edit,
                    offers=offers,
                    rank=texts.index(wanted) + 1 if wanted in texts else None,
                    selected=selected,
                    corrected=forced == wanted,
                )
            )
        return found

    def _spelling(self, token: str) -> str:
        return self._script.lower(token).replace("’", "'")

    def _offers(
        self,
        text: str,
        span: tuple[int, int],
        votes: Sequence[Vote],
        output: str,
        edits: Sequence[Edit],
    ) -> list[Offer]:
        raw = self._spelling(text[slice(*span)])
        offers = []
        for vote in votes:
            for c in vote.candidates:
                edit = Edit(vote.start, vote.end, vote.text, c.text, c.confidence, "", "")
                form = self._spelling(edited_spans(text, [span], [edit])[0]) if c.category else raw
                offers.append(Offer(form, c.confidence, c.score, tuple(c.analyzers), form == raw))
        made = self._spelling(output)
        if made != raw and all(offer.text != made for offer in offers):  # several edits, together
            confidence = min(edit.confidence for edit in edits)
            analyzers = tuple(dict.fromkeys(edit.analyzer for edit in edits))
            offers.append(Offer(made, confidence, confidence, analyzers, False))
        distinct: dict[str, Offer] = {}
        for offer in sorted(offers, key=_likeliest):
            distinct.setdefault(offer.text, offer)
        return list(distinct.values())

    def _dismissed(self, raw: str) -> list[Offer]:
        """A known word has no vote if all of its candidates are unlikely, though it has some."""
        word = self._script.fold(raw)
        if not word.isalnum():
            return []
        stats = self._stats(word)
        votes, scores = self._decider.rank(word, stats, self._decider.board.reach(word, stats))
        offers = [
            Offer(text, float(text == word), scores.get(text, 0.0), tuple(backers), text == word)
            for text, backers in votes.items()
        ]
        return sorted(offers, key=_likeliest)

    def _category(self, post: GoldPost, index: int) -> str:
        raw, gold = post.raw[index], post.gold[index] or ""
        if "" in post.gold[index : index + 2]:
            return "split"
        if self._script.cased(raw, Shape.LOWER) == self._script.cased(gold, Shape.LOWER):
            return CAPITALIZATION
        words = label_words(GoldPost((raw,), (gold,)), self._script).words.values()
        whole = self._spelling(raw), self._spelling(gold)
        return self._decider.categorize(
            *next((pair for pair in words if pair[0] != pair[1]), whole)
        )


def _likeliest(offer: Offer) -> tuple[float, float]:
    return -offer.confidence, -offer.score
