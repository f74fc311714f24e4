"""Score mined pairs: as a plain dictionary on labelled posts, and against model-made labels."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from stream_norm.packs.entries import read_lines
from stream_norm.packs.pack import open_pack, shipped_packs
from stream_norm.training.corpus import NOT_HELD_OUT, read_part
from stream_norm.training.evaluation.scores import proportion, score, tally
from stream_norm.training.gold import GoldPost, leave_out, read_gold
from stream_norm.training.mining.embeddings import stored_vectors
from stream_norm.training.mining.miner import mine
from stream_norm.training.mining.posts import write_corpus
from stream_norm.training.recipe import read_recipe

LABELS = Path(__file__).with_name("mining-labels.tsv")


def split(data: Path, language: str) -> tuple[list[GoldPost], list[GoldPost]]:
    """The training posts and the scored ones."""
    if language == "es":
        posts = read_gold(data / "gold/es/train.norm")
        return posts[:300] + posts[470:], posts[300:470]
    dev = {post.key for post in read_gold(data / "gold/en/dev.norm")}
    posts = read_gold(data / "gold/en/lexnorm2015-train.json")
    return [p for p in posts if p.key not in dev], [p for p in posts if p.key in dev]


def tokens(post: GoldPost) -> list[tuple[str, str]]:
    labelled = zip(post.raw, post.gold, strict=True)
    return [(raw.lower(), gold.lower()) for raw, gold in labelled if gold is not None]


def dictionary(posts: list[GoldPost]) -> dict[str, str]:
    """Each token's commonest form, which may be the token itself."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for post in posts:
        for raw, gold in tokens(post):
            forms[raw][gold] += 1
    return {
        raw: max(seen, key=lambda form: (seen[form], form == raw)) for raw, seen in forms.items()
    }


def dictionary_rows(data: Path, language: str, vectors: Path) -> None:
    folder = shipped_packs()[language]
    pack, recipe = open_pack(folder), read_recipe(folder)
    train, scored = (
        leave_out(posts, pack.lists.slurs, recipe.unlabelled) for posts in split(data, language)
    )
    base, everything = dictionary(train), dictionary(train + scored)
    seeds = {raw: form for raw, form in base.items() if form and form != raw}
    with TemporaryDirectory() as scratch:
        posts = read_part([data / f"raw/{language}.txt.xz"], NOT_HELD_OUT)
        corpus = write_corpus(posts, pack.script, Path(scratch), print)
        found = mine(corpus, stored_vectors(vectors, corpus, 1, print), pack, print, seeds=seeds)
    mined = {pair.noisy: pair.found.standard for pair in found.pairs}
    pool = {(pair.noisy, pair.standard) for pair in found.candidates} | mined.items()
    reachable = {raw: form for raw, form in everything.items() if (raw, form) in pool}
    rows = {
        "base": base,
        "base with mined": mined | base,
        "oracle": base | reachable,
        "oracle+": everything,
    }
    print(f"\n{language}: {len(train):,} training posts, {len(scored):,} scored")
    print(f"{len(seeds):,} seeds, {len(mined):,} mined pairs\n")
    print("| Dictionary | Precision | Recall | F1 | 95% interval |\n|---|---|---|---|---|")
    for name, forms in rows.items():
        outcomes = ([(r, g, forms.get(r, r)) for r, g in tokens(post)] for post in scored)
        scores = score([tally(outcome) for outcome in outcomes])
        cells = [f"{each.value:.1f}" for each in (scores.precision, scores.recall, scores.f1)]
        print(f"| {name} | {' | '.join(cells)} | {scores.f1.low:.1f}-{scores.f1.high:.1f} |")


def precision_rows(language: str) -> None:
    rows = [line.split("\t") for line in read_lines(LABELS) if not line.startswith("#")]
    right = [row[3] == "1" for row in rows if row[0] == language]
    print("\n| Top | Right | 95% interval |\n|---|---|---|")
    for top in (100, 250, 500):
        share = proportion(sum(right[:top]), len(right[:top]))
        print(f"| {top} | {share.value:.1f} | {share.low:.1f}-{share.high:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=["en", "es"])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--vectors", type=Path, help="as `stream-norm mine` takes it")
    arguments = parser.parse_args()
    vectors = arguments.vectors or Path(".cache", f"{arguments.language}.vectors")
    vectors.parent.mkdir(exist_ok=True)
    dictionary_rows(arguments.data, arguments.language, vectors)
    precision_rows(arguments.language)


if __name__ == "__main__":
    main()
