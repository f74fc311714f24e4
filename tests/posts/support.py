"""Shared by the tests of records, events and files."""

import json
from functools import cache
from importlib.resources import files

from jsonschema import Draft202012Validator

from stream_norm import Normalizer
from stream_norm.posts.files.reading import open_records
from stream_norm.posts.options import RecordOptions
from stream_norm.posts.processor import Processor

SCHEMA = json.loads(files("stream_norm.posts").joinpath("event.schema.json").read_bytes())


def _closed(schema):
    """The published schema allows new fields. Ours must all be described."""
    definitions = {
        name: {**part, "additionalProperties": False} if "properties" in part else part
        for name, part in schema["$defs"].items()
    }
    return {**schema, "$defs": definitions}


VALIDATOR = Draft202012Validator(_closed(SCHEMA))


@cache
def normalizer():
    return Normalizer(languages=["en", "es"])


def outcomes(record, source=None, **options):
    value = record if isinstance(record, bytes) else json.dumps(record).encode()
    return Processor(normalizer(), RecordOptions(**options)).process(value, source)


def events(record, source=None, **options):
    found = [json.loads(item.value) for item in outcomes(record, source, **options) if item.value]
    for one in found:
        VALIDATOR.validate(one)
    return found


def event(record, source=None, **options):
    (only,) = events(record, source, **options)
    return only


def records_in(path):
    with open_records(path, RecordOptions()) as file:
        return [json.loads(value) for _, value in file.rows]
