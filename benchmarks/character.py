"""Measure the character model: as a normalizer, as a source of candidates, and its time."""

import argparse
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from math import ceil
from pathlib import Path

from rapidfuzz.distance import Levenshtein
from unseen import unseen_posts

from stream_norm.board.board import Board, Reach
from stream_norm.board.character import Decoder
from stream_norm.board.character_model import FILE, CharacterModel, Recurrence
from stream_norm.packs.pack import Pack, open_pack, shipped_packs
from stream_norm.text.case import Shape
from stream_norm.text.tokenizer import tokenize
from stream_norm.training.character.build import FULL, clean_counts, training_pairs
from stream_norm.training.character.crf import train_crf
from stream_norm.training.corpus import keyed_tokens
from stream_norm.training.evaluation.scores import Tally, err_change, score, tally
from stream_norm.training.evaluation.systems import Workbench
from stream_norm.training.gold import GoldPost, read_gold
from stream_norm.training.labels import label_words
from stream_norm.training.recipe import read_recipe
from stream_norm.training.rows import count_forms

# Both kinds of training see each labelled word three times.
GOLD_ONLY = replace(FULL, repeats=1, unchanged=0, corrupted=0, epochs=3)
WITH_NOISE = replace(FULL, repeats=3, unchanged=30_000, corrupted=30_000, epochs=1)
FOLDS = 5


def split(data: Path, pack: Pack) -> tuple[list[GoldPost], list[GoldPost]]:
    """The posts to train on, and those to score."""
    usable = Workbench(pack).usable
    posts = usable(read_gold(data / "gold" / pack.language / "train.norm"))
    if pack.language == "en":
        return posts, usable(read_gold(data / "gold/en/dev.norm"))
    return posts[:300] + posts[470:], posts[300:470]


def report_alone(
    name: str, decoder: Decoder | None, pack: Pack, posts: list[GoldPost]
) -> list[Tally]:
    """Give each word its likeliest reading, with no ranker and no context."""

    @cache
    def answer(token: str) -> str:
        for kind, start, end in reversed(tokenize(token) if decoder else []):
            word = pack.script.fold(token[start:end])
            if kind == "word" and (readings := decoder.readings(word)):
                best = max(readings, key=lambda reading: reading[1])[0]
                if best != word:
                    token = token[:start] + best + token[end:]
        return token

    tallies, errors, words = [], 0, 0
    for post in posts:
        labelled = zip(post.raw, post.gold, strict=True)
        tokens = [(raw, gold, answer(raw)) for raw, gold in labelled if gold is not None]
        reference, output = (" ".join(token[side] for token in tokens).split() for side in (1, 2))
        errors += Levenshtein.distance(reference, output)
        words += len(reference)
        tallies.append(tally(tokens))
    wer, err = 100 * errors / words, score(tallies).err
    print(f"| {name} | {wer:.2f} | {err.value:.1f} ({err.low:.1f} to {err.high:.1f}) |")
    return tallies


def compare(data: Path, pack: Pack, shipped: CharacterModel) -> None:
    training, scored = split(data, pack)
    forms = count_forms(label_words(post, pack.script) for post in training)
    gold = [
        (word, form)
        for word, counts in forms.items()
        for form, times in counts.items()
        for _ in range(ceil(times**0.5))
    ]
    counts = clean_counts(read_recipe(pack.folder.parent), data, FULL)
    states = shipped.recurrence
    no_states = Recurrence(states.inputs[:, :0], states.feedback[:0, :0])
    print("| Model | WER | ERR |")
    report_alone("no change", None, pack, scored)
    for material, effort in (("gold", GOLD_ONLY), ("gold and noise", WITH_NOISE)):
        pairs = training_pairs(gold, [], counts, effort)
        tallies = []
        for features, recurrence in (("n-grams", no_states), ("n-grams and states", states)):
            model = train_crf(pairs, shipped.alphabet, recurrence, effort.epochs)
            decoder = Decoder(model, pack.vocabulary)
            tallies.append(report_alone(f"{material}, {features}", decoder, pack, scored))
        gain = err_change(*tallies)
        print(f"ERR from the states: {gain.value:+.1f} ({gain.low:+.1f} to {gain.high:+.1f})")
    report_alone("shipped, no gold", Decoder(shipped, pack.vocabulary), pack, scored)


def coverage(data: Path, pack: Pack, shipped: CharacterModel) -> None:
    """Of the words that need a change, how many have their right form among the candidates."""
    # The pack's `lookup` has seen these posts, so the other folds stand in for it.
    board, decoder = Board(pack, {"lookup", "character"}), Decoder(shipped, pack.vocabulary)
    training, scored = split(data, pack)
    changes = [
        [pair for pair in label_words(post, pack.script).words.values() if pair[0] != pair[1]]
        for post in training + scored
    ]
    fold_of = [at % FOLDS for at in range(len(training))] + [None] * len(scored)
    folds_with: dict[tuple[str, str], set[int]] = {}
    for pairs, fold in zip(changes[: len(training)], fold_of, strict=False):
        for pair in pairs:
            folds_with.setdefault(pair, set()).add(fold)

    @cache
    def proposers(word: str, form: str) -> tuple[bool, bool]:
        stats = pack.vocabulary.stats(word)
        reach = board.reach(word, stats)
        return (
            form in board.vote(board.examine(word, stats, reach), reach),
            reach is Reach.GUESS and form in dict(decoder.readings(word)),
        )

    found = {"training": Counter(), "scored": Counter()}
    for pairs, fold in zip(changes, fold_of, strict=True):
        for word, form in pairs:
            by_board, by_model = proposers(word, form)
            by_board |= bool(folds_with.get((word, form), set()) - {fold})
            found["scored" if fold is None else "training"].update(
                words=1,
                board=by_board,
                built=by_board or (by_model and word in pack.vocabulary.words),
                every=by_board or by_model,
            )
    print(
        "| Posts | Words to change | Board | With the model for vocabulary words | For all words |"
    )
    for name, n in found.items():
        cells = [
            f"{100 * n[key] / n['words']:.1f} ({n[key]})" for key in ("board", "built", "every")
        ]
        print(f"| {name} | {n['words']} | {' | '.join(cells)} |")


def timing(data: Path, pack: Pack, shipped: CharacterModel) -> None:
    board, decoder = Board(pack, {"character"}), Decoder(shipped, pack.vocabulary)
    posts = unseen_posts(data, pack.language, 10_000)
    tokens = [key for post in posts for key, shape in keyed_tokens(post) if shape is Shape.LOWER]
    stats = pack.vocabulary.stats
    new = [
        word
        for word in dict.fromkeys(tokens)
        if not any(stats(word)) and board.reach(word, stats(word)) is Reach.GUESS
    ]
    print(f"{len(new):,} new words in {len(posts):,} unseen posts")
    for name, work in (
        ("board", lambda w: board.vote(board.examine(w, stats(w), Reach.GUESS), Reach.GUESS)),
        ("character model", decoder.readings),
    ):
        start = time.process_time()
        for word in new:
            work(word)
        print(f"{name}: {1e6 * (time.process_time() - start) / len(new):.0f} µs of CPU a word")


def main() -> None:
    parts = {part.__name__: part for part in (compare, coverage, timing)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--languages", nargs="+", choices=["en", "es"], default=["en", "es"])
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    for language in options.languages:
        folder = shipped_packs()[language]
        pack, shipped = open_pack(folder), CharacterModel.load(folder / FILE)
        for name in options.parts:
            print(f"\n{pack.id}: {name}", flush=True)
            parts[name](options.data, pack, shipped)


if __name__ == "__main__":
    main()
