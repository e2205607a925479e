"""Checks a user's document against a schema, and says what is wrong and where. Slow to import: jsonschema."""

import json
from difflib import get_close_matches
from typing import Any, cast

from jsonschema import Draft202012Validator, ValidationError

from dclint import catalogue
from dclint.model.text import InputError, Text


def validated(document: Any, schema: str) -> Any:
    """The document as plain JSON values. Errors have lines when it comes from `load_yaml`."""
    errors = Draft202012Validator(catalogue.schema(schema)).iter_errors(document)
    if problems := [_problem(error, document) for error in errors]:
        line, problem = min(problems, key=lambda each: each[0])
        raise (
            InputError("config.at-line", line=line, problem=problem)
            if line
            else InputError(problem.key, **problem.values)
        )
    return json.loads(json.dumps(document, default=str, skipkeys=True))


def _problem(error: ValidationError, document: Any) -> tuple[int, Text]:
    path, schema = list(error.absolute_path), error.schema if isinstance(error.schema, dict) else {}
    where = ".".join(map(str, path)) or Text("config.top")
    if error.validator == "additionalProperties":
        known = list(schema.get("properties", ()))
        wrong = next(key for key in cast("dict[Any, Any]", error.instance) if key not in known)
        return line_of(document, [*path, wrong]), Text("config.unknown-key", name=wrong, nearest=nearest(wrong, known))
    if error.validator == "enum":
        choices = list(map(str, schema["enum"]))
        hint = nearest(error.instance, choices) if len(choices) > 4 else " | ".join(choices)
        problem = Text("config.wrong-value", where=where, value=_short(error.instance), expected=hint)
    elif error.validator == "type":
        types = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
        problem = Text("config.wrong-value", where=where, value=_short(error.instance), expected=" | ".join(types))
    else:
        problem = Text("config.invalid", where=where, cause=error.message[:200])
    return line_of(document, path), problem


def nearest(wrong: object, choices: list[str]) -> str:
    return get_close_matches(str(wrong).lower().replace("_", "-"), choices, n=1, cutoff=0)[0]


def line_of(document: Any, path: list[Any]) -> int:
    line = int(hasattr(document, "lc"))
    for step in path:
        places = getattr(getattr(document, "lc", None), "data", None) or {}
        line = places[step][0] + 1 if step in places else line
        document = document[step]
    return line


def _short(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)[:60]
