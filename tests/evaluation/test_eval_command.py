import json
import re
import shutil

import pytest
from click.testing import CliRunner

from stream_norm.categories import TAXONOMY
from stream_norm.cli.main import main
from stream_norm.training.corpus import part_of

# In a post, `u>you` is a token that the gold changes.
POSTS = [
    "thx>thanks ppl>people",
    "u>you are gud>good",
    "nite>knight xxyzzy>plugh",
    "pls see screen>screenshot shot>",
]


def run(*arguments):
    return CliRunner().invoke(main, ["eval", *map(str, arguments)])


def report(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def counts(scores):
    return [scores[name] for name in ("needed", "changed", "right", "spoiled")]


@pytest.fixture
def gold(tmp_path):
    def write(posts=POSTS, name="posts.norm"):
        def line(token):
            raw, changes, form = token.partition(">")
            return f"{raw}\t{form if changes else raw}\n"

        text = "\n".join("".join(map(line, post.split())) for post in posts)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_every_measure_of_a_small_file(pack, gold):
    found = report(gold(), "--pack", pack)
    assert found["warnings"] == []
    assert found["errors"] is None
    assert counts(found["scores"]) == [8, 8, 6, 1]
    assert found["scores"]["err"]["value"] == 62.5
    assert counts(found["baseline"]) == [8, 1, 1, 0]  # of these, the pack's gold has only `u`
    candidates = found["candidates"]
    assert candidates["coverage"]["value"] == 75
    assert candidates["selection_precision"]["value"] == 100
    assert (candidates["ranks"]["1"], candidates["ranks"]["absent"]) == (6, 2)
    categories = {row["name"]: row for row in found["categories"]}
    assert tuple(categories) == TAXONOMY
    assert categories["split"]["proposed_by"] == {"merge": 2}
    assert sum(row["needed"] for row in categories.values()) == 8
    assert sum(row["spoiled"] for row in categories.values()) == 1
    assert sum(row["changed"] for row in found["analyzers"]) == 8
    assert sum(band["edits"] for band in found["calibration"]) == 7  # a merge is one edit


def test_gold_detection_takes_the_best_candidate_however_unsure(pack, gold):
    found = report(gold(POSTS[:2]), "--pack", pack, "--min-confidence", 1)
    assert found["scores"]["recall"]["value"] < 100
    assert found["candidates"]["gold_detection"]["value"] == 100


def test_errors_are_listed_only_for_the_posts_asked_for(pack, gold):
    found = report(gold(), "--pack", pack, "--errors", "all")
    kinds = {error["raw"]: error["kind"] for error in found["errors"]}
    assert kinds == {"nite": "miscorrected", "xxyzzy": "missed", "pls": "spoiled"}
    text = run(gold(), "--pack", pack, "--errors", "3").stdout
    assert "spoiled pls -> please" in text
    assert "xxyzzy" not in text
    assert "assigned automatically" in text


def test_choosing_posts(pack, gold):
    other = gold(["THX PPL"], "other.norm")
    found = report(gold(), "--pack", pack, "--posts", "0-2", "--except", other, "--part", "2-")
    assert counts(found["scores"]) == [4, 3, 2, 0]
    assert counts(found["parts"]["2-"]) == [2, 1, 0, 0]


def test_tokens_left_out_are_counted_by_reason(pack, gold):
    found = report(gold(["q bw>badword q u>you"]), "--pack", pack)
    assert found["scores"]["tokens"] == 1
    assert found["left_out"] == {
        "the labellers could not change the word": 2,
        "the gold writes a slur": 1,
    }


def test_case_counts_only_when_it_is_restored(pack, gold):
    path = gold(["Thx>thanks the>The"])
    assert counts(report(path, "--pack", pack)["scores"]) == [1, 1, 1, 0]
    found = report(path, "--pack", pack, "--restore-case")
    assert counts(found["scores"]) == [2, 1, 0, 0]
    assert found["categories"][-1]["name"] == "capitalization"
    assert found["candidates"]["tokens"] == 1


def test_lexnorm2015_in_the_expanded_style(pack, tmp_path):
    path = tmp_path / "posts.json"
    path.write_text(json.dumps([{"input": ["TY", "People"], "output": ["thank you", "people"]}]))
    assert report(path, "--pack", pack, "--style", "expanded")["scores"]["f1"]["value"] == 100
    assert report(path, "--pack", pack)["scores"]["f1"]["value"] == 0


def test_scoring_a_pack_on_its_own_gold_is_warned_of_even_in_a_copy(pack, tmp_path):
    assert "was trained on this file" in run(pack / "gold.norm", "--pack", pack).stdout
    copy = shutil.copy(pack / "gold.norm", tmp_path / "renamed.norm")
    assert "seems to have been trained" in run(copy, "--pack", pack, "--json").stderr


def test_training_starts_afresh(pack, gold, codes):
    old, word = next(iter(codes.items()))
    training = gold(
        [f"{a} see u>you wxk>night" for a in ["a", "the", "good", "i", "is"]], "train.norm"
    )
    scored = gold([f"see {old}>{word}", "see wxk>night", "a see u>you wxk>night"])
    found = report(scored, "--pack", pack, "--train", training, "--errors", "0", "--part", "1")
    assert [(error["raw"], error["rank"]) for error in found["errors"]] == [(old, None)]
    assert found["baseline"]["right"] == 3
    assert found["candidates"]["ranks"]["absent"] == 1
    assert found["warnings"][0].startswith("1 of the 3 scored posts are also training posts")


def test_cross_validation_never_sees_the_post_that_it_scores(pack, gold, codes):
    once = [f"see {code}>{word}" for code, word in list(codes.items())[:7]]
    often = [f"{word} u>you wxk>night" for word in ["a", "the", "good", "i", "is", "are"]]
    path = gold([*once, *once, *often])
    found = report(path, "--pack", pack, "--folds", 2, "--part", "0-13")
    assert found["scores"]["posts"] == 20
    assert found["parts"]["0-13"]["right"] == 0
    assert found["candidates"]["ranks"]["absent"] == 14
    assert found["baseline"]["right"] == 12


def test_ablation_finds_the_analyzer_that_matters(pack, gold):
    rows = report(gold(), "--pack", pack, "--ablate")["ablations"]
    changes = {row["analyzer"]: row["change"]["value"] for row in rows}
    assert (changes["merge"], changes["accents"]) == (-25, 0)
    assert "style" not in changes


def test_only_held_out_clean_sentences_count(pack, gold, tmp_path):
    lines = [f"{'thx' if n % 3 else 'good'} {n}00" for n in range(300)]
    (tmp_path / "clean.txt").write_text("\n".join(lines))
    held = [line for line in lines if part_of(line) == 0]
    clean = report(gold(), "--pack", pack, "--clean", tmp_path / "clean.txt")["clean"]
    assert (clean["sentences"], clean["changed"]) == (len(held), sum("thx" in s for s in held))


def test_a_post_stays_text_in_the_page_and_the_terminal(pack, gold, tmp_path):
    path = gold([*POSTS, "<script \x1b[2J xx><img/onerror=1"], "<b>.norm")
    page = tmp_path / "report.html"
    result = run(path, "--pack", pack, "--html", page, "--ablate", "--errors", "all")
    assert "\\x1b[2J" in result.stdout
    html = page.read_text()
    assert "&lt;script" in html
    assert not re.search("<script|<img/|<b>", html)
    assert re.findall(r'(?:src|href)="(\w+)', html) == ["data"] * 5


def test_a_file_that_needs_no_change_has_no_err(pack, gold, tmp_path):
    found = report(gold(["good night"]), "--pack", pack, "--html", tmp_path / "report.html")
    assert found["scores"]["err"] is None
    assert found["scores"]["accuracy"]["value"] == 100


def test_a_page_without_a_right_candidate(pack, gold, tmp_path):
    report(gold(["xxyzzy>plugh"]), "--pack", pack, "--html", tmp_path / "report.html")
    assert "plugh" in (tmp_path / "report.html").read_text()


def test_the_language_is_detected_for_the_shipped_packs(gold):
    found = report(gold(["mañana vamos a la playa con mis amigos tmb>también"]))
    assert (found["language"], found["scores"]["right"]) == ("es", 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--posts", "9-"], "has posts 0-3"),
        (["--errors", "x"], "such as 0-299"),
        (["--folds", "9"], "9 folds need"),
        (["--lang", "xx"], "no pack for 'xx'"),
        (["--lang", "es"], "--pack is for en"),
        (["--html", "notes.norm"], "ends in .html"),
        (["--html", "absent/report.html"], "no folder"),
        (["--disable-analyzers", "oracle"], "unknown analyzer"),
    ],
)
def test_bad_options_name_their_cause(pack, gold, arguments, cause):
    result = run(gold(), "--pack", pack, *arguments)
    assert result.exit_code != 0
    assert cause in result.stderr
