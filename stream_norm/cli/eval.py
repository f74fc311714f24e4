"""`stream-norm eval`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click
import orjson

from stream_norm.cli.options import EXISTING_FILE, EXISTING_FOLDER, normalizer_options, setting
from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.packs.pack import Pack, open_pack, pack_language, shipped_packs
from stream_norm.training.evaluation.clean import held_out
from stream_norm.training.evaluation.ranges import ALL, PostRanges, parse_ranges
from stream_norm.training.evaluation.report import Plan, evaluate
from stream_norm.training.evaluation.systems import System, Workbench
from stream_norm.training.evaluation.text import as_text
from stream_norm.training.gold import GoldPost, read_gold

_OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)
_DETECTED_POSTS = 100


class _Ranges(click.ParamType):
    name = "posts"

    def convert(self, value: Any, param: Any, ctx: Any) -> PostRanges:
        try:
            return parse_ranges(value)
        except StreamNormError as error:
            self.fail(str(error), param, ctx)


@click.command("eval")
@click.argument("gold", type=EXISTING_FILE)
@click.option("--lang", help="The posts' language.  [default: that of --pack, or detected]")
@click.option(
    "--train", multiple=True, type=EXISTING_FILE, help="Train on this first. May be repeated."
)
@click.option("--folds", type=click.IntRange(2), help="Cross-validate, with this many folds.")
@setting("--data", type=EXISTING_FOLDER, help="Where the recipe's clean text is, for training.")
@click.option("--posts", type=_Ranges(), default="all", help="Score only these: 0-299,470-")
@click.option(
    "--except", "excepted", type=EXISTING_FILE, help="Score no post that this gold file has."
)
@click.option("--part", multiple=True, type=_Ranges(), help="Also score these posts apart.")
@click.option("--errors", type=_Ranges(), help="List the errors of these posts, or of `all`.")
@click.option(
    "--clean", type=EXISTING_FILE, help="Correct sentences: count the held-out ones changed."
)
@click.option("--ablate", is_flag=True, help="Score again without each analyzer. Slow.")
@click.option("--brief", is_flag=True, help="Of the tables, print only the scores.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--html", type=_OUTPUT, help="Also write a page, with plots and the worst errors.")
@normalizer_options
def command(
    gold: Path,
    lang: str | None,
    train: Sequence[Path],
    folds: int | None,
    data: Path | None,
    posts: PostRanges,
    excepted: Path | None,
    part: Sequence[PostRanges],
    errors: PostRanges | None,
    clean: Path | None,
    ablate: bool,
    brief: bool,
    as_json: bool,
    html: Path | None,
    make_normalizer: "partial[Normalizer]",
) -> None:
    """Score a pack on labelled posts.

    GOLD is in the MultiLexNorm, LexNorm2015 or TweetNorm format. Its posts count from 0.
    """
    if train and folds:
        raise click.UsageError("give --train or --folds, not both")
    if html:
        from stream_norm.training.evaluation.page import as_page  # needs matplotlib

        if html.suffix.lower() not in (".html", ".htm"):
            raise StreamNormError(f"--html needs a name that ends in .html, not {html}")
        if not html.parent.is_dir():
            raise StreamNormError(f"cannot write {html}: there is no folder {html.parent}")
    settings = make_normalizer.keywords
    labelled = read_gold(gold)
    training = [post for path in train for post in read_gold(path)]
    skipped = {post.key for post in read_gold(excepted)} if excepted else set()
    numbers = [n for n, post in enumerate(labelled) if n in posts and post.key not in skipped]
    for chosen in (posts, *part, *([errors] if errors else [])):
        if not any(number in chosen for number in numbers):
            raise StreamNormError(
                f"no post to score in `{chosen.name}`: {gold} has posts 0-{len(labelled) - 1}, "
                f"of which --posts and --except leave {len(numbers):,}"
            )
    pack = _pack(lang, settings, labelled)
    bench = Workbench(pack, data, settings["disable_categories"], partial(click.echo, err=True))
    shown = errors or (ALL if html else None)
    plan = Plan("", settings, part, shown, held_out(clean) if clean else (), ablate)

    systems: Iterable[System]
    if folds:
        method = f"{folds}-fold cross-validation"
        systems = bench.cross_validated(labelled, folds, numbers)
    elif train:
        method = f"trained on {', '.join(path.name for path in train)}"
        systems = [bench.trained_on(training, labelled, numbers)]
    else:
        method = "the pack as built"
        systems = [bench.as_built(gold, labelled, numbers)]
    scope = "" if posts is ALL else f", posts {posts.name}"
    scope += f", except the posts of {excepted.name}" if excepted else ""
    report = evaluate(
        bench, labelled, systems, replace(plan, title=f"{gold.name}{scope}: {method}")
    )
    if html:
        html.write_text(as_page(report), "utf-8")
    if not errors:
        report = replace(report, errors=None)
    if as_json:
        for warning in report.warnings:
            click.echo(f"WARNING: {warning}", err=True)
        click.echo(orjson.dumps(report, option=orjson.OPT_INDENT_2))
    else:
        click.echo(as_text(report, brief))


def _pack(lang: str | None, settings: Mapping[str, Any], posts: Sequence[GoldPost]) -> Pack:
    normalizer = Normalizer(**settings)  # which checks the settings
    own = {pack_language(folder): folder for folder in settings["packs"]}
    named = own or settings["languages"]
    if not lang and len(named) == 1:
        (lang,) = named
    if lang:
        language = normalizer.normalize("", lang).lang
    else:
        results = normalizer.normalize_many(post.text for post in posts[:_DETECTED_POSTS])
        language = Counter(result.lang for result in results).most_common(1)[0][0]
    folders = shipped_packs() | own
    if language not in folders:
        raise StreamNormError(f"no pack for {language!r}: give --lang, one of {', '.join(folders)}")
    if own and language not in own:
        raise StreamNormError(f"--pack is for {', '.join(own)}, and the posts are {language}")
    return open_pack(folders[language])
