"""`stream-norm text`."""

from collections.abc import Callable

import click

from stream_norm.cli.options import normalizer_options
from stream_norm.normalizer import Normalizer


@click.command("text")
@click.argument("words", nargs=-1, metavar="[TEXT]")
@click.option("--lang", help="The post's language.  [default: detect it]")
@click.option("--explain", is_flag=True, help="Show every candidate, its analyzers and its score.")
@normalizer_options
def command(
    words: tuple[str, ...],
    lang: str | None,
    explain: bool,
    make_normalizer: Callable[..., Normalizer],
) -> None:
    """Normalize one post, or each line of standard input."""
    one_post = words not in ((), ("-",))
    normalizer = make_normalizer(prepare=not one_post)
    if one_post:
        posts = iter([" ".join(words)])
    else:
        lines = click.get_text_stream("stdin", encoding="utf-8-sig", errors="replace")
        posts = (line.rstrip("\n") for line in lines)
    for post in posts:
        if explain:
            print(normalizer.explain(post, lang), end="\n\n", flush=True)
        else:
            print(normalizer.normalize(post, lang).normalized, flush=True)
