"""Normalize social-media posts."""

from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.result import Edit, Entity, Post, Token

__all__ = ["Edit", "Entity", "Normalizer", "Post", "StreamNormError", "Token"]
