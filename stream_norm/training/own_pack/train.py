"""Add a user's posts to the counts of a shipped pack, mine them, and build the pack anew."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from stream_norm.packs.model import Model
from stream_norm.packs.pack import Pack, open_pack
from stream_norm.training.build import open_untrained, write_model
from stream_norm.training.corpus import Counts, count
from stream_norm.training.gold import GoldPost
from stream_norm.training.mined_pairs import MinedPair, write_mined
from stream_norm.training.mining.embeddings import has_enough, train_vectors
from stream_norm.training.mining.miner import Findings, mine
from stream_norm.training.mining.posts import Corpus, Report, write_corpus
from stream_norm.training.own_pack.blend import Pairs, blended, joined_pairs, own_share
from stream_norm.training.own_pack.inherit import counts_of, dictionary_of, mined_pairs_of
from stream_norm.training.own_pack.labels import labelled_forms, new_slang
from stream_norm.training.recipe import Recipe, read_recipe
from stream_norm.training.staging import staged_pack
from stream_norm.training.tables import write_tables
from stream_norm.training.trainer import Trainer

_DICTIONARY, _MINED, _NOTICE = "dictionary.txt", "mined.tsv", "NOTICE"


class OwnPack(NamedTuple):
    pack: Pack
    posts: int
    findings: Findings


def train_own_pack(
    base: Path,
    posts: Iterable[str],
    gold: Sequence[GoldPost],
    output: Path,
    threads: int = 1,
    report: Report = lambda step: None,
) -> OwnPack:
    """Write `output`/pack. `base` is a language's folder, with its lists and its built pack."""
    shipped, recipe = open_pack(base), read_recipe(base)
    # The quirks of the shipped gold are not the user's.
    recipe = replace(recipe, unlabelled=frozenset(), first_word_labels=False, stray_labels=0)
    own = labelled_forms(shipped, recipe, gold)
    lists = replace(recipe.lists, replacements=recipe.lists.replacements | new_slang(shipped, own))
    output.mkdir(parents=True, exist_ok=True)
    with staged_pack(output) as built:
        corpus = write_corpus(posts, shipped.script, built.parent, report)
        findings = Findings(corpus.counts)
        if has_enough(corpus):
            findings = mine(corpus, train_vectors(corpus, threads, report), shipped, report)
        else:
            report("too few posts to mine")

        report("adding the posts to the shipped pack's counts")
        _write_tables(shipped, replace(recipe, lists=lists), corpus, findings, built)
        pack = open_untrained(recipe, built)
        start = replace(pack, lists=shipped.lists, model=shipped.model)
        pack = replace(pack, model=_model(start, recipe, gold, own, report))
        report("deciding about each word of the vocabulary")
        write_model(pack, built, recipe.limits)
    if (base / _NOTICE).exists():
        shutil.copyfile(base / _NOTICE, output / _NOTICE)
    return OwnPack(open_pack(output), corpus.posts, findings)


def _write_tables(
    shipped: Pack, recipe: Recipe, corpus: Corpus, findings: Findings, built: Path
) -> None:
    scratch = built.parent
    posts, clean = counts_of(shipped)
    write_mined(scratch / _MINED, _joined_mined(shipped, posts, findings))
    (scratch / _DICTIONARY).write_text("\n".join(dictionary_of(shipped)), "utf-8")
    own = count(corpus.lines(), shipped.script)
    for name, counted in vars(own).items():
        getattr(posts, name).update(counted)
    del own
    sources = replace(recipe.sources, dictionaries=[_DICTIONARY])
    recipe = replace(recipe, folder=scratch, sources=sources)
    write_tables(recipe, posts, clean, built)
    # Whatever else the pack holds, such as a character model, is kept as it is.
    for path in shipped.folder.iterdir():
        if not (built / path.name).exists():
            shutil.copyfile(path, built / path.name)


def _joined_mined(shipped: Pack, counts: Counts, findings: Findings) -> list[MinedPair]:
    """A word's pairs come from the corpus that has seen it more often."""
    ours = [p for p in findings.candidates if findings.counts[p.noisy] > counts.words[p.noisy]]
    replaced = {pair.noisy for pair in ours}
    return [*(pair for pair in mined_pairs_of(shipped) if pair.noisy not in replaced), *ours]


def _model(
    pack: Pack, recipe: Recipe, gold: Sequence[GoldPost], own: Pairs, report: Report
) -> Model:
    """`pack` has the shipped model and lists, so that the new slang gives no label away."""
    model = pack.model
    if share := own_share(model.pairs, own):
        report(f"training on {len(gold):,} labelled posts, with a weight of {share:.0%}")
        model = blended(model, Trainer(pack, recipe).train(gold).model, share)
    elif gold:
        report(f"learning the replacements of {len(gold):,} labelled posts")
    return replace(model, pairs=joined_pairs(pack.model.pairs, own))
