from hypothesis import given, settings
from hypothesis import strategies as st

from stream_norm.training.noise import Noise

DROPPED_G = [(word[:-1], word) for word in ("going", "doing", "seeing", "eating", "saying")]
WORDS = st.text("abcñ ", min_size=1, max_size=8)


def test_a_learned_operation_carries_over_to_new_words():
    assert Noise(DROPPED_G).corrupt("walking") == "walkin"


def test_an_operation_is_made_mostly_in_its_context():
    noise = Noise([*DROPPED_G, ("givin", "giving"), ("gettin", "getting")])
    drawn = [noise.corrupt("gaming") for _ in range(200)]
    assert drawn.count("gamin") > 2 * drawn.count("aming")


def test_insertions_at_either_end():
    assert Noise([("sooo", "so"), ("nooo", "no")]).corrupt("go") == "gooo"
    assert Noise([("hera", "era"), ("hiba", "iba")]).corrupt("echo") == "hecho"


def test_a_phrase_becomes_one_word_or_nothing():
    assert Noise([("alot", "a lot"), ("infact", "in fact")]).corrupt("as well") == "aswell"
    assert Noise(DROPPED_G).corrupt("going home") is None


def test_nothing_is_learned_from_acronyms_single_sightings_or_no_pairs():
    assert Noise([("tq", "te quiero"), ("tqm", "te quiero m")]).corrupt("te quiero") is None
    assert Noise(DROPPED_G[:1]).corrupt("walking") is None
    assert list(Noise([]).pairs(["walking"])) == []


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.tuples(WORDS, WORDS), max_size=30), st.lists(WORDS, max_size=10))
def test_noise_is_seeded_and_always_one_changed_word(pairs, words):
    pairs += [(word.replace("a", "b"), word) for word in words]
    drawn = list(Noise(pairs, seed=3).pairs(words))
    assert drawn == list(Noise(reversed(pairs), seed=3).pairs(words))
    for noisy, standard in drawn:
        assert noisy != standard
        assert noisy and set(noisy) <= set("abcñ")
