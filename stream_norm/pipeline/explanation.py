"""The board's whole vote on a post."""

from collections.abc import Iterator
from dataclasses import dataclass

from stream_norm.pipeline.editor import Editor
from stream_norm.pipeline.scan import Scan
from stream_norm.pipeline.surroundings import Surroundings
from stream_norm.result import Post
from stream_norm.text.case import Shape, fold
from stream_norm.text.elision import widened
from stream_norm.text.repair import Repaired


@dataclass(slots=True)
class Candidate:
    text: str
    analyzers: dict[str, float]  # who proposed it, and how confidently
    score: float  # from the word alone; 0 if it was too unlikely to be ranked
    confidence: float  # in this post
    category: str | None  # None for the word itself


@dataclass(slots=True)
class Vote:
    start: int
    end: int
    text: str
    chosen: str
    candidates: list[Candidate]  # likeliest first


@dataclass(slots=True)
class Explanation:
    """A vote for each word that is unknown or has a candidate besides itself."""

    post: Post
    votes: list[Vote]

    def __iter__(self) -> Iterator[Vote]:
        return iter(self.votes)

    def __len__(self) -> int:
        return len(self.votes)

    def __str__(self) -> str:
        lines = [self.post.normalized, f"language {self.post.lang}, pack {self.post.pack}"]
        for vote in self.votes:
            outcome = "kept" if vote.chosen == vote.text else f"-> {vote.chosen}"
            lines += ["", f"{vote.text} [{vote.start}:{vote.end}] {outcome}"]
            lines.append(
                f"  {'candidate':24} {'here':>5} {'alone':>5}  {'category':22} proposed by"
            )
            for c in vote.candidates:
                backers = ", ".join(f"{name} {value:.2f}" for name, value in c.analyzers.items())
                row = f"{c.text:24} {c.confidence:5.2f} {c.score:5.2f}  {c.category or '(keep)':22}"
                lines.append(f"  {row} {backers}".rstrip())
        return "\n".join(lines)


def votes_on(editor: Editor, scan: Scan) -> list[Vote]:
    votes = []
    sound = " ".join(scan.chunks)
    around = Surroundings(editor.reader, sound, scan)
    for number, offset, spot in scan.found:
        start = offset + spot.start
        term = spot.term
        stats = editor.pack.vocabulary.stats(term.key)
        decider = editor.terms.decider
        reach = decider.board.reach(term.key, stats, term.shape is not Shape.LOWER)
        backers, scores = decider.rank(term.key, stats, reach)
        for confidence, text, name in editor.terms.layers.plugin_votes(term.key, stats):
            backers.setdefault(text, {})[name] = confidence
        choices = term.choices
        chances = [choice.probability for choice in choices]
        if settled := editor.settle(term.readings, sound, start, start + len(spot.text)):
            choices = (settled,) if settled.probability else ()
            chances = [choice.probability for choice in choices]
        elif term.options:
            chances = editor.judge.chances(around, number, spot)
        here = {term.key: round(max(1 - sum(chances), 0.0), 3)}
        for choice, chance in zip(choices, chances, strict=True):
            here[choice.text] = chance
            backers.setdefault(choice.text, {}).setdefault(choice.analyzer, choice.probability)
        candidates = [
            Candidate(
                text,
                {name: round(confidence, 3) for name, confidence in proposers.items()},
                scores.get(text, 0.0),
                here.get(text, 0.0),
                None if text == term.key else decider.categorize(term.key, text.lower()),
            )
            for text, proposers in backers.items()
        ]
        candidates.sort(key=lambda candidate: (-candidate.confidence, -candidate.score))
        if len(candidates) > 1 or not term.known:
            votes.append(Vote(start, start + len(spot.text), spot.text, spot.text, candidates))
    return votes


def explain(post: Post, repaired: Repaired | None, votes: list[Vote]) -> Explanation:
    """Record what was chosen, and add the edits that no single word's vote covers."""
    by_span = {}
    for vote in votes:
        if repaired:
            vote.start, vote.end = repaired.to_original(vote.start, vote.end)
        vote.text = vote.chosen = post.text[vote.start : vote.end]
        # An edit may take in the apostrophe of goin'.
        by_span[widened(post.text, vote.start, vote.end)] = vote
    for edit in post.edits:
        if found := by_span.get(widened(post.text, edit.start, edit.end)):
            found.start, found.end = edit.start, edit.end
            found.text, found.chosen = edit.original, edit.replacement
        else:
            confidence = edit.confidence
            only = Candidate(
                fold(edit.replacement),
                {edit.analyzer: confidence},
                confidence,
                confidence,
                edit.category,
            )
            votes.append(Vote(edit.start, edit.end, edit.original, edit.replacement, [only]))
    return Explanation(post, sorted(votes, key=lambda vote: vote.start))
