"""Read a post into phrases of sound Unicode syllables, each with its place in the text."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from stream_norm.burmese import script, zawgyi
from stream_norm.burmese.lookalikes import mend_digits
from stream_norm.burmese.names import LOOKALIKE, MARKS, REPETITION, ZAWGYI
from stream_norm.burmese.pack import KNOWN, BurmesePack
from stream_norm.burmese.script import DIGITS, DOTTED_CIRCLE, INVISIBLE, LONGEST_SYLLABLE
from stream_norm.burmese.segmenter import Lattice
from stream_norm.burmese.syllable import Phrase, Syllable, drop_echoes
from stream_norm.pipeline.reading import ENTITY_KINDS
from stream_norm.text.tokenizer import Span, tokenize

_SCRIPT = "\u1000-\u1049\u104c-\u109f\ua9e0-\ua9ff\uaa60-\uaa7f"
# A run goes on over invisible characters, a gap before a mark, and the separators of a number.
_RUN = re.compile(
    rf"[{_SCRIPT}](?:[{INVISIBLE}]*+[{_SCRIPT}]| [\u102b-\u1030\u1032\u1036-\u103a\u1094\u1095]"
    rf"|{DOTTED_CIRCLE}[\u102b-\u103e]|(?<=[၀-၉ဝ])[.,:/](?=[၀-၉]|(?<=[၀-၉].)ဝဝ))*+"
)
_may_hold_entities = re.compile(r"[#＃@＠$_`/\\]|\.\w").search
# In Zawgyi a tag may start with a mark, which the tokenizer does not expect.
_TAG_FROM_A_MARK = re.compile(rf"[#＃][\u1031\u103b\u107e-\u1084][{_SCRIPT}\w]*")
_PROTECTED = ENTITY_KINDS | {"code"}
_STRETCHED = re.compile("([\u102b-\u103e])\\1\\1|\u1038\u1038")
# Loanwords write "ss" and "ck" with these twice, so only a third one is for emphasis.
_DOUBLED_IN_LOANS = ("စ်", "ခ်")

_ZAWGYI_POST, _ZAWGYI_RUN = 0.8, 0.95
# The detector wavers on a word or two. This is enough if there is a letter that Burmese lacks,
# and the result is all lexicon words.
_ZAWGYI_WORD = 0.25
# Shan, Mon and Karen look like Zawgyi to the detector, but do not convert to Burmese words.
_MOST_UNKNOWN, _MOST_UNHEARD = 0.25, 0.1
_FOREIGN = re.compile("[\u1022\u1028\u1033-\u1035\u1050-\u109f\ua9e0-\ua9ff\uaa60-\uaa7f]")
_FOREIGN_POST, _FOREIGN_RUN = 0.15, 0.25


@dataclass(slots=True)
class Reading:
    phrases: list[Phrase] = field(default_factory=list)  # Burmese letters, without spaces
    numbers: list[Phrase] = field(default_factory=list)  # in Burmese digits
    unreadable: list[Span] = field(default_factory=list)  # another language, or Zawgyi left as is
    others: list[Span] = field(default_factory=list)  # the tokens in other scripts


class Reader:
    def __init__(self, pack: BurmesePack, disabled: Collection[str]) -> None:
        self._pack = pack
        self._disabled = disabled
        self._remembered = lru_cache(script.CACHE_SIZE)(self._cluster)

    def read(self, text: str) -> Reading:
        reading = Reading()
        runs: list[tuple[int, int]] = []
        position = 0
        for span in (*_protected(text), ("", len(text), len(text))):
            for match in _RUN.finditer(text, position, span[1]):
                reading.others += _tokens(text, position, match.start())
                runs.append(match.span())
                position = match.end()
            reading.others += _tokens(text, position, span[1])
            reading.others.append(span)
            position = span[2]
        reading.others.pop()

        decoded = self._decode(text, runs)
        converts = ZAWGYI not in self._disabled
        mixed = _FOREIGN.search(text) is not None
        all_foreign = mixed and _foreign_share([run for run, _ in decoded]) > _FOREIGN_POST
        for (start, end), (run, converted) in zip(runs, decoded, strict=True):
            foreign = all_foreign or (mixed and _foreign_share([run]) > _FOREIGN_RUN)
            if foreign or (converted and not (converts and zawgyi.can_convert())):
                reading.unreadable.append(("word", start, end))
                continue
            if REPETITION not in self._disabled:
                run = drop_echoes(run, self._pack)
            for is_digit, group in groupby(run, lambda syllable: syllable.is_digit):
                (reading.numbers if is_digit else reading.phrases).append(list(group))
        return reading

    def _decode(self, text: str, runs: list[tuple[int, int]]) -> list[tuple[Phrase, bool]]:
        """Each run's syllables, and whether it was Zawgyi. A post may mix the two encodings."""
        plain = [self._syllables(text, *run, False) for run in runs]
        pieces = [text[start:end] for start, end in runs]
        decoded = [(run, False) for run in plain]
        for group, most_unknown in _likely_zawgyi(pieces):
            if not zawgyi.can_convert():
                for at in group:
                    decoded[at] = plain[at], True
                continue
            converted = [self._syllables(text, *runs[at], True) for at in group]
            if self._reads_better(converted, [plain[at] for at in group], most_unknown):
                for at, run in zip(group, converted, strict=True):
                    decoded[at] = run, True
        return decoded

    def _reads_better(self, converted: list[Phrase], plain: list[Phrase], share: float) -> bool:
        """Whether more of it is in lexicon words, and at most this share of it is not."""
        size = sum(map(len, converted))
        # Names and slang are no lexicon words, but are made of the same syllables.
        unheard = self._unheard(converted)
        if share and unheard <= _MOST_UNHEARD * size and unheard + 1 < self._unheard(plain):
            return True
        strangeness = self._strangeness(converted)
        return strangeness[0] <= share * size and strangeness < self._strangeness(plain)

    def _unheard(self, runs: list[Phrase]) -> int:
        heard = self._pack.lists.in_new_words
        return sum(s.text not in heard and not s.is_digit for run in runs for s in run)

    def _strangeness(self, runs: list[Phrase]) -> tuple[int, float]:
        """How many syllables are in no lexicon word, and then how unlikely the words are."""
        lattices = [Lattice(self._pack, [s.text for s in run if not s.is_digit]) for run in runs]
        words = [word for lattice in lattices for word in lattice.words]
        unknown = sum(word.last - word.first for word in words if not word.flags & KNOWN)
        return unknown, sum(word.cost for word in words)

    def _syllables(self, text: str, start: int, end: int, from_zawgyi: bool) -> Phrase:
        found: Phrase = []
        digits = False
        final = ""
        for match in (zawgyi if from_zawgyi else script).CLUSTER.finditer(text, start, end):
            written = match[0]
            read = self._remembered if len(written) <= LONGEST_SYLLABLE else self._cluster
            cluster, cause, closes = read(written, from_zawgyi)
            digits = digits or cluster[0] in DIGITS
            if closes and found:
                last = found[-1]
                if cluster == final and REPETITION not in self._disabled:
                    doubled = last.text.endswith(2 * cluster)
                    if doubled or last.cause == REPETITION or cluster not in _DOUBLED_IN_LOANS:
                        last.text = last.text.removesuffix(cluster * doubled)
                        last.end, last.cause = match.end(), REPETITION
                        continue
                if len(last.text) < LONGEST_SYLLABLE:
                    last.text += cluster
                    last.end, last.cause, final = match.end(), last.cause or cause, cluster
                    continue
            final = ""
            found.append(Syllable(match.start(), match.end(), cluster, cause))
        if digits and LOOKALIKE not in self._disabled:
            mend_digits(found, self._pack)
        return found

    def _cluster(self, written: str, from_zawgyi: bool) -> tuple[str, str, bool]:
        """The cluster mended, who mended it, and whether it closes the syllable before."""
        cluster, cause = written, ""
        if from_zawgyi and written not in DIGITS:
            cluster = zawgyi.to_unicode(written) or written
            cause = ZAWGYI if cluster != written else ""
        orderer = REPETITION if _STRETCHED.search(written) else MARKS
        if orderer not in self._disabled and (mended := script.in_order(cluster)) != cluster:
            cluster, cause = mended, cause or orderer
        if LOOKALIKE not in self._disabled:
            mended = script.with_true_letters(cluster)
            if mended != cluster and not script.has_free_aa(cluster):
                cause = cause or LOOKALIKE
            cluster = mended
        return cluster, cause, bool(script.is_final(cluster))


def _likely_zawgyi(pieces: list[str]) -> Iterator[tuple[list[int], float]]:
    """The pieces to convert together, and the share of the result that may be in no word."""
    whole = " ".join(pieces)
    if not zawgyi.is_suspect(whole):
        return
    chances = [zawgyi.probability(piece) for piece in pieces]
    if (zawgyi.probability(whole) if len(pieces) > 1 else chances[0]) > _ZAWGYI_POST:
        yield [at for at, chance in enumerate(chances) if chance > 1 - _ZAWGYI_RUN], _MOST_UNKNOWN
        return
    for at, (piece, chance) in enumerate(zip(pieces, chances, strict=True)):
        if chance > _ZAWGYI_RUN and zawgyi.is_suspect(piece):
            yield [at], _MOST_UNKNOWN
        elif chance > _ZAWGYI_WORD and _FOREIGN.search(piece):
            yield [at], 0.0


def _foreign_share(runs: list[Phrase]) -> float:
    """The share of syllables with a letter that Burmese does not use."""
    foreign = [_FOREIGN.search(syllable.text) is not None for run in runs for syllable in run]
    return sum(foreign) / max(len(foreign), 1)


def _protected(text: str) -> Iterator[Span]:
    """The tokens that must not change, though they may hold Burmese letters."""
    if not _may_hold_entities(text):
        return
    spans = [span for span in tokenize(text) if span[0] in _PROTECTED]
    spans += [("hashtag", *match.span()) for match in _TAG_FROM_A_MARK.finditer(text)]
    position = 0
    for span in sorted(spans, key=lambda span: span[1]):
        if span[1] >= position:
            position = span[2]
            yield span


def _tokens(text: str, start: int, end: int) -> list[Span]:
    between = text[start:end]
    if not between.strip():
        return []
    return [(kind, start + first, start + last) for kind, first, last in tokenize(between)]
