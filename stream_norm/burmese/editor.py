"""Turn a Burmese post into words and edits."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from stream_norm.burmese.domain import BurmeseDomain
from stream_norm.burmese.myanglish import Myanglish
from stream_norm.burmese.names import CATEGORY_OF, MARKS, MYANGLISH, WORDLIST, ZAWGYI
from stream_norm.burmese.pack import KNOWN, LISTED, STANDARD, BurmesePack, key_of
from stream_norm.burmese.proposal import Proposal, apart, overlapping
from stream_norm.burmese.reading import Reader, Reading
from stream_norm.burmese.segmenter import Lattice, Word
from stream_norm.burmese.spelling import Speller
from stream_norm.burmese.syllable import Phrase
from stream_norm.pipeline.explanation import Candidate, Vote
from stream_norm.pipeline.reading import ENTITY_KINDS
from stream_norm.pipeline.settings import DOMAIN, STYLE, Settings
from stream_norm.result import Edit, Entity
from stream_norm.text.tokenizer import Span

_LISTED_CONFIDENCE = 0.97
_ENDING_CONFIDENCE = 0.8
_MENDED_CONFIDENCE = 0.99


@dataclass(slots=True)
class _Post:
    """A post's words and all that is proposed for them, at offsets into its text."""

    reading: Reading
    words: list[tuple[int, int, bool]] = field(default_factory=list)  # start, end, known
    ruled: list[Proposal] = field(default_factory=list)  # by the domain lexicon
    changes: list[Proposal] = field(default_factory=list)
    mended: list[Proposal] = field(default_factory=list)  # the same word, properly encoded


class BurmeseEditor:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self._arguments = folder, settings
        self._pack = pack = BurmesePack(folder)
        self.pack_id = pack.id
        self._categories_off = settings.disabled_categories
        self._off = settings.disabled_analyzers | {
            name for name, category in CATEGORY_OF.items() if category in self._categories_off
        }
        self._expands = settings.style == "expanded"
        self._reader = Reader(pack, self._off)
        self._speller = Speller(pack)
        self._myanglish = Myanglish(pack)
        self._domain = BurmeseDomain(() if DOMAIN in self._off else settings.lexicon)

    def __reduce__(self) -> tuple[type["BurmeseEditor"], tuple[Path, Settings]]:
        """A result keeps the editor for its tokens, and mapped files cannot be pickled."""
        return BurmeseEditor, self._arguments

    def edit(
        self, text: str, least: float, given: bool
    ) -> tuple[list[Edit], list[Entity], list[str], int, int]:
        """The edits, entities and unresolved words, and the counts of all and of unlisted words.

        `given`: the language was stated or hinted, so Myanglish may be converted.
        """
        post = self._examine(text, given, True)
        chosen = _choose(text, post, least)
        edits = [
            Edit(start, end, text[start:end], new, round(confidence, 3), analyzer, category)
            for start, end, new, confidence, analyzer, category in chosen
            if new != text[start:end]
        ]
        others = post.reading.others
        entities = [Entity(k, text[a:b], a, b) for k, a, b in others if k in ENTITY_KINDS]
        explained = [p for p in chosen if p.category != CATEGORY_OF[MARKS]]
        strange = [(start, end) for start, end, known in post.words if not known]
        unknown = [text[a:b] for a, b in strange if not overlapping(explained, a, b)]
        oov = len(strange) + sum(p.analyzer == MYANGLISH for p in chosen)
        words = len(post.words) + sum(kind == "word" for kind, _, _ in others)
        return edits, entities, unknown, words, oov

    def tokenize(self, text: str) -> list[Span]:
        """Every token but white space. The Burmese ones are words."""
        post = self._examine(text, False, False)
        spans = [("word", start, end) for start, end, _ in post.words]
        spans += [("number", number[0].start, number[-1].end) for number in post.reading.numbers]
        tokens: list[Span] = []
        position = 0
        for span in sorted(spans + post.reading.others, key=lambda span: span[1]):
            if text[position : span[1]].strip():  # an invisible character between two words
                tokens.append(("symbol", position, span[1]))
            tokens.append(span)
            position = span[2]
        return tokens

    def votes(self, text: str, least: float = 0.5, given: bool = True) -> list[Vote]:
        """A vote for each span that has a candidate, and for each unknown word."""
        post = self._examine(text, given, True)
        chosen = {(p.first, p.last): p.text for p in _choose(text, post, least)}
        proposals: dict[tuple[int, int], list[Proposal]] = {}
        for proposal in sorted(post.ruled + post.changes + post.mended):
            proposals.setdefault((proposal.first, proposal.last), []).append(proposal)
        for start, end, known in post.words:
            if not known:
                proposals.setdefault((start, end), [])
        votes = []
        for (start, end), group in sorted(proposals.items()):
            written = text[start:end]
            candidates = _candidates(written, group)
            votes.append(Vote(start, end, written, chosen.get((start, end), written), candidates))
        return votes

    def _examine(self, text: str, given: bool, corrects: bool) -> _Post:
        reading = self._reader.read(text)
        post = _Post(reading)
        phrases = [(phrase, self._lattice(phrase)) for phrase in reading.phrases]
        latin = [span for span in reading.others if span[0] == "word"]
        if not self._domain.is_empty:
            phrases, latin = self._apply_domain(text, post, phrases, latin)
        for phrase, lattice in phrases:
            tokens = lattice.tokens()
            for word in tokens:
                syllables = phrase[word.first : word.last]
                start, end = syllables[0].start, syllables[-1].end
                post.words.append((start, end, word.flags & (KNOWN | LISTED) == KNOWN))
                post.mended += self._mending(text, syllables)
            if corrects:
                post.changes += self._corrections(phrase, lattice, tokens)
        for number in reading.numbers:
            post.mended += self._mending(text, number)
        post.words += [(start, end, False) for _, start, end in reading.unreadable]
        post.words.sort()
        if given and latin and MYANGLISH not in self._off:
            post.changes += self._myanglish.propose(text, latin, bool(reading.phrases))
        return post

    def _lattice(self, phrase: Phrase) -> Lattice:
        return Lattice(self._pack, [syllable.text for syllable in phrase])

    def _mending(self, text: str, word: Phrase) -> list[Proposal]:
        start, end = word[0].start, word[-1].end
        mended = "".join([syllable.text for syllable in word])
        if mended == text[start:end]:
            return []
        invisibles = MARKS if len(mended) < end - start and not self._is_two(text, word) else ""
        cause = next((syllable.cause for syllable in word if syllable.cause), invisibles)
        if not cause or cause in self._off:
            return []
        return [Proposal(start, end, mended, _MENDED_CONFIDENCE, cause, CATEGORY_OF[cause])]

    def _is_two(self, text: str, word: Phrase) -> bool:
        """Whether a zero-width space in it may stand between words, as a place to break lines."""
        syllables = [syllable.text for syllable in word]
        gaps = [at for at in range(1, len(word)) if text[word[at].start - 1] == "\u200b"]
        if not gaps or any(s.end - s.start != len(s.text) for s in word):
            return False
        cost, flags = self._pack.look_up(key_of(syllables)) or (0.0, 0)
        if flags & STANDARD or (flags and cost < self._pack.costs["common_word"]):
            return False
        parts = (key_of(syllables[a:b]) for a, b in pairwise([0, *gaps, len(word)]))
        return not flags or all(map(self._pack.look_up, parts))

    def _corrections(
        self, phrase: Phrase, lattice: Lattice, tokens: list[Word]
    ) -> Iterator[Proposal]:
        starts = [word.first for word in tokens]
        for proposal in (*self._listed(lattice), *self._speller.propose(lattice)):
            if proposal.analyzer in self._off or proposal.category in self._categories_off:
                continue
            # An edit covers whole words, so that it holds their mending too.
            first = starts[bisect_right(starts, proposal.first) - 1]
            last = tokens[bisect_left(starts, proposal.last) - 1].last
            written = lattice.syllables
            parts = *written[first : proposal.first], proposal.text, *written[proposal.last : last]
            yield Proposal(phrase[first].start, phrase[last - 1].end, "".join(parts), *proposal[3:])

    def _listed(self, lattice: Lattice) -> Iterator[Proposal]:
        lists = self._pack.lists
        for first, last, _, flags in lattice.words:
            if flags & LISTED or self._expands:
                word = "".join(lattice.syllables[first:last])
                if flags & LISTED:
                    standard, category = lists.replacements[word]
                    yield Proposal(first, last, standard, _LISTED_CONFIDENCE, WORDLIST, category)
                elif newer := lists.expanded.get(word):
                    yield Proposal(first, last, newer, _LISTED_CONFIDENCE, STYLE, "spelling")
        end = len(lattice.syllables)
        for first, *_ in lattice.words[1:][-3:]:
            if ending := lists.endings.get("".join(lattice.syllables[first:])):
                yield Proposal(first, end, ending, _ENDING_CONFIDENCE, WORDLIST, "spelling")

    def _apply_domain(
        self, text: str, post: _Post, phrases: list[tuple[Phrase, Lattice]], latin: list[Span]
    ) -> tuple[list[tuple[Phrase, Lattice]], list[Span]]:
        """Rule on what the domain lexicon names, and return the rest."""
        post.ruled = self._domain.rule(text, post.reading, phrases)
        rest: list[Phrase] = []
        ruled: dict[Proposal, Phrase] = {}
        for phrase, _ in phrases:
            rest.append([])
            for syllable in phrase:
                if rule := overlapping(post.ruled, syllable.start, syllable.end):
                    ruled.setdefault(rule, []).append(syllable)
                    rest.append([])
                else:
                    rest[-1].append(syllable)
        for at, rule in enumerate(post.ruled):
            syllables = ruled.get(rule, [])
            post.words += _unspaced(text, syllables)
            if not rule.text or rule.category in self._categories_off:
                post.ruled[at] = rule._replace(text=text[rule.first : rule.last])
                # A kept word in a Zawgyi post is converted with the rest.
                mended = self._mending(text, syllables) if syllables else []
                if mended and mended[0].analyzer == ZAWGYI:
                    post.ruled[at] = mended[0]
        free = [span for span in latin if not overlapping(post.ruled, span[1], span[2])]
        return [(phrase, self._lattice(phrase)) for phrase in rest if phrase], free


def _unspaced(text: str, syllables: Phrase) -> list[tuple[int, int, bool]]:
    """The syllables as known words, cut only where something stands between them."""
    words: list[tuple[int, int, bool]] = []
    for syllable in syllables:
        start = words.pop()[0] if words and words[-1][1] == syllable.start else syllable.start
        words.append((start, syllable.end, True))
    return words


def _choose(text: str, post: _Post, least: float) -> list[Proposal]:
    changes = sorted(
        (p for p in post.changes if p.confidence >= least), key=lambda p: -p.confidence
    )
    return apart(len(text), post.ruled + changes + post.mended)


def _candidates(written: str, proposals: list[Proposal]) -> list[Candidate]:
    found: dict[str, Candidate] = {}
    for proposal in sorted(proposals, key=lambda proposal: -proposal.confidence):
        text, confidence = proposal.text, round(proposal.confidence, 3)
        category = None if text == written else proposal.category
        candidate = found.setdefault(text, Candidate(text, {}, confidence, confidence, category))
        candidate.analyzers.setdefault(proposal.analyzer, confidence)
    rest = round(1 - max((c.confidence for c in found.values()), default=0.0), 3)
    found.setdefault(written, Candidate(written, {}, rest, rest, None))
    return sorted(found.values(), key=lambda candidate: -candidate.confidence)
