import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm.errors import StreamNormError
from stream_norm.training.evaluation.ranges import parse_ranges
from stream_norm.training.evaluation.scores import Tally, err_change, proportion, score, tally
from stream_norm.training.evaluation.systems import assign_folds
from stream_norm.training.gold import GoldPost

forms = st.sampled_from("abc")
posts = st.lists(st.lists(st.tuples(forms, forms, forms), min_size=1), min_size=1, max_size=8)


def test_measures_of_a_worked_example():
    right, wrong, missed = ("u", "you", "you"), ("r", "are", "our"), ("b", "be", "b")
    spoiled, kept = ("ill", "ill", "i'll"), ("ok", "ok", "ok")
    scores = score([tally([right, right, wrong, kept]), tally([right, missed, missed, spoiled])])
    assert (scores.needed, scores.changed, scores.right, scores.spoiled) == (6, 5, 3, 1)
    measures = (scores.err, scores.precision, scores.recall, scores.f1, scores.accuracy)
    assert [each.value for each in measures] == [33.33, 60, 50, 54.55, 50]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(posts)
def test_err_is_the_accuracy_gained_over_leaving_the_text(posts):
    tokens = [token for post in posts for token in post]
    accuracy = sum(gold == output for _, gold, output in tokens) / len(tokens)
    untouched = sum(raw == gold for raw, gold, _ in tokens) / len(tokens)
    scores = score([tally(post) for post in posts])
    assert scores.accuracy.value == pytest.approx(100 * accuracy, abs=0.01)
    if untouched == 1:
        assert scores.err is None
    else:
        expected = 100 * (accuracy - untouched) / (1 - untouched)
        assert scores.err.value == pytest.approx(expected, abs=0.01)


def test_the_bootstrap_agrees_with_the_binomial_interval():
    recall = score([Tally(1, 1, 1, n % 2, 0) for n in range(400)]).recall
    assert (recall.low, recall.high) == pytest.approx((45.1, 54.9), abs=0.8)


def test_a_paired_difference_is_free_of_the_posts_own_spread():
    before = [Tally(10, 10, n % 9, n % 9, 0) for n in range(50)]
    after = [post._replace(right=post.right + 1) for post in before]
    change = err_change(before, after)
    assert (change.low, change.value, change.high) == (10, 10, 10)


def test_wilson_interval():
    share = proportion(0, 100)
    assert (share.value, share.low, round(share.high, 1)) == (0, 0, 3.7)
    assert proportion(0, 0) is None


def test_ranges_include_both_ends():
    ranges = parse_ranges("1-3, 5,8-")
    assert [n for n in range(10) if n in ranges] == [1, 2, 3, 5, 8, 9]


@pytest.mark.parametrize("text", ["", "a-b", "-3", "5-2", "1-2-3", "1,,2"])
def test_bad_ranges_are_refused(text):
    with pytest.raises(StreamNormError):
        parse_ranges(text)


def test_copies_of_a_post_share_a_fold():
    texts = ["@ann hi u", "b", "c", "@bob Hi U", "d"]
    posts = [GoldPost(tuple(text.split()), tuple(text.split())) for text in texts]
    assert assign_folds(posts, 2) == [0, 1, 0, 0, 1]
    with pytest.raises(StreamNormError, match="5 distinct posts; there are 4"):
        assign_folds(posts, 5)
