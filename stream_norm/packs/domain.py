"""Domain lexicons: a user's own words, which win over the pack."""

from collections.abc import Iterable
from hashlib import sha256

import regex
from rapidfuzz.distance import OSA

from stream_norm.packs.entries import Entry
from stream_norm.packs.keys import deletions, plain_key
from stream_norm.text.case import DEFAULT_SCRIPT, Script, fold

_SHORTEST_MISTYPED = 6
_PATTERN_SECONDS = 0.05


def entry_key(entry: Entry) -> tuple[str, str]:
    """Two entries with one key are about the same thing, and the later one holds."""
    return entry.language or "", entry.text if entry.is_pattern else fold(entry.text)


def lexicon_version(entries: Iterable[Entry]) -> str | None:
    """A digest of what the entries say, whatever their order; None if there are none."""
    latest = {entry_key(entry): entry for entry in entries}
    lines = (f"{key[0]}\t{latest[key]}\n" for key in sorted(latest))
    return sha256("".join(lines).encode()).hexdigest()[:8] if latest else None


class Domain:
    """The entries that hold for one language."""

    def __init__(
        self, entries: Iterable[Entry], language: str, script: Script = DEFAULT_SCRIPT
    ) -> None:
        self._patterns = []
        # folded word or phrase -> its entry
        self.entries: dict[str, Entry] = {}
        mine = (entry for entry in entries if entry.language in (None, language))
        for entry in sorted(mine, key=lambda entry: entry.language is not None):
            if entry.is_pattern:
                self._patterns.append(regex.compile(entry.text[1:-1]))
            else:
                self.entries[script.fold(entry.text)] = entry
        # No word's token ends with the mark of `Yahoo!` or `Acme Ltd.`, so it is kept without it.
        for entry in [e for e in self.entries.values() if e.replacement is None]:
            bare = entry.text.rstrip(".!?:")
            self.entries.setdefault(script.fold(bare), entry._replace(text=bare))
        self._by_plain: dict[str, Entry] = {}
        self._by_deletion: dict[str, str] = {}
        for key in sorted(self.entries):
            if " " not in key:
                plain = plain_key(key)
                self._by_plain.setdefault(plain, self.entries[key])
                if len(plain) >= _SHORTEST_MISTYPED and plain.isalpha():
                    for shorter in (plain, *deletions(plain)):
                        self._by_deletion.setdefault(shorter, plain)

    def __bool__(self) -> bool:
        return bool(self.entries or self._patterns)

    def protects(self, token: str) -> bool:
        try:
            return any(p.fullmatch(token, timeout=_PATTERN_SECONDS) for p in self._patterns)
        except TimeoutError:
            return True

    def lookalike(self, plain: str) -> Entry | None:
        """The entry that differs only by accents, apostrophes or repeated letters."""
        return self._by_plain.get(plain)

    def mistyped(self, plain: str) -> Entry | None:
        """The entry that is one typing error away, inside the word."""
        for shorter in (plain, *deletions(plain)):
            near = self._by_deletion.get(shorter)
            if near and OSA.distance(plain, near) == 1 and not plain.startswith(near):
                return self._by_plain[near]
        return None
