"""`stream-norm text`."""

from collections.abc import Callable, Iterator

import click

from stream_norm.cli.options import normalizer_options, warn_of_no_pack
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
    warn_of_no_pack(lang, make_normalizer)
    one_post = words not in ((), ("-",))
    normalizer = make_normalizer(prepare=not one_post)
    for post in [" ".join(words)] if one_post else _standard_input():
        if explain:
            print(normalizer.explain(post, lang), end="\n\n", flush=True)
        else:
            print(normalizer.normalize(post, lang).normalized, flush=True)


def _standard_input() -> Iterator[str]:
    lines = click.get_text_stream("stdin", encoding="utf-8-sig", errors="surrogateescape")
    warned = False
    for number, line in enumerate(lines, 1):
        post = line.rstrip("\n").encode(errors="surrogateescape").decode(errors="replace")
        if not warned and post != line.rstrip("\n"):
            warned = True
            click.echo(
                f"Warning: line {number} is not UTF-8, and such bytes become U+FFFD. "
                "`stream-norm file` takes --encoding",
                err=True,
            )
        yield post
