"""Compare packs from `stream-norm train` with the English pack that they start from.

The shipped pack has learned every labelled post. So the pack to start from is here the shipped
one retrained on half of train.norm, and the other half is the user's gold. The user's posts are
held-out ones.
"""

import argparse
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from unseen import unseen_posts

from stream_norm import Normalizer
from stream_norm.packs.pack import BUILT, Pack, open_pack, shipped_packs
from stream_norm.training.build import write_model
from stream_norm.training.evaluation.scores import score, tally
from stream_norm.training.gold import GoldPost, leave_out, read_gold
from stream_norm.training.own_pack.train import train_own_pack
from stream_norm.training.recipe import read_recipe
from stream_norm.training.trainer import Trainer


def starting_pack(folder: Path, data: Path, gold: list[GoldPost]) -> Pack:
    shutil.copytree(shipped_packs()["en"], folder)
    shipped, recipe = open_pack(shipped_packs()["en"]), read_recipe(folder)
    write_model(Trainer(shipped, recipe, data).train(gold), folder / BUILT, recipe.limits)
    return open_pack(folder)


def row(name: str, pack: Pack, data: Path, seconds: str = "") -> None:
    normalizer = Normalizer(packs=[pack])
    tallies = []
    for post in leave_out(read_gold(data / "gold/en/dev.norm"), pack.lists.slurs, ()):
        output = map(str.lower, normalizer.normalize_tokens(post.raw, "en"))
        tokens = zip(post.raw, post.gold, output, strict=True)
        tallies.append(tally(token for token in tokens if token[1] is not None))
    clean = unseen_posts(data, "en", kind="clean")
    changed = sum(post.normalized != post.text for post in normalizer.normalize_many(clean, "en"))
    cells = f"{score(tallies).err.value:.1f} | {100 * changed / len(clean):.2f} | {seconds}"
    print(f"| {name} | {cells} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    gold = read_gold(data / "gold/en/train.norm")
    few, more = unseen_posts(data, "en", 2_000), unseen_posts(data, "en", 20_000)
    cases = {"2,000 posts": (few, []), "20,000 posts and gold": (more, gold[1::2])}
    print("| Pack | ERR | Clean sentences changed, % | CPU seconds |\n|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        base = Path(scratch, "base")
        row("start", starting_pack(base, data, gold[::2]), data)
        for name, (posts, labelled) in cases.items():
            start = time.process_time()
            own = train_own_pack(base, posts, labelled, Path(scratch, name))
            row(name, own.pack, data, f"{time.process_time() - start:.0f}")


if __name__ == "__main__":
    main()
