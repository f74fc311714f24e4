"""Write what was mined as domain lexicons, with the evidence in comments."""

from collections.abc import Iterator
from pathlib import Path

from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.packs.entries import Entry
from stream_norm.packs.pack import Pack
from stream_norm.training.mining.miner import Findings

PAIRS, NAMES = "pairs.txt", "new-names.txt"
_PAIRS_TITLE = "# Mined pairs, best first. `new`: the pack does not make this change yet."
_NAMES_TITLE = "# Frequent unknown words that look like names, commonest first."
_HOW_TO_USE = "# Delete the wrong lines, then load this file with --lexicon."
_WIDTH = 34


def check_unwritten(folder: Path) -> None:
    """These files are edited by hand, and that work must not be lost."""
    for path in (folder / PAIRS, folder / NAMES):
        if path.exists():
            raise StreamNormError(f"{path} exists: choose another --output, or add --overwrite")


def write_findings(folder: Path, findings: Findings, pack: Pack, new_only: bool = False) -> str:
    """Write both files, and say what they hold. `new_only` drops the pairs that the pack makes."""
    pairs = _write(folder / PAIRS, _PAIRS_TITLE, pack, _pair_lines(findings, pack, new_only))
    names = _write(folder / NAMES, _NAMES_TITLE, pack, _name_lines(findings))
    return f"{pairs:,} pairs in {folder / PAIRS}, {names:,} names in {folder / NAMES}"


def _write(path: Path, title: str, pack: Pack, entries: Iterator[str]) -> int:
    lines = list(entries)
    path.write_text("\n".join([title, _HOW_TO_USE, f"[{pack.language}]", *lines, ""]), "utf-8")
    return len(lines)


def _pair_lines(findings: Findings, pack: Pack, new_only: bool) -> Iterator[str]:
    normalizer = Normalizer(packs=[pack])
    for noisy, found, score in findings.pairs:
        made = normalizer.normalize(noisy, pack.language).normalized
        is_new = pack.script.lower(made) != found.standard
        if is_new or not new_only:
            facts = [
                f"score {score:.2f}",
                f"surface {found.surface:.2f}",
                f"cosine {found.cosine:.2f}" + f" with {found.via}" * (found.via != found.standard),
                f"{findings.counts[noisy]:,} uses",
                *["new"] * is_new,
            ]
            standard = " ".join(pack.lists.names.get(w, w) for w in found.standard.split())
            yield _line(Entry(noisy, standard), facts, findings.usage[noisy].example)


def _name_lines(findings: Findings) -> Iterator[str]:
    for name in findings.names:
        usage = findings.usage[name]
        facts = [f"{findings.counts[name]:,} uses", f"{usage.capitals:.0%} capitalised"]
        yield _line(Entry(usage.written), facts, usage.example)


def _line(entry: Entry, facts: list[str], example: str) -> str:
    return f"{entry!s:{_WIDTH}} # {', '.join(facts)}: {example}".rstrip(": ")
