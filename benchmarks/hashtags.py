"""Split hashtags whose writers marked the words with capitals, after taking the capitals away.

    python benchmarks/hashtags.py --data FOLDER

FOLDER has raw/<language>*, with one post a line. The tags are those of the held-out lines, less
any that is also in the lines that the splitter's costs were set on.
"""

import argparse
import time
from pathlib import Path

import regex

from stream_norm.packs.keys import unaccent
from stream_norm.packs.pack import open_pack, shipped_packs
from stream_norm.pipeline.hashtags import HashtagSplitter
from stream_norm.training.corpus import HELD_OUT, read_part

TUNING = (2,)
# One word or several, each with a capital and then small letters. `I` and `A` are words too.
WORD = r"\p{Lu}\p{Ll}+|[IAY](?=\p{Lu}\p{Ll})"
TAG = regex.compile(rf"(?<![\w&])#((?:{WORD})+)(?!\w)")


def marked_tags(files: list[Path], parts: tuple[int, ...]) -> dict[str, list[str]]:
    """Each distinct tag in lower case, with the most words that any writer marked in it."""
    tags: dict[str, list[str]] = {}
    for line in read_part(files, parts):
        for tag in TAG.findall(line) if "#" in line else ():
            words = [word.lower() for word in regex.findall(WORD, tag)]
            tags[tag.lower()] = max(tags.get(tag.lower(), []), words, key=len)
    return tags


def is_right(found: list[str], marked: list[str]) -> bool:
    return [unaccent(word).replace("'", "") for word in found] == list(map(unaccent, marked))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--languages", nargs="+", default=["en", "es"])
    arguments = parser.parse_args()
    print("| Language | Words marked | Tags | Split as marked | CPU µs a new tag |")
    print("|---|---|---|---|---|")
    for language in arguments.languages:
        files = sorted((arguments.data / "raw").glob(f"{language}.*"))
        if not files:
            parser.error(f"no raw/{language}.* in {arguments.data}")
        tuned_on = marked_tags(files, TUNING)
        tags = {t: words for t, words in marked_tags(files, HELD_OUT).items() if t not in tuned_on}
        splitter = HashtagSplitter(open_pack(shipped_packs()[language]))
        for name, several in (("several", True), ("one", False)):
            chosen = {tag: words for tag, words in tags.items() if (len(words) > 1) == several}
            began = time.process_time()
            found = [splitter.words(tag) for tag in chosen]
            each = (time.process_time() - began) / len(chosen) * 1e6
            share = sum(map(is_right, found, chosen.values())) / len(chosen)
            print(f"| {language} | {name} | {len(chosen):,} | {share:.1%} | {each:.0f} |")


if __name__ == "__main__":
    main()
