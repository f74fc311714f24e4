"""List the commonest chunks that are one word which stays, so that no process works them out."""

from stream_norm.packs.pack import Pack
from stream_norm.packs.vocabulary import KNOWN, ZIPF_STEPS
from stream_norm.pipeline.editor import Editor
from stream_norm.pipeline.reading import QUIET
from stream_norm.pipeline.settings import Settings

# About how many of a word's uses are followed by each of these.
_ENDINGS = {"": 1.0, ".": 0.06, ",": 0.04, "!": 0.01, "...": 0.006, "?": 0.005, ":": 0.005}
_TITLED, _SHOUTED = 0.08, 0.03


def quiet_chunks(pack: Pack, most: int) -> list[str]:
    expected: dict[str, float] = {}
    vocabulary = pack.vocabulary
    for word in vocabulary.words:
        stats = vocabulary.stats(word)
        if stats.flags & KNOWN:
            uses = 10 ** (stats.posts / ZIPF_STEPS) + 10 ** (stats.general / ZIPF_STEPS) / 3
            upper, capitals = stats.upper / 100, stats.capitals / 100
            forms = {
                word.upper(): upper + _SHOUTED,
                word.capitalize(): capitals - upper + _TITLED,
                word: 1 - capitals + _SHOUTED,
            }
            for form, share in forms.items():
                for ending, rate in _ENDINGS.items():
                    expected[form + ending] = uses * share * rate
    likeliest = sorted(expected, key=lambda chunk: (-expected[chunk], chunk))[:most]
    read = Editor(pack, Settings()).reader.read
    # In this order the commonest lie together in memory, and so stay in the CPU's caches.
    return [chunk for chunk in likeliest if " " not in chunk and read(chunk) is QUIET]
