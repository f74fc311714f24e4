"""Add noisy variants of source phrases to a Moses phrase table.

A line is `source ||| target ||| scores`, and may go on with alignments, counts and more.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from stream_norm.errors import StreamNormError
from stream_norm.packs.entries import Entry
from stream_norm.packs.pack import Pack
from stream_norm.text.case import Script, shape_of

SEPARATOR = "|||"
LONGEST_LINE = 10_000
MOST_VARIANTS = 2
_ALIGNMENT = 3  # the column
_LINK = re.compile(r"(\d+)-(\d+)")
# Moses's tokenizer writes these characters as entities.
_ESCAPES = str.maketrans(
    {"&": "&amp;", "|": "&#124;", "<": "&lt;", ">": "&gt;", "[": "&#91;", "]": "&#93;"}
)


def noisy_forms(
    pack: Pack | None, lexicon: Iterable[Entry], script: Script
) -> dict[str, list[str]]:
    """Each standard word or phrase with its noisy forms: the lexicon's, then the commonest.

    A word that may be meant as it stands, such as `ill`, is no variant of another.
    """
    standard_of = {script.lower(e.text): e.replacement for e in lexicon if not e.is_pattern}
    if pack:
        listed = {w: rs[0] for w, rs in pack.lists.replacements.items() if w not in rs}
        learned = {
            word: max(forms, key=forms.__getitem__)
            for word, forms in pack.model.pairs.items()
            if word not in forms and not pack.vocabulary.flags(word)
        }
        found = learned | listed
        for word in sorted(found, key=lambda word: (-pack.vocabulary.stats(word).posts, word)):
            standard_of.setdefault(word, found[word])
    forms = defaultdict(list)
    for noisy, standard in standard_of.items():
        if standard and " " not in noisy and script.lower(standard) != noisy:
            forms[script.lower(standard)].append(noisy)
    return dict(forms)


@dataclass(frozen=True)
class Variant:
    """A source phrase in which the tokens from `start` to `end` have become one noisy word."""

    source: str
    start: int
    end: int


class Augmenter:
    """Each variant differs from its phrase in one place, so the table grows by a bounded factor."""

    def __init__(
        self, forms: Mapping[str, Sequence[str]], script: Script, most: int = MOST_VARIANTS
    ) -> None:
        self._script = script
        self._most = most
        self._forms: dict[str, list[str]] = defaultdict(list)
        for standard, noisy in forms.items():
            self._forms[_key(standard)] += noisy
        self._longest = max(
            (key.count(" ") + 2 * key.count("'") + 1 for key in self._forms), default=0
        )
        self.read = self.added = 0

    def variants(self, source: str) -> list[Variant]:
        """All the forms of the whole phrase, since they give coverage, and a few of its parts."""
        tokens = source.split()
        lowered = [self._script.lower(token) for token in tokens]
        found = [
            (rank, start, end, noisy)
            for start in range(len(tokens))
            for end in range(start + 1, min(start + self._longest, len(tokens)) + 1)
            for rank, noisy in enumerate(self._forms.get(_key(" ".join(lowered[start:end])), ()))
            # The `don` of `don 't` is no word.
            if not (end < len(tokens) and _key(lowered[end]).startswith("'"))
        ]
        whole = [place for place in found if place[2] - place[1] == len(tokens)]
        # The commonest form of each word first, then each one's second, and so on.
        parts = sorted(set(found).difference(whole))[: self._most]
        variants: dict[str, Variant] = {}
        for _, start, end, noisy in whole + parts:
            written = self._script.raised(noisy, shape_of(tokens[start])).translate(_ESCAPES)
            phrase = " ".join([*tokens[:start], written, *tokens[end:]])
            variants.setdefault(phrase, Variant(phrase, start, end))
        return list(variants.values())

    def __call__(self, lines: Iterable[str]) -> Iterator[str]:
        """Every line as it is; after the lines of a source phrase, those of its variants."""
        rows = (self._row(number, line) for number, line in enumerate(lines, 1))
        for source, group in groupby(rows, lambda row: row[1][0]):
            kept = list(group)
            yield from (line if line.endswith("\n") else line + "\n" for line, _ in kept)
            for variant in self.variants(source):
                for _, columns in kept:
                    self.added += 1
                    yield _variant_line(variant, columns)

    def _row(self, number: int, line: str) -> tuple[str, list[str]]:
        if len(line) > LONGEST_LINE:
            raise StreamNormError(f"line {number}: longer than {LONGEST_LINE:,} characters")
        columns = line.split(SEPARATOR)
        if line.strip():
            self.read += 1
            if len(columns) < 3 or not columns[0].strip():
                raise StreamNormError(f"line {number}: expected `source ||| target ||| scores`")
        return line, columns


def _key(phrase: str) -> str:
    """`don't`, `don 't`, `don ' t` and `don &apos;t` are one."""
    return phrase.replace("&apos;", "'").replace(" '", "'").replace("' ", "'")


def _variant_line(variant: Variant, columns: list[str]) -> str:
    columns = [variant.source + " ", *columns[1:]]
    if variant.end - variant.start > 1 and len(columns) > _ALIGNMENT:
        columns[_ALIGNMENT] = _realigned(columns[_ALIGNMENT], variant)
    line = SEPARATOR.join(columns)
    return line if line.endswith("\n") else line + "\n"


def _realigned(column: str, variant: Variant) -> str:
    """The noisy word takes over the links of the words that it replaces."""
    links = _LINK.findall(column)
    if not links or len(links) != len(column.split()):
        return column

    def moved(at: int) -> int:
        return (
            at
            if at <= variant.start
            else max(at - (variant.end - variant.start - 1), variant.start)
        )

    joined = " ".join(dict.fromkeys(f"{moved(int(source))}-{target}" for source, target in links))
    return column.replace(column.strip(), joined)
