"""Other tools, set up for the same job: a function from a post to its normalized text."""

import contextlib
import io
import re
from collections.abc import Callable
from importlib.resources import files
from tempfile import TemporaryDirectory
from unittest.mock import patch

Tool = Callable[[str], str]

_COUNTS = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
# A word that is no part of a mention, hashtag or link.
_WORD = re.compile(r"(?<![@#\w/.:'])[A-Za-z][A-Za-z']*(?![\w:/])")


def symspell() -> Tool:
    """Word by word, at distance 2, with its own English dictionary."""
    from symspellpy import SymSpell, Verbosity

    speller = SymSpell(max_dictionary_edit_distance=2)
    speller.load_dictionary(str(_COUNTS), 0, 1)

    def corrected(match: re.Match[str]) -> str:
        return speller.lookup(match[0].lower(), Verbosity.TOP, 2, include_unknown=True)[0].term

    return lambda text: _WORD.sub(corrected, text)


def ekphrasis() -> Tool:
    """Its elongation speller and slang dictionary, on symspellpy's counts to spare a download."""
    from ekphrasis.classes import spellcorrect
    from ekphrasis.classes.preprocessor import TextPreProcessor
    from ekphrasis.classes.tokenizer import SocialTokenizer

    lines = _COUNTS.read_text("utf-8-sig").splitlines()
    counts = {word: int(count) for word, count in map(str.split, lines)}
    with (
        TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),  # importing the dictionary writes a file
        contextlib.redirect_stdout(io.StringIO()),
        patch.object(spellcorrect, "read_stats", return_value=counts),
    ):
        from ekphrasis.dicts.noslang.slangdict import slangdict

        processor = TextPreProcessor(
            annotate={"elongated"},
            spell_correct_elong=True,
            tokenizer=SocialTokenizer(lowercase=True).tokenize,
            dicts=[slangdict],
        )
    return lambda text: " ".join(t for t in processor.pre_process_doc(text) if t != "<elongated>")
