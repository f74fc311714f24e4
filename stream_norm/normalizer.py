"""Repair, tokenize, find the language, propose, choose, edit."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import accumulate
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from stream_norm.board.board import BUILT_IN
from stream_norm.board.plugins import load_plugins
from stream_norm.burmese.names import ANALYZERS as BURMESE_ANALYZERS
from stream_norm.categories import CATEGORIES
from stream_norm.errors import StreamNormError
from stream_norm.language.detector import Detector
from stream_norm.packs.domain import Domain, lexicon_version
from stream_norm.packs.entries import Entry, read_entries
from stream_norm.packs.pack import Pack, open_pack, pack_language, shipped_packs
from stream_norm.pipeline.editor import Editor
from stream_norm.pipeline.explanation import Explanation, explain, votes_on
from stream_norm.pipeline.hashtags import HashtagSplitter
from stream_norm.pipeline.reading import Reader
from stream_norm.pipeline.recasing import CAPITALS
from stream_norm.pipeline.scan import Scan
from stream_norm.pipeline.settings import DOMAIN, MERGE, STYLE, Settings
from stream_norm.pipeline.spans import (
    ENCODING,
    REPAIR,
    apply_edits,
    edited_spans,
    edits_on_original,
    entities_on_original,
    tokens_of,
)
from stream_norm.result import Edit, Post, Token
from stream_norm.text.repair import Repaired, repair
from stream_norm.text.tokenizer import split_chunks, tokenize

if TYPE_CHECKING:
    from stream_norm.burmese.editor import BurmeseEditor

MAX_TEXT_LENGTH = 100_000
BURMESE = "my"
# Below a half, since part of the rest goes to other changes and not to the word as written.
MIN_CONFIDENCE = 0.4
STYLES = ("standard", "expanded")
# The least confidence of an edit when the language itself is in doubt.
_CAUTIOUS = 0.9

File = str | PathLike[str]
_T = TypeVar("_T")


class Normalizer:
    """Normalizes posts. Results never depend on earlier posts.

    languages: those to normalize; others get repair only. Default: all, each opened on first use.
    lexicons: domain lexicon files, which win over the packs.
    packs: folders of your own packs, which replace the shipped ones for their languages.
    thorough: also ask the slow character model about words that the pack has never seen.
    prepare: False gives the first result sooner, and the next few thousand later.
    """

    def __init__(
        self,
        languages: Collection[str] | None = None,
        lexicons: Iterable[File] = (),
        style: str = "standard",
        restore_case: bool = False,
        min_confidence: float = MIN_CONFIDENCE,
        *,
        packs: Iterable[File | Pack] = (),
        disable_analyzers: Collection[str] = (),
        disable_categories: Collection[str] = (),
        thorough: bool = False,
        prepare: bool = True,
    ) -> None:
        self._own: dict[str, Path | Pack] = {}
        for pack in _several(packs):
            if isinstance(pack, Pack):
                self._own[pack.language] = pack
            else:
                self._own[pack_language(Path(pack))] = Path(pack)
        self._packs = {**shipped_packs(), **self._own}
        self.languages = tuple(_among("language", languages or self._packs, self._packs))
        _among("style", [style], STYLES)
        if not 0 <= min_confidence <= 1:
            raise StreamNormError(f"min_confidence must be from 0 to 1, not {min_confidence}")
        self._least = max(min_confidence, 0.001)

        disabled = frozenset(_several(disable_analyzers))
        added, plugins = load_plugins(disabled)
        names = (REPAIR, DOMAIN, STYLE, *BUILT_IN, MERGE, CAPITALS, *BURMESE_ANALYZERS, *added)
        self.analyzers = tuple(dict.fromkeys(names))
        _among("analyzer", sorted(disabled), self.analyzers)
        categories = frozenset(_among("category", disable_categories, CATEGORIES))
        self._repairs = REPAIR not in disabled and ENCODING not in categories
        self._settings = Settings(style, disabled, categories, plugins, (), restore_case, thorough)
        self._prepares = prepare
        self._no_pack = Reader(lambda word: None)
        self._from_files = [e for path in _several(lexicons) for e in read_entries(Path(path))]
        self.set_lexicon(())
        if prepare:
            _prepare()
            for language in self.languages if languages else ():
                self._editor(language)

    def set_lexicon(self, entries: Iterable[Entry]) -> None:
        """Use these entries from the next post on, over those of the lexicon files."""
        lexicon = [*self._from_files, *entries]
        self._settings = replace(self._settings, lexicon=lexicon)
        self.lexicon_version = lexicon_version(lexicon)
        self._editors: dict[str, Editor] = {}
        self._burmese: BurmeseEditor | None = None
        self._splitters: dict[str | None, HashtagSplitter] = {None: HashtagSplitter(None)}

    def load(self) -> None:
        """Open the language detector now, and find a fault in a pack of your own."""
        self._detector.detect(["load"])
        for language in self._own:
            self._editor(language)

    def normalize(self, text: str, lang: str | None = None, *, hint: str | None = None) -> Post:
        """`lang` is taken as given. `hint` is used unless the words speak against it."""
        return self._normalize(text, lang, hint)[0]

    def normalize_many(self, texts: Iterable[str], lang: str | None = None) -> Iterator[Post]:
        if isinstance(texts, str):
            raise TypeError("normalize_many takes several texts: call normalize for one")
        return (self._normalize(text, lang, None)[0] for text in texts)

    def normalize_tokens(self, tokens: Sequence[str], lang: str | None = None) -> list[str]:
        """One string for each token; it is empty if the token merged into the previous one."""
        if isinstance(tokens, str):
            raise TypeError("normalize_tokens takes a list of tokens: call normalize for a text")
        post = self.normalize(" ".join(tokens), lang)
        starts = accumulate((len(token) + 1 for token in tokens), initial=0)
        spans = ((start, start + len(token)) for token, start in zip(tokens, starts, strict=False))
        return edited_spans(post.text, spans, post.edits)

    def explain(self, text: str, lang: str | None = None) -> Explanation:
        """Every candidate for every doubtful word, who proposed it, and its score."""
        post, repaired, editor, scan = self._normalize(text, lang, None)
        votes = []
        if editor:
            votes = votes_on(editor, scan)
        elif self._burmese and post.lang == BURMESE:
            votes = self._burmese.votes(" ".join(scan.chunks), self._least, bool(lang))
        return explain(post, repaired, votes)

    def hashtag_words(self, tag: str, lang: str) -> list[str]:
        """`#throwbackthursday` gives `["throwback", "thursday"]`."""
        editor = self._editor(primary(lang))
        language = editor.pack.language if editor else None
        if editor and language not in self._splitters:
            entries = () if DOMAIN in self._settings.disabled_analyzers else self._settings.lexicon
            domain = Domain(entries, editor.pack.language, editor.pack.script)
            self._splitters[language] = HashtagSplitter(editor.pack, domain)
        return self._splitters[language].words(tag)

    def _normalize(
        self, text: str, lang: str | None, hint: str | None
    ) -> tuple[Post, Repaired | None, Editor | None, Scan]:
        if not isinstance(text, str):
            raise TypeError(f"a post must be a string, not {type(text).__name__}")
        if len(text) > MAX_TEXT_LENGTH:
            raise StreamNormError(
                f"a post may have {MAX_TEXT_LENGTH:,} characters, and this has {len(text):,}"
            )
        repaired = repair(text) if self._repairs else None
        sound = repaired.text if repaired else text
        chunks = split_chunks(sound)

        least = self._least
        language = lang or hint
        if language and language not in self._editors:
            language = primary(language)
        given = True
        if not language or language == "und":
            hint, given = None, False
            language, sure = self._detector.detect(chunks)
            if not sure:
                least = max(least, _CAUTIOUS)
        editor = self._editors.get(language) or self._editor(language, given)
        scan = Scan(editor.reader if editor else self._no_pack, chunks)
        # Under a wrong hint, many words are unknown.
        if hint and not lang and scan.found and scan.is_strange():
            detected, sure = self._detector.detect(chunks)
            if sure and detected != language:
                self._editor(detected, expected=False)
                return self._normalize(text, detected, None)

        edits: list[Edit] = []
        unknown: list[str] = []
        entities, pack_id = scan.entities, None
        tokens: Callable[[Post], list[Token]] = tokens_of
        if editor:
            pack_id = editor.pack.id
            if scan.found:
                edits, unknown = editor.edit(sound, scan, least)
            if editor.recase:
                edits = editor.recase(sound, edits, least)
        elif language == BURMESE and (burmese := self._burmese):
            pack_id, tokens = burmese.pack_id, partial(tokens_of, tokenize=burmese.tokenize)
            edits, entities, unknown, scan.words, scan.oov = burmese.edit(sound, least, given)
        if repaired:
            edits = edits_on_original(text, repaired, edits)
            entities = entities_on_original(text, repaired, entities)
        post = Post(
            text,
            apply_edits(text, edits) if edits else text,
            language,
            edits,
            entities,
            unknown,
            scan.words,
            scan.oov,
            pack_id,
            self.lexicon_version,
            tokens,
        )
        return post, repaired, editor, scan

    @cached_property
    def _detector(self) -> Detector:
        return Detector()

    def _editor(self, language: str, expected: bool = True) -> Editor | None:
        """Open the language's pack. Burmese has an editor of its own kind.

        A language that is merely detected, after some other, may never come again.
        """
        if language in self.languages and language not in self._editors:
            pack = self._packs[language]
            if language == BURMESE and isinstance(pack, Path):
                from stream_norm.burmese.editor import BurmeseEditor

                self._burmese = self._burmese or BurmeseEditor(pack, self._settings)
            else:
                if isinstance(pack, Path):
                    pack = self._packs[language] = open_pack(pack)
                editor = Editor(pack, self._settings)
                if self._prepares and (expected or not self._editors):
                    editor.prepare()
                self._editors[language] = editor
        return self._editors.get(language)


@cache
def _prepare() -> None:
    """Compile patterns and import ftfy, which some later post would otherwise wait for."""
    tokenize("é http://a a.b@c#$/ 1 ¬")
    repair("cafÃ©")


def primary(tag: str) -> str:
    """`en` for `en-US` or `EN_gb`."""
    return tag.replace("_", "-").partition("-")[0].lower()


def _several(values: Iterable[_T]) -> list[_T]:
    """One name or path counts as a list of one."""
    return [values] if isinstance(values, str | PathLike | Pack) else list(values)  # type: ignore[list-item]


def _among(what: str, names: Iterable[str], allowed: Collection[str]) -> list[str]:
    names = _several(names)
    for name in names:
        if name not in allowed:
            raise StreamNormError(f"unknown {what} {name!r}: choose from {', '.join(allowed)}")
    return names
