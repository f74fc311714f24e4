import random
from collections import Counter

from stream_norm.posts.rising import EXAMPLE_LENGTH, RisingWords


def feed(rising, posts, lang="en"):
    for number, words in enumerate(posts):
        rising.add(f"{number} {' '.join(words)}", lang, words)


def test_a_new_word_rises_and_a_steady_or_fading_one_does_not():
    rising = RisingWords(window=100)
    feed(rising, [["steady", "fading", *["grows"] * (n % 10 == 0)] for n in range(300)])
    feed(rising, [["steady", "Zorb" if n % 2 else "grows"] for n in range(100)])
    new, grown = rising.top()
    assert (rising.recent_posts, rising.earlier_posts) == (100, 300)
    assert (new.word, new.recent, new.earlier) == ("Zorb", 50, 0)
    assert (grown.word, grown.recent, grown.earlier, round(grown.growth)) == ("grows", 50, 30, 5)
    assert len(set(new.examples)) == 3
    assert all("Zorb" in example for example in new.examples)


def test_spellings_count_together_once_a_post_and_languages_apart():
    rising = RisingWords()
    feed(rising, [["zorb", "zorb"], ["Zorb"], ["Zorb"], ["once"]])
    feed(rising, [["zorb"]], "es")
    assert [(w.word, w.lang, w.recent, w.growth) for w in rising.top()] == [("Zorb", "en", 3, None)]


def test_reposts_are_no_trend():
    rising = RisingWords()
    for _ in range(50):
        rising.add("buy zorb", "en", ["zorb"])
    assert rising.top() == []


def test_an_example_is_one_short_line_around_the_word():
    rising = RisingWords()
    rising.add("before\n" * 500 + "zorb" + " after" * 500, "en", ["zorb"])
    (example,) = rising.top(least=1)[0].examples
    assert "before zorb after" in example
    assert len(example) <= EXAMPLE_LENGTH + 2


def test_memory_is_bounded_and_a_common_word_survives_a_flood():
    rising = RisingWords(window=400, capacity=20)
    rare = (f"w{n:x}x{n % 7}" for n in range(10**6))
    feed(rising, ([next(rare), next(rare), *["zorb"] * (n >= 9600)] for n in range(10_000)))
    assert [(word.word, word.recent) for word in rising.top()] == [("zorb", 400)]
    assert sum(map(len, rising._earlier)) + sum(len(s.uses) for s in rising._recent) <= 40 * 40


def test_counts_are_exact_within_the_capacity():
    rng = random.Random(0)
    for _ in range(20):
        posts = [rng.sample("abcdefgh", 2) for _ in range(rng.randint(1, 400))]
        posts += [["a", "z"]] * 20
        rising = RisingWords(window=20)
        feed(rising, posts)
        before, recent = posts[: -rising.recent_posts], posts[-rising.recent_posts :]
        earlier = Counter(word for post in before[-rising.earlier_posts :] for word in post)
        assert rising.top()
        for word in rising.top():
            assert word.recent == sum(word.word in post for post in recent)
            assert word.earlier == earlier[word.word]
