"""Rules, tiers, schemas and wording, as `scripts/build_catalogue.py` compiled them from rules/."""

import json
import os
from functools import cache
from typing import Any

from dclint.model.settings import Settings
from dclint.model.text import Text

_NAMED = 2  # longer lists end in "and N more"


@cache
def _load(name: str) -> dict[str, Any]:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.json"), "rb") as file:
        loaded: dict[str, Any] = json.load(file)
    return loaded


def rules() -> dict[str, dict[str, Any]]:
    """By id: the default `severity`, the `engines`, and each of the `options` with its schema and default."""
    found: dict[str, dict[str, Any]] = _load("index")["rules"]
    return found


def tier(name: str) -> dict[str, int]:
    preset: dict[str, int] = _load("index")["tiers"][name]
    return preset


def budget(settings: Settings) -> int:
    """The one set for the file, or else its tier's."""
    return tier(settings.tier)["draw-calls"] if settings.budget is None else settings.budget


def schema(name: str) -> dict[str, Any]:
    found: dict[str, Any] = _load("schemas")[name]
    return found


def say(text: Text, lang: str) -> str:
    """Fills a template. `{n:call|calls}` picks a word by number, and `{nodes:is|are}` by the length of a list."""
    template: str = _load(lang)[text.key]
    return template.format_map({name: _Value(value, lang) for name, value in text.values.items()})


def words(lang: str, key: str, /, **values: object) -> str:
    return say(Text(key, **values), lang)


def reason(id: str, lang: str) -> str:
    """Why a batch began, in a few words."""
    texts = _load(lang)
    found: str = texts.get(f"reason.{id}") or texts.get(f"unity.reason-{id}", id)
    return found


class _Value:
    def __init__(self, value: object, lang: str) -> None:
        self._value = value
        self._lang = lang

    def __format__(self, spec: str) -> str:
        value = self._value
        if "|" in spec:
            one, several = spec.split("|")
            return one if (len(value) if isinstance(value, list) else value) == 1 else several
        if isinstance(value, Text):
            return say(value, self._lang)
        if not isinstance(value, list):
            return format(value if spec else str(value), spec)
        if len(value) > _NAMED:
            return words(self._lang, "list.many", first=value[0], more=len(value) - 1)
        if len(value) == _NAMED:
            return words(self._lang, "list.two", first=value[0], second=value[1])
        return format(_Value(value[0], self._lang))
