"""What a record holds, whatever its platform. Ids and language tags are as yet unchecked."""

from dataclasses import dataclass
from typing import Any


@dataclass(slots=True)
class RawPost:
    """A post to normalize. `fields` is the object that it was read from."""

    text: str
    id: Any
    lang: Any
    fields: dict[str, Any]
    platform: str | None = None
    repost_of: Any = None
    carried: dict[str, Any] | None = None


@dataclass(slots=True)
class Deletion:
    """A platform's notice that a post, or with `account` all of an account's posts, must go."""

    platform: str
    id: Any = None
    account: Any = None
    withheld_in: list[str] | None = None


# None is something that the platform sends but is no post: a like, a follow, a rate-limit notice.
Item = RawPost | Deletion | None
