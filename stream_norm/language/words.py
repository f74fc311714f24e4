"""The words of a chunk that are evidence of language, spelled as the table spells them."""

import re

from stream_norm.text.tokenizer import tokenize

_EDGES = ".,!?:;\"()¿¡…“”'‘’*[]-"
# English endings stay on their word. Any other apostrophe separates two words: l'home, c'est.
_WORD = re.compile(r"[^\W_]+(?:'(?:[stmd]|ll|re|ve)\b)?")
_search_letter = re.compile(r"[^\W\d_]").search
_APOSTROPHES = re.compile("[’‘`´]")
_LONG_RUN = re.compile(r"(..??)\1{2,}")
_ANY_LANGUAGE = frozenset({"rt", "xd", "http", "https"})


def words_of(chunk: str) -> list[str]:
    """Return the chunk's words in lower case. Mentions, URLs, tags and numbers have none."""
    core = chunk.strip(_EDGES)
    if core.isalpha():
        word = core.lower() if core.isascii() else _fold(core)
        return [] if word in _ANY_LANGUAGE else [word]
    # The commonest new chunks need no tokenizer.
    if (core[:1] in "@#" and core[1:].isidentifier()) or (
        core.startswith(("https://t.co/", "http://t.co/")) and core[13:].isalnum()
    ):
        return []
    if not _search_letter(core):
        return []
    words = []
    for kind, start, end in tokenize(chunk):
        if kind == "word":
            words += split_word(chunk[start:end])
    return words


def split_word(word: str) -> list[str]:
    """Return the table's spelling of the parts of one word token."""
    word = _fold(word)
    # From U+0900 on, scripts write vowels as marks, which \w does not match.
    whole = word.isalpha() or word[0] >= "\u0900"
    parts = [word] if whole else _WORD.findall(_APOSTROPHES.sub("'", word))
    return [part for part in parts if part not in _ANY_LANGUAGE and not part.isdigit()]


def shortened(word: str) -> tuple[str, ...]:
    """Return the spellings that an elongated word may stand for: holaaaa, jajajaja."""
    if not _LONG_RUN.search(word):
        return ()
    return _LONG_RUN.sub(r"\1", word), _LONG_RUN.sub(r"\1\1", word)


def _fold(word: str) -> str:
    return word.replace("İ", "i").casefold()
