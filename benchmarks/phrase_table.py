"""Measure what noisy variants add to a phrase table's coverage of RoCS-MT.

The table is English to French, extracted here from 10,000 word-aligned Europarl sentences.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from rocs_mt import NORMALIZED, RAW, sentences, stripped_lines

from stream_norm.packs.entries import read_entries
from stream_norm.packs.pack import open_pack, shipped_packs
from stream_norm.training.phrase_table import SEPARATOR, Augmenter, noisy_forms

LONGEST_PHRASE = 3
# As that Europarl text is tokenized: `don 't`, but `union ' s`.
TOKEN = re.compile(r"'t\b|\w+|\S")


def phrase_pairs(english: str, french: str, alignment: str) -> Iterator[tuple[str, str, str]]:
    """The phrases whose words link only to each other, with their links."""
    source, target = english.split(), french.split()
    links = sorted((int(e), int(f)) for f, e in (link.split("-") for link in alignment.split()))
    for start in range(len(source)):
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(source)) + 1):
            if inside := [(e, f) for e, f in links if start <= e < end]:
                first, last = min(f for _, f in inside), max(f for _, f in inside)
                if sum(first <= f <= last for _, f in links) == len(inside):
                    own = " ".join(f"{e - start}-{f - first}" for e, f in inside)
                    yield " ".join(source[start:end]), " ".join(target[first : last + 1]), own


def extract_table(data: Path) -> list[str]:
    sides = (
        stripped_lines(data / f"mt/moses/europarl10k.{n}.xz") for n in ("en", "fr", "align.fr-en")
    )
    pairs, sources, targets, links = Counter(), Counter(), Counter(), {}
    for sentence in zip(*sides, strict=True):
        for source, target, own in phrase_pairs(*sentence):
            pairs[source, target] += 1
            sources[source] += 1
            targets[target] += 1
            links.setdefault((source, target), own)
    return [
        f"{s} ||| {t} ||| {n / targets[t]:.4g} {n / sources[s]:.4g} ||| {links[s, t]}"
        f" ||| {targets[t]} {sources[s]} {n}\n"
        for (s, t), n in sorted(pairs.items())
    ]


def row(name: str, table: Iterable[str], text: list[str]) -> None:
    """A word is covered if some source phrase matches the sentence around it."""
    phrases = Counter(tuple(line.partition(SEPARATOR)[0].split()) for line in table)
    words, missing = 0, Counter()
    for sentence in text:
        tokens = TOKEN.findall(sentence.lower().replace("’", "'"))
        covered = {
            at
            for start in range(len(tokens))
            for end in range(start + 1, start + LONGEST_PHRASE + 1)
            if tuple(tokens[start:end]) in phrases
            for at in range(start, end)
        }
        places = [at for at, token in enumerate(tokens) if any(map(str.isalpha, token))]
        words += len(places)
        missing.update(tokens[at] for at in places if at not in covered)
    cells = f"{phrases.total():,} | {100 - 100 * missing.total() / words:.1f} | {missing.total():,}"
    print(f"| {name} | {cells} | {len(missing):,} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--lexicon", type=Path, help="pairs.txt from `stream-norm mine`")
    arguments = parser.parse_args()
    table, raw = extract_table(arguments.data), sentences(arguments.data, RAW)
    pack = open_pack(shipped_packs()["en"])
    print("| Table | Entries | Words covered, % | Uncovered | Distinct |\n|---|---|---|---|---|")
    row("as extracted", table, raw)
    lexicons = {"with the pack's variants": []}
    if arguments.lexicon:
        lexicons["with mined pairs too"] = read_entries(arguments.lexicon)
    for name, entries in lexicons.items():
        row(name, Augmenter(noisy_forms(pack, entries, pack.script), pack.script)(table), raw)
    row(
        "as extracted, on the reference normalization", table, sentences(arguments.data, NORMALIZED)
    )


if __name__ == "__main__":
    main()
