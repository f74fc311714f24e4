"""Posts that no pack was built from, with handles and links as varied as in a real feed."""

import random
import re
import string
from pathlib import Path

from stream_norm.training.corpus import HELD_OUT, read_part

_SCRUBBED = re.compile(r"@user\b|https?://\S+")


def unseen_posts(data: Path, language: str, most: int = 20_000, kind: str = "raw") -> list[str]:
    rng = random.Random(0)

    def letters(length: int) -> str:
        return "".join(rng.choices(string.ascii_letters + string.digits, k=length))

    def varied(match: re.Match[str]) -> str:
        return (
            f"@{letters(rng.randint(6, 14))}"
            if match[0][0] == "@"
            else f"https://t.co/{letters(10)}"
        )

    posts = [post for post in read_part([data / kind / f"{language}.txt.xz"], HELD_OUT) if post]
    rng.shuffle(posts)
    return [_SCRUBBED.sub(varied, post) for post in posts[:most]]
