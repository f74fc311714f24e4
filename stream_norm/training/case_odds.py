"""Learn from unlabelled text which words take a capital, and beside which others."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from math import exp, log
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.linear_model import LogisticRegression

from stream_norm.packs.bigrams import BOUNDARY, SENTENCE_OPENERS
from stream_norm.packs.vocabulary import KNOWN, STANDARD, Vocabulary
from stream_norm.ranking.case_odds import (
    SIDES,
    SUREST,
    endings,
    lexicon_key,
    neighbour_keys,
    place_keys,
    write_case_odds,
)
from stream_norm.text.case import Script, Shape
from stream_norm.training.corpus import COUNTED, NOT_HELD_OUT, keyed_tokens
from stream_norm.training.dictionaries import packaged_table
from stream_norm.training.recipe import Recipe

# A word inside a sentence: the keys of the two tokens before it, its own and the next; and
# whether it has a capital.
Use = tuple[str, str, str, str, bool]

_LEAST_COUNT = 3  # rarer sequences could identify a post
_LEAST_WEIGHT = 0.2
_LEAST_SURPRISE = 0.6  # of a word's odds against its guessed ones, for it to be stored
_GUESS_WORTH = 1.5  # uses
_IN_DOUBT = 4.0  # only words with lower odds teach about context


def learn_case_odds(recipe: Recipe, data: Path, built: Path) -> None:
    """Add the odds to a folder that has the vocabulary, if the language restores capitals."""
    if not recipe.restores_case:
        return
    sources, vocabulary = recipe.sources, Vocabulary(built)
    lines = chain(
        recipe.lines(data, sources.raw, NOT_HELD_OUT), recipe.lines(data, sources.clean, COUNTED)
    )
    uses = [use for line in lines for use in _uses(line, recipe.script)]
    seen = Counter(use[2] for use in uses)
    capitals = Counter(use[2] for use in uses if use[4])
    elsewhere = [_cased_odds(name, vocabulary, recipe.script) for name in sources.cased_frequencies]

    def spelling(word: str) -> list[str]:
        return [lexicon_key(vocabulary.flags(word) & KNOWN), *endings(word)]

    def traits(word: str) -> list[str]:
        found = [f"{n} {odds[word]}" for n, odds in enumerate(elsewhere) if word in odds]
        if vocabulary.flags(word) & STANDARD:
            found += [f"{trait} standard" for trait in found]
        return [*spelling(word), *found, *["listed name"] * (word in recipe.lists.names)]

    # Each word counts once, since the guess is for rare words.
    shares = [capitals[word] / times for word, times in seen.items()]
    of_trait = _fit([traits(word) for word in seen], shares, strength=0.5)
    guess = cache(lambda word: _chance(sum(of_trait.get(trait, 0.0) for trait in traits(word))))

    def odds_of(word: str, less_capitals: int = 0, less_uses: int = 0) -> float:
        upper = capitals[word] - less_capitals + _GUESS_WORTH * guess(word)
        return _log_odds(upper / (seen[word] - less_uses + _GUESS_WORTH))

    weights = {key: w for key, w in of_trait.items() if key[0].isspace()}
    stored = {}
    for word in vocabulary.words:
        guessed = _log_odds(_chance(sum(weights.get(key, 0.0) for key in spelling(word))))
        if abs((odds := odds_of(word)) - guessed) > _LEAST_SURPRISE:
            stored[word] = odds

    as_token = cache(lambda key: odds_of(key) if key[0].isalpha() else 0.0)
    keys_of = cache(lambda side, key: neighbour_keys(side, key, as_token(key)))
    # A use must not vouch for itself.
    before_use = cache(lambda word, capital: odds_of(word, capital, 1))
    uses = [use for use in uses if abs(before_use(use[2], use[4])) < _IN_DOUBT]
    rows = [
        [
            *chain(*map(keys_of, SIDES, (two, one, after))),
            *place_keys(one, word, after, as_token(after)),
        ]
        for two, one, word, after, _ in uses
    ]
    own = [before_use(use[2], use[4]) for use in uses]
    context = _fit(rows, [use[4] for use in uses], strength=0.5, offsets=own)
    write_case_odds(built, weights | stored | context)


def _uses(line: str, script: Script) -> Iterator[Use]:
    """Nothing, if the writer opens in lower case, shouts, or capitalises most words."""
    tokens = keyed_tokens(line, script)
    shapes = [shape for _, shape in tokens if shape is not None]
    if shapes[:1] == [Shape.LOWER] or 5 * shapes.count(Shape.LOWER) < 2 * (len(shapes) - 1):
        return
    keys = [BOUNDARY, BOUNDARY, *(key for key, _ in tokens), BOUNDARY]
    for at, ((_, earlier), (key, shape)) in enumerate(pairwise(tokens), 1):
        shouted = shape is earlier is Shape.UPPER
        if shape is not None and keys[at + 1] not in SENTENCE_OPENERS and not shouted:
            yield keys[at], keys[at + 1], key, keys[at + 3], shape is not Shape.LOWER


def _cased_odds(name: str, vocabulary: Vocabulary, script: Script) -> dict[str, int]:
    """The whole log odds of a capital, from a table of the log probabilities of cased forms."""
    table = packaged_table(*name.split(":", 1))
    floor = exp(min(table.values())) / 2
    shares: dict[str, list[float]] = {}
    for form, log_probability in table.items():
        if (word := script.lower(form)) in vocabulary.words:
            shares.setdefault(word, [floor, floor])[not form.islower()] += exp(log_probability)
    return {word: round(_log_odds(up / (up + low))) for word, (low, up) in shares.items()}


def _fit(
    rows: Sequence[Sequence[str]],
    shares: Sequence[float],
    strength: float,
    offsets: Iterable[float] | None = None,
) -> dict[str, float]:
    """The weights of a logistic regression on the keys that are not rare."""
    counts = Counter(chain.from_iterable(rows))
    keys = sorted(key for key, times in counts.items() if times >= _LEAST_COUNT)
    if not keys or len(set(shares)) < 2:
        return {}
    column = {key: number for number, key in enumerate(keys)}
    columns = [[column[key] for key in row if key in column] for row in rows]
    ends = np.cumsum([0, *map(len, columns)])
    flat = np.fromiter(chain.from_iterable(columns), np.int32)
    table = csr_matrix((np.ones(len(flat)), flat, ends), (len(rows), len(keys)))
    if offsets is not None:
        table = hstack([table, csr_matrix(np.fromiter(offsets, float)[:, None])], "csr")
    # A row whose share is neither 0 nor 1 stands on both sides.
    share = np.array(shares, float)
    yes, no = np.flatnonzero(share > 0), np.flatnonzero(share < 1)
    model = LogisticRegression(C=strength, fit_intercept=False, solver="liblinear", random_state=0)
    model.fit(
        table[np.r_[yes, no]],
        np.arange(len(yes) + len(no)) < len(yes),
        np.r_[share[yes], 1 - share[no]],
    )
    fitted = zip(keys, model.coef_[0].tolist(), strict=False)
    return {key: weight for key, weight in fitted if abs(weight) >= _LEAST_WEIGHT}


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _log_odds(chance: float) -> float:
    return max(-SUREST, min(log((chance + 1e-9) / (1 - chance + 1e-9)), SUREST))
