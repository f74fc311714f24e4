"""The largest record that is read. Each limit is well above what the platforms send."""

MAX_RECORD_BYTES = 4 * 1024 * 1024
MAX_DEPTH = 200
MAX_TEXT_LENGTH = 100_000
MAX_POSTS = 10_000
