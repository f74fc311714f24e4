"""Build the Burmese pack."""

from stream_norm.training.burmese.build import build_burmese

__all__ = ["build_burmese"]
