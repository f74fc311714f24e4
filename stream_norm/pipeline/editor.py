"""Turn one language's scanned post into edits."""

import re
from collections.abc import Sequence
from itertools import repeat

from stream_norm.packs.pack import Pack
from stream_norm.pipeline.contests import Judge
from stream_norm.pipeline.decisions import Choice
from stream_norm.pipeline.reading import Reader, Spot
from stream_norm.pipeline.recasing import CAPITALIZATION, CAPITALS, Recaser
from stream_norm.pipeline.scan import Scan
from stream_norm.pipeline.settings import DOMAIN, Settings
from stream_norm.pipeline.surroundings import Surroundings, is_shouting, neighbours
from stream_norm.pipeline.terms import Phrase, Terms
from stream_norm.result import Edit
from stream_norm.text.case import MIXED, TITLE, UPPER, Shape, shape_of
from stream_norm.text.elision import closes_quote, opens_quote, widened

_BEFORE_A_PHRASE = ' \t\r\n"“‘(¿¡'


class Editor:
    def __init__(self, pack: Pack, settings: Settings) -> None:
        self.pack = pack
        self.terms = Terms(pack, settings)
        self.reader = Reader(self.terms.term_of, pack.script.fold, pack.lists.replacements)
        self.judge = Judge(pack)
        self.settle = self.terms.contexts.settle
        self._names = pack.lists.names
        self._script = pack.script
        self._doubting = pack.lists.doubt_known_words
        self._keep_in = [re.compile(pattern) for pattern in pack.lists.keep_in]
        recases = (
            settings.restore_case
            and pack.model.capitals
            and CAPITALS not in settings.disabled_analyzers
            and CAPITALIZATION not in settings.disabled_categories
        )
        self.recase = Recaser(pack, self.terms.layers.is_protected) if recases else None

    def prepare(self) -> None:
        """Do now what pays only over many posts."""
        if self.terms.as_built:
            self.reader.preload(self.pack.quiet_chunks)
        self.terms.decider.prepare()

    def edit(self, text: str, scan: Scan, least: float) -> tuple[list[Edit], list[str]]:
        """The edits of at least this confidence, and the words left unresolved."""
        edits: list[Edit] = []
        unknown: dict[int, str] = {}
        around = None
        for number, offset, spot in scan.found:
            term, start = spot.term, offset + spot.start
            end = start + len(spot.text)
            if term.phrases and (phrase := _phrase_ending(text, start, term.phrases)):
                first = start - len(phrase.head)
                if self._replace_phrase(text, first, end, phrase, least, edits):
                    for at in range(first, start):
                        unknown.pop(at, None)
                    continue
            confidence = 0.0
            if term.readings and (settled := self.settle(term.readings, text, start, end)):
                choice, confidence = settled, settled.probability
            elif term.options:
                around = around or Surroundings(self.reader, text, scan)
                chances = self.judge.chances(around, number, spot)
                confidence = max(chances)
                choice = term.choices[chances.index(confidence)]
            elif term.choices:
                choice = term.choices[0]
                confidence = choice.probability
            if confidence < least:
                if term.unresolved:
                    unknown[start] = spot.text
            elif choice.analyzer == DOMAIN or not self._is_kept(scan, number, spot):
                written = self._write(choice, spot, scan, number)
                if text.startswith(".", end):
                    written = written.removesuffix(".")
                span = _span_to_edit(text, start, spot, choice.text)
                if span and written != spot.text:
                    original, (_, _, analyzer, category) = text[slice(*span)], choice
                    edit = Edit(*span, original, written, confidence, analyzer, category)
                    edits.append(edit)
        return edits, [*unknown.values()]

    def _is_kept(self, scan: Scan, number: int, spot: Spot) -> bool:
        """Whether the pack's `keep_in` has this place of a word that may be right."""
        term = spot.term
        if not self._keep_in or not (term.known or len(term.key) == 1 or self._doubting):
            return False
        before, after = neighbours(self.reader, scan.chunks, number, spot)
        place = f"{before} {term.key} {after}"
        return any(map(re.Pattern.fullmatch, self._keep_in, repeat(place)))

    def _write(self, choice: Choice, spot: Spot, scan: Scan, number: int) -> str:
        shape = spot.term.shape
        # `U` and `2` cannot show that they are shouted.
        caseless = shape is TITLE or spot.text.isdigit()
        if caseless and spot.text == spot.text.upper() and is_shouting(scan.chunks, number):
            shape = UPPER
        return self._cased(choice, spot.text, shape)

    def _cased(self, choice: Choice, original: str, shape: Shape) -> str:
        """In the original's case and script, though a listed name keeps its own case."""
        text = choice.text
        if not text.islower() and text != text.lower():
            return text  # a domain entry
        if " " in text:
            text = " ".join([self._names.get(word, word) for word in text.split(" ")])
        elif text in self._names:
            # MEXICO only lacks its accent, and I'M has a capital that says nothing.
            shouted = shape is UPPER and choice.analyzer == "accents"
            if not shouted and "'" not in text:
                return self._names[text]
            text = self._names[text]
        elif (parts := text.partition("'"))[0] in self._names:  # Ankara'da
            text = "".join([self._names[parts[0]], *parts[1:]])
        return self._script.raised(self._script.written_like(text, original), shape)

    def _replace_phrase(
        self, text: str, start: int, end: int, phrase: Phrase, least: float, edits: list[Edit]
    ) -> bool:
        """Put the phrase's edit, if it has one, in place of those of its words."""
        choice, original = phrase.choice, text[start:end]
        if choice is not None and choice.analyzer != DOMAIN:
            # "No Thing" is a title or a name.
            if choice.probability < least or shape_of(original) is MIXED:
                return False
        if any(edit.start < start < edit.end for edit in edits[-len(phrase.head) :]):
            return False
        while edits and edits[-1].start >= start:
            edits.pop()
        if choice is not None:
            written = self._cased(choice, original, shape_of(original))
            if written != original:
                confidence, _, analyzer, category = choice
                edits.append(Edit(start, end, original, written, confidence, analyzer, category))
        return True


def _span_to_edit(text: str, start: int, spot: Spot, replacement: str) -> tuple[int, int] | None:
    """The word, with the apostrophes that stand for the letters it regains, but never a quote.

    None if the word is listed with an apostrophe that is a quote here.
    """
    word, end = spot.term.key, start + len(spot.text)
    first, last = widened(text, start, end)
    if last - first == end - start and "'" not in word:
        return start, end
    if word[0] == "'" and word[-1] != "'" and opens_quote(text, start):
        return None
    if word[-1] == "'" and word[0] != "'" and closes_quote(text, end - 1):
        return None
    if first < start and replacement[0] != word[0] and not opens_quote(text, first):
        start = first
    if last > end and replacement[-1] != word[-1] and not closes_quote(text, end):
        end = last
    return start, end


def _phrase_ending(text: str, start: int, phrases: Sequence[Phrase]) -> Phrase | None:
    for phrase in phrases:
        first = start - len(phrase.head)
        if first >= 0 and text[first:start].lower() == phrase.head:
            if first == 0 or text[first - 1] in _BEFORE_A_PHRASE:
                return phrase
    return None
