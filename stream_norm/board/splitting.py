"""Words run together: `menudopenalty`, `tequieromucho`."""

from collections.abc import Iterator
from functools import lru_cache

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.packs.keys import plain_key
from stream_norm.packs.pack import PLAIN, Pack
from stream_norm.packs.vocabulary import TRUSTED, ZIPF_STEPS

_MOST = 2
_MOST_PARTS = 4
# The shorter a part, the commoner it must be (Zipf scale).
_LEAST_FREQUENCY = {1: 6.5, 2: 5.4, 3: 4.4, 4: 3.0, 5: 3.0}
_LEAST_FOR_LONGER = 2.4


class Splitting:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._score = lru_cache(10_000)(self._score_of)

    def propose(self, word: Word) -> list[Proposal]:
        splits = sorted(self._splits(word.text, _MOST_PARTS, first=True), reverse=True)
        return [(text, 1 / rank) for rank, (_, text) in enumerate(splits[:_MOST], 1)]

    def _splits(self, text: str, parts: int, first: bool = False) -> Iterator[tuple[float, str]]:
        """Each reading of the text as at most so many words, with its log probability."""
        if text.startswith("'"):  # c'est is joined on purpose
            return
        if not first:
            # The last word may be stretched or lack its accent.
            for last in self._pack.words_with(PLAIN, plain_key(text))[:1]:
                if score := self._score(last):
                    yield score, last
                    return
        if parts > 1:
            for head in self._pack.vocabulary.words.prefixes(text[:-1]):
                if score := self._score(head):
                    for rest_score, rest in self._splits(text[len(head) :], parts - 1):
                        yield score + rest_score, f"{head} {rest}"

    def _score_of(self, part: str) -> float | None:
        stats = self._pack.vocabulary.stats(part)
        zipf = stats.general / ZIPF_STEPS
        if stats.flags & TRUSTED and zipf >= _LEAST_FREQUENCY.get(len(part), _LEAST_FOR_LONGER):
            return zipf - 9
        return None
