"""Settings for reading records and writing events."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class RecordOptions:
    """Each field is a name or a dotted path such as `message.parts.0.body`.

    With no `text_field`, a record's platform is recognised from its shape.
    """

    text_field: str | None = None
    id_field: str | None = None
    lang_field: str | None = None
    carry: tuple[str, ...] = ()
    tokens: bool = False
    hashtag_words: bool = False
