"""Rewrite a word by regular expressions."""

import re
from collections.abc import Sequence
from itertools import compress, repeat


class Rewriter:
    """Apply each of a list of [pattern, replacement] on its own."""

    def __init__(self, rules: Sequence[Sequence[str]]) -> None:
        self._rules = [(re.compile(pattern), replacement) for pattern, replacement in rules]
        self._patterns = [pattern for pattern, _ in self._rules]

    def __call__(self, text: str) -> list[str]:
        matches = map(re.Pattern.search, self._patterns, repeat(text))
        return [pattern.sub(new, text) for pattern, new in compress(self._rules, matches)]
