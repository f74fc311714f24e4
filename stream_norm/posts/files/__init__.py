"""Read records from files, and write their events to files."""

from stream_norm.posts.files.reading import read_records

__all__ = ["read_records"]
