"""Build a pack from its language's folder and the data that its recipe names."""

import gzip
from collections.abc import Callable, Collection
from dataclasses import asdict, replace
from pathlib import Path

import orjson

from stream_norm.errors import StreamNormError
from stream_norm.packs.model import Model
from stream_norm.packs.pack import MANIFEST, QUIET_CHUNKS, Pack, open_pack
from stream_norm.packs.storage import write_table
from stream_norm.pipeline.decisions import KEEP, Decider
from stream_norm.training.case_odds import learn_case_odds
from stream_norm.training.corpus import COUNTED, NOT_HELD_OUT, count
from stream_norm.training.gold import read_gold
from stream_norm.training.quiet_chunks import quiet_chunks
from stream_norm.training.rare_decisions import rare_decisions
from stream_norm.training.recipe import Limits, Recipe, read_recipe
from stream_norm.training.staging import staged_pack, write_manifest
from stream_norm.training.tables import write_tables
from stream_norm.training.trainer import Trainer


def build_pack(
    folder: Path,
    data: Path,
    disabled_categories: Collection[str] = (),
    report: Callable[[str], None] = lambda step: None,
) -> Pack:
    """Build `folder`/pack. The same sources give the same bytes."""
    recipe = read_recipe(folder)
    sources = recipe.sources
    for name in (*sources.raw, *sources.clean, *sources.gold, *sources.cased):
        if not (data / name).is_file():
            raise StreamNormError(f"{data / name}, which the recipe names, is missing")
    gold = [post for name in sources.gold for post in read_gold(data / name)]
    with staged_pack(folder) as built:
        report("counting words")
        posts = count(recipe.lines(data, sources.raw, NOT_HELD_OUT), recipe.script)
        clean = count(recipe.lines(data, sources.clean, COUNTED), recipe.script)
        report("writing the vocabulary and its index")
        write_tables(recipe, posts, clean, built)
        del posts, clean
        learn_case_odds(recipe, data, built)
        report(f"training on {len(gold):,} labelled posts")
        pack = Trainer(open_untrained(recipe, built), recipe, data, disabled_categories).train(gold)
        report("deciding about each word of the vocabulary")
        write_model(pack, built, recipe.limits)
    return open_pack(folder)


def open_untrained(recipe: Recipe, built: Path) -> Pack:
    """Complete a folder of tables with an empty model, and open it."""
    _write(built, recipe.language, Model(), {})
    return open_pack(built)


def write_model(pack: Pack, built: Path, limits: Limits) -> None:
    decider = Decider(replace(pack, decisions=None))
    words = {*pack.vocabulary.words, *pack.model.pairs}
    decisions = ((word, decider.decide(word, pack.vocabulary.stats(word))) for word in words)
    lines = {word: decision.encode() for word, decision in decisions if decision != KEEP}
    lines |= rare_decisions(pack, decider)
    _write(built, pack.language, pack.model, lines)
    quiet = "\n".join(quiet_chunks(open_pack(built), limits.quiet_chunks))
    (built / QUIET_CHUNKS).write_bytes(gzip.compress(quiet.encode(), mtime=0))


def _write(built: Path, language: str, model: Model, decisions: dict[str, str]) -> None:
    for name in (MANIFEST, QUIET_CHUNKS, "decisions.marisa"):
        (built / name).unlink(missing_ok=True)
    (built / "model.json").write_bytes(orjson.dumps(asdict(model)))
    write_table(built / "decisions.marisa", decisions)
    write_manifest(built, language)
    (built / QUIET_CHUNKS).write_bytes(gzip.compress(b"", mtime=0))
