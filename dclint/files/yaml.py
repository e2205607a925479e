"""YAML that people write. Import this only when there is some to read: the parser is slow to load."""

import re
from itertools import accumulate
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from dclint.files.decode import refuse_conflict
from dclint.model.limits import MAX_YAML_BYTES, MAX_YAML_NESTING, MAX_YAML_VALUES
from dclint.model.text import InputError


def load_yaml(text: str, with_lines: bool = True) -> Any:
    """With lines, each mapping and list has ruamel's `lc`, and a repeated key is an error."""
    if len(text) > MAX_YAML_BYTES:
        raise InputError("error.too-large", megabytes=MAX_YAML_BYTES >> 20)
    refuse_conflict(text)
    _refuse_deep_brackets(text)
    parser = YAML(typ="rt" if with_lines else "safe", pure=True)
    parser.allow_duplicate_keys = not with_lines
    try:
        if "&" in text:
            _refuse_bomb(YAML(typ="safe", pure=True).compose(text))
        return parser.load(text)
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError("error.broken-yaml", line=line, cause=str(error.problem).partition("\n")[0]) from None
    except RecursionError:
        raise InputError("error.yaml-limits", values=MAX_YAML_VALUES) from None
    except (YAMLError, TypeError, ValueError) as error:
        raise InputError("error.broken-yaml", line=1, cause=str(error).partition("\n")[0]) from None


def _refuse_deep_brackets(text: str) -> None:
    """The parser would give up on them too, but only after seconds."""
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", text))
    if max(depths, default=0) > MAX_YAML_NESTING:
        raise InputError("error.yaml-limits", values=MAX_YAML_VALUES)


def _refuse_bomb(root: Any) -> None:
    """Counts the values that the aliases stand for, before anything is built from them."""
    pending, values = [root] if root else [], 0
    while pending:
        node = pending.pop()
        if not isinstance(node.value, str):
            children = [part for pair in node.value for part in pair] if node.id == "mapping" else node.value
            pending += children
            values += len(children)
        if values > MAX_YAML_VALUES:
            raise InputError("error.yaml-limits", values=MAX_YAML_VALUES)
