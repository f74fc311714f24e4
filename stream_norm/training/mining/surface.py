"""How much a noisy word looks, or sounds, like a standard one."""

from functools import lru_cache

from rapidfuzz.distance import OSA, LCSseq

from stream_norm.packs.keys import SoundKey, plain_key

_BY_SOUND = 0.9  # sound keys are coarse, so their agreement says less
_OTHER_START = 0.8  # writers seldom lose a word's first sound


class Surface:
    def __init__(self, sound_key: SoundKey) -> None:
        self._sound_key = sound_key
        self._keys = lru_cache(maxsize=200_000)(self._spell)

    def __call__(self, noisy: str, standard: str) -> float:
        """From 0 to 1, which is for words that differ only by accents, repeats or spaces."""
        (letters, sounds), (meant_letters, meant_sounds) = self._keys(noisy), self._keys(standard)
        score = max(_likeness(letters, meant_letters), _BY_SOUND * _likeness(sounds, meant_sounds))
        same_start = letters[:1] == meant_letters[:1] or sounds[:1] == meant_sounds[:1]
        return score if same_start else score * _OTHER_START

    def _spell(self, word: str) -> tuple[str, str]:
        plain = plain_key(word.replace(" ", ""))
        return plain, self._sound_key(plain)


def _likeness(typed: str, meant: str) -> float:
    """The mean of edit similarity and of inclusion, which is full for `tmrw` in `tomorrow`."""
    inclusion = LCSseq.similarity(typed, meant) / (len(typed) or 1)
    return (OSA.normalized_similarity(typed, meant) + inclusion) / 2
