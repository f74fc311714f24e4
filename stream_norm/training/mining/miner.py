"""From a corpus and its vectors to pairs and names."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gensim.models import KeyedVectors

from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import KNOWN, NAME
from stream_norm.training.mined_pairs import MinedPair
from stream_norm.training.mining.candidates import candidates
from stream_norm.training.mining.pairs import Pair, best_pair
from stream_norm.training.mining.pool import Pool
from stream_norm.training.mining.posts import Corpus, Report
from stream_norm.training.mining.usage import Usage, usage_of

LEAST_SCORE = 0.4
_NAME_COUNT = 5
_NAME_CAPITALS, _NOISE_CAPITALS = 0.7, 0.5
# In lower case, a name shows by its neighbours: this many of the nearest ten are names.
_NAME_NEIGHBOURS, _NAME_COUNT_BY_NEIGHBOURS = 8, 15
_MOSTLY_CUT = 0.5
_REPORT_EVERY = 5_000


@dataclass
class Findings:
    counts: Mapping[str, int]
    pairs: list[Pair] = field(default_factory=list)  # best first
    names: list[str] = field(default_factory=list)  # commonest first
    candidates: list[MinedPair] = field(default_factory=list)
    usage: dict[str, Usage] = field(default_factory=dict)  # of the pairs' and names' words


def listed_seeds(pack: Pack) -> dict[str, str]:
    """The listed words that are always noise. Labelled posts give none: they train the ranker."""
    listed = pack.lists.replacements
    return {word: readings[0] for word, readings in listed.items() if word not in readings}


def mine(
    corpus: Corpus,
    vectors: KeyedVectors,
    pack: Pack,
    report: Report,
    least_score: float = LEAST_SCORE,
    seeds: Mapping[str, str] | None = None,
) -> Findings:
    counts, flags = corpus.counts, pack.vocabulary.flags
    seeds = listed_seeds(pack) if seeds is None else seeds
    pool = Pool(vectors, counts, pack, seeds)
    findings = Findings(counts)
    pairs: dict[str, Pair] = {}
    among_names: dict[str, bool] = {}
    for number, (word, near) in enumerate(pool.nearest(pool.unknown)):
        if number % _REPORT_EVERY == 0:
            report(f"pairing unknown words, {number:,} of {len(pool.unknown):,}")
        paraphrases = pool.paraphrases(word, near)
        findings.candidates += candidates(word, counts[word], paraphrases)
        if word in seeds or flags(word) & KNOWN:
            continue
        if (pair := best_pair(word, paraphrases, counts, pack)) and pair.score >= least_score:
            pairs[word] = pair
        if counts[word] >= _NAME_COUNT and not word.endswith("'s"):
            names = sum(flags(other) == NAME for other in near[:10])
            among_names[word] = (
                names >= _NAME_NEIGHBOURS and counts[word] >= _NAME_COUNT_BY_NEIGHBOURS
            )

    report("looking up capitals and examples")
    for word, posts in corpus.samples({*pairs, *among_names}).items():
        usage = findings.usage[word] = usage_of(word, posts, pack.script)
        if usage.cut >= _MOSTLY_CUT:
            continue
        if word in pairs and usage.capitals < _NOISE_CAPITALS:
            findings.pairs.append(pairs[word])
        elif word in among_names and (usage.capitals >= _NAME_CAPITALS or among_names[word]):
            findings.names.append(word)
    findings.pairs.sort(key=lambda pair: (-pair.score, pair.noisy))
    findings.names.sort(key=lambda word: (-counts[word], word))
    findings.candidates.sort(key=lambda pair: pair.noisy)
    return findings
