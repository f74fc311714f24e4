"""Respellings that a trained character model can undo, several at once: `kansaoo`, `evrythin`."""

from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush
from math import prod

import numpy as np

from stream_norm.board.analyzer import Proposal, Word
from stream_norm.board.character_model import FILE, SAME, CharacterModel, Floats, look_ahead
from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import INFLECTED, KNOWN, Vocabulary

_MOST = 4
_LONGEST = 40
_MOST_STEPS = 200
_LEAST_PROBABILITY = 1e-4
_LEAST_SHARE = 0.02  # of the probability of the best other reading


class Character:
    """Proposes nothing if the pack has no character model."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    @cached_property
    def _decoder(self) -> "Decoder | None":
        path = self._pack.folder / FILE
        return Decoder(CharacterModel.load(path), self._pack.vocabulary) if path.exists() else None

    def propose(self, word: Word) -> list[Proposal]:
        return self._decoder.readings(word.text) if self._decoder else []


class Decoder:
    """Finds a word's likeliest scripts among those that spell words of the vocabulary."""

    def __init__(self, model: CharacterModel, vocabulary: Vocabulary) -> None:
        self._model = model
        self._steps = np.exp(model.transitions)
        self._vocabulary = vocabulary

    def readings(self, word: str) -> list[Proposal]:
        """The word itself, then its likeliest other readings, each with its probability."""
        if not 0 < len(word) <= _LONGEST:
            return []
        lattice = Lattice(self._model.scores(word), self._steps)
        found: dict[str, float] = {}
        for text, probability in self._search(word, lattice):
            found[text] = found.get(text, 0.0) + probability
            if len(found) == _MOST:
                break
        others = sorted(found.items(), key=lambda reading: -reading[1])
        # Rounded, so that the last bits of a processor's arithmetic seldom reach the ranker.
        return [(text, round(p, 4)) for text, p in [(word, lattice.unchanged()), *others]]

    def _search(self, word: str, lattice: "Lattice") -> Iterator[Proposal]:
        """Best first, dropping a path as soon as it begins no word."""
        scripts = self._model.scripts
        paths = [(-1.0, 0, -1, "")]  # minus the probability, letters read, last script, text
        least = _LEAST_PROBABILITY
        for _ in range(_MOST_STEPS):
            if not paths or -paths[0][0] < least:
                return
            negative, at, last, text = heappop(paths)
            *whole, begun = text.split(" ")
            if at == len(word):
                if text != word and all(map(self._is_word, [*whole, begun])):
                    least = max(least, -negative * _LEAST_SHARE)
                    yield text, -negative
            elif all(map(self._is_word, whole)) and self._begins_word(begun):
                for probability, script in lattice.choices(at, last):
                    if -negative * probability < least:
                        break
                    longer = text + scripts[script].replace(SAME, word[at])
                    heappush(paths, (negative * probability, at + 1, script, longer))

    def _is_word(self, text: str) -> bool:
        return bool(self._vocabulary.flags(text) & (KNOWN | INFLECTED))

    def _begins_word(self, text: str) -> bool:
        vocabulary = self._vocabulary
        return any(vocabulary.words.iterkeys(text)) or any(vocabulary.forms.iterkeys(text))


class Lattice:
    """The exact probability of each script, given the word and the script before."""

    def __init__(self, scores: Floats, steps: Floats) -> None:
        self._ahead = look_ahead(scores, steps)
        self._steps = steps
        self._totals = self._ahead @ steps.T
        self._choices: dict[tuple[int, int], list[tuple[float, int]]] = {}

    def choices(self, at: int, last: int) -> list[tuple[float, int]]:
        """The likely scripts at a place, likeliest first. Before the word, `last` is -1."""
        if (at, last) not in self._choices:
            chances = self._steps[last] * self._ahead[at] / self._totals[at, last]
            [likely] = (chances >= _LEAST_PROBABILITY).nonzero()
            pairs = zip(chances[likely].tolist(), likely.tolist(), strict=True)
            self._choices[at, last] = sorted(pairs, reverse=True)
        return self._choices[at, last]

    def unchanged(self) -> float:
        before = [-1, *[0] * (len(self._ahead) - 1)]
        totals = self._totals[range(len(before)), before]
        return float(prod((self._steps[before, 0] * self._ahead[:, 0] / totals).tolist()))
