"""Options for the commands that read records and write events."""

from functools import wraps
from typing import Any

from stream_norm.cli.options import Command, comma_list, setting
from stream_norm.posts.options import RecordOptions

_SETTINGS = (
    setting(
        "--text-field",
        metavar="PATH",
        help="The field or column with the text, such as `message.body`.  "
        "[default: `text`, or the platform's own]",
    ),
    setting("--id-field", metavar="PATH", help="The field or column with the post's id."),
    setting("--lang-field", metavar="PATH", help="The field or column with the language tag."),
    setting(
        "--carry",
        metavar="PATHS",
        callback=comma_list,
        help="Fields to copy into the event's `fields`, comma-separated.",
    ),
    setting("--tokens", is_flag=True, help="Put the full token list in each event."),
    setting("--hashtag-words", is_flag=True, help="Give each hashtag in an event its `words`."),
)


def record_options(command: Command) -> Command:
    """Add the settings for records and events. The command receives them as `record_options`."""

    @wraps(command)
    def with_record_options(**options: Any) -> Any:
        chosen = RecordOptions(
            text_field=options.pop("text_field") or None,
            id_field=options.pop("id_field") or None,
            lang_field=options.pop("lang_field") or None,
            carry=tuple(options.pop("carry")),
            tokens=options.pop("tokens"),
            hashtag_words=options.pop("hashtag_words"),
        )
        return command(record_options=chosen, **options)

    decorated: Command = with_record_options
    for add in reversed(_SETTINGS):
        decorated = add(decorated)
    return decorated
