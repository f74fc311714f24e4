"""Errors whose message is meant for the user."""


class StreamNormError(ValueError):
    """Bad input or a bad setting. The message is one line that names the cause."""
