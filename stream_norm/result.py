"""What the normalizer returns. Offsets are code points into `Post.text`, end exclusive."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(slots=True)
class Edit:
    """One change to the text."""

    start: int
    end: int
    original: str
    replacement: str
    confidence: float
    analyzer: str
    category: str


@dataclass(slots=True)
class Entity:
    """A URL, mention, hashtag, cashtag or e-mail address."""

    kind: str
    text: str
    start: int
    end: int


@dataclass(slots=True)
class Token:
    """A token of the original text. `normalized` is empty if it merged into the previous one."""

    text: str
    start: int
    end: int
    kind: str
    normalized: str


@dataclass(slots=True)
class Post:
    """A normalized post.

    `oov` counts the words that are in no lexicon, and `unknown` lists those left unresolved.
    `pack` is None for a language with no pack, and `lexicon` without a domain lexicon.
    """

    text: str
    normalized: str
    lang: str
    edits: list[Edit]
    entities: list[Entity]
    unknown: list[str]
    words: int
    oov: int
    pack: str | None
    lexicon: str | None
    _tokenize: Callable[["Post"], list[Token]] = field(repr=False, compare=False)
    _tokens: list[Token] | None = field(default=None, repr=False, compare=False)

    @property
    def tokens(self) -> list[Token]:
        """Every token but white space, worked out on first use."""
        if self._tokens is None:
            self._tokens = self._tokenize(self)
        return self._tokens

    def _repr_html_(self) -> str:
        """Jupyter shows this."""
        from stream_norm.notebook import post_html

        return post_html(self)
