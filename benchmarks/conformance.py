"""Compare the tokenizer with twitter-text's extract.yml and Unicode's emoji-test.txt."""

import argparse
from pathlib import Path

import yaml

from stream_norm.text.tokenizer import tokenize

# The section's name in extract.yml, our kind, and how many leading characters it leaves out.
SECTIONS = {
    "mentions": ("mention", 1),
    "mentions_with_indices": ("mention", 1),
    "urls": ("url", 0),
    "urls_with_indices": ("url", 0),
    "urls_with_directional_markers": ("url", 0),
    "tco_urls_with_params": ("url", 0),
    "hashtags": ("hashtag", 1),
    "hashtags_from_astral": ("hashtag", 1),
    "hashtags_with_indices": ("hashtag", 1),
    "cashtags": ("cashtag", 1),
    "cashtags_with_indices": ("cashtag", 1),
}


def expected_text(item: str | dict) -> str:
    if isinstance(item, str):
        return item
    return next(value for key, value in item.items() if key != "indices")


def check_extraction(path: Path, verbose: bool) -> None:
    for section, cases in yaml.safe_load(path.read_bytes())["tests"].items():
        if section not in SECTIONS:
            print(f"{section}: {len(cases)} cases skipped, no such kind of token")
            continue
        kind, skip = SECTIONS[section]
        agreed = 0
        for case in cases:
            text = case["text"]
            found = [text[start + skip : end] for k, start, end in tokenize(text) if k == kind]
            expected = [expected_text(item) for item in case["expected"]]
            agreed += found == expected
            if verbose and found != expected:
                print(f"  {case['description']}")
                print(f"    theirs {expected!s:.200}\n    ours   {found!s:.200}")
        print(f"{section}: {agreed} of {len(cases)}")


def check_emoji(path: Path, verbose: bool) -> None:
    lines = [line for line in path.read_text("utf-8").splitlines() if line and line[0] != "#"]
    agreed = 0
    for line in lines:
        emoji = "".join(chr(int(code, 16)) for code in line.partition(";")[0].split())
        size = len(emoji)
        alone = tokenize(emoji) == [("emoji", 0, size)]
        glued = tokenize(f"a{emoji}b")[1:-1] == [("emoji", 1, size + 1)]
        agreed += alone and glued
        if verbose and not (alone and glued):
            print(f"  {line}")
    print(f"emoji, alone and between letters: {agreed} of {len(lines)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extract_yml", type=Path)
    parser.add_argument("emoji_test_txt", type=Path)
    parser.add_argument("--verbose", action="store_true", help="show each difference")
    arguments = parser.parse_args()
    check_extraction(arguments.extract_yml, arguments.verbose)
    check_emoji(arguments.emoji_test_txt, arguments.verbose)


if __name__ == "__main__":
    main()
