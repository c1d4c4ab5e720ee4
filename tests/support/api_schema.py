"""Requests held against Discord's own schema, where a copy of it lies beside the checkout.

The validator is in requirements-dev.txt. One in pure Python takes 50 ms over a game's message.
"""

import json
import re
from functools import cache
from importlib.util import find_spec

from tests.support.reference import REFERENCE

_SCHEMA_FILE = REFERENCE / "discord-openapi.json"
_CAN_CHECK = _SCHEMA_FILE.exists() and find_spec("jsonschema_rs")


def schema_problem(method, path, body):
    if not _CAN_CHECK:
        return None
    templates = [each for pattern, each in _templates() if pattern.fullmatch(path)]
    template = min(templates, key=lambda each: each.count("{"), default=None)
    if template is None or method.lower() not in _schema()["paths"][template]:
        return f"{method} {path} is not in Discord's API"
    if body is None or _validator(method, template).is_valid(body):
        return None
    error = next(_validator(method, template).iter_errors(body))
    return f"{method} {template}: {error.instance_path}: {error.message[:2_000]}"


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
    from jsonschema_rs import Draft202012Validator

    content = _schema()["paths"][template][method.lower()]["requestBody"]["content"]
    body = content["application/json"]["schema"]
    return Draft202012Validator(body | {"components": _schema()["components"]})
