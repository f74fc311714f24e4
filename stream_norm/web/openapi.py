"""The API's JSON Schemas. The event's is the one that the worker's consumers use."""

from importlib.resources import files
from typing import Any

import orjson
from pydantic import TypeAdapter

from stream_norm.pipeline.explanation import Vote
from stream_norm.posts.errors import REASONS
from stream_norm.posts.limits import MAX_POSTS, MAX_TEXT_LENGTH

Schema = dict[str, Any]
_PREFIX = "#/components/schemas/"
_ERRORS = {
    400: "The body is not JSON in UTF-8.",
    413: "The body, a text or the batch is past its limit.",
    422: "The JSON is not what this call takes.",
}
_LANG = {
    "name": "lang",
    "in": "query",
    "description": "The language of every post, whatever its record says.",
    "schema": {"type": "string"},
}


def operation(request: str, answer: str) -> dict[str, Any]:
    """A route's arguments, for a body and an answer with these schemas."""
    errors = {status: {"description": why, **_json("error")} for status, why in _ERRORS.items()}
    return {
        "openapi_extra": {
            "parameters": [_LANG],
            "requestBody": {"required": True, **_json(request)},
        },
        "responses": {200: _json(answer), **errors},
    }


def schemas() -> dict[str, Schema]:
    published = files("stream_norm.posts").joinpath("event.schema.json").read_text("utf-8")
    event = orjson.loads(published.replace("#/$defs/", _PREFIX))
    votes = TypeAdapter(list[Vote]).json_schema(ref_template=_PREFIX + "{model}")
    described: dict[str, Schema] = event["$defs"] | votes.pop("$defs")
    text = {"type": "string", "maxLength": MAX_TEXT_LENGTH}
    lang = {"type": ["string", "null"], "description": "Used unless the words speak against it."}
    posts = {"type": "array", "maxItems": MAX_POSTS, "items": {"anyOf": [text, _ref("record")]}}
    return described | {
        "record": {
            "description": "A post. A platform's own record is also accepted.",
            **_object({"text": text}, id={"type": ["string", "integer", "null"]}, lang=lang),
            "examples": [{"id": "42", "text": "thx, u r gr8", "lang": "en"}],
        },
        "batch": {
            "anyOf": [_object({"posts": posts}, lang=lang), posts],
            "examples": [{"posts": ["thx, u r gr8", {"id": "2", "text": "tb t kiero"}]}],
        },
        "event": {"oneOf": event["oneOf"]},
        "events": _object(
            {"events": {"type": "array", "items": {"anyOf": [_ref("event"), {"type": "null"}]}}}
        ),
        "explanation": _object({"event": _ref("post"), "votes": votes}),
        "error": _object(
            {"error": {"type": "string", "examples": list(REASONS)}, "message": {"type": "string"}}
        ),
    }


def _ref(name: str) -> Schema:
    return {"$ref": _PREFIX + name}


def _json(name: str) -> Schema:
    return {"content": {"application/json": {"schema": _ref(name)}}}


def _object(required: dict[str, Schema], **optional: Schema) -> Schema:
    return {"type": "object", "required": list(required), "properties": required | optional}
