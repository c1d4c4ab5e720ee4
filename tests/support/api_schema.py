"""Requests held against Discord's own schema, where a copy of it lies beside the checkout."""

import json
import re
from functools import cache

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from tests.support.reference import REFERENCE

_SCHEMA_FILE = REFERENCE / "discord-openapi.json"


def schema_problem(method, path, body):
    if not _SCHEMA_FILE.exists():
        return None
    templates = [each for pattern, each in _templates() if pattern.fullmatch(path)]
    template = min(templates, key=lambda each: each.count("{"), default=None)
    if template is None or method.lower() not in _schema()["paths"][template]:
        return f"{method} {path} is not in Discord's API"
    error = None if body is None else best_match(_validator(method, template).iter_errors(body))
    return error and f"{method} {template}: {error.json_path}: {error.message[:200]}"


@cache
def _schema():
    schema = json.loads(_SCHEMA_FILE.read_text(encoding="utf-8"))
    schema["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return schema


@cache
def _templates():
    return [(re.compile(re.sub(r"{\w+}", "[^/]+", each)), each) for each in _schema()["paths"]]


@cache
def _validator(method, template):
    content = _schema()["paths"][template][method.lower()]["requestBody"]["content"]
    body = content["application/json"]["schema"]
    return Draft202012Validator(body | {"components": _schema()["components"]})
