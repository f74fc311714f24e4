"""Keep the garbage collector out of the way of a process that normalizes in bulk."""

import gc


def collect_seldom() -> None:
    """Call this once all is loaded.

    What is loaded stays, a batch is freed without the collector's help, and what survives one is
    in a cache. Scanning any of them again finds nothing.
    """
    gc.freeze()
    gc.set_threshold(50_000, 20, 1)


def release_frames(error: Exception) -> None:
    """Its frames lead back to the list that holds it. That cycle would keep whole records alive."""
    error.__traceback__ = error.__context__ = error.__cause__ = None
