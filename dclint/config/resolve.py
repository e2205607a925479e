"""The settings of one file: flags win over the config's overrides, then its top level, then the defaults."""

from collections.abc import Collection, Mapping
from typing import Any

from dclint import catalogue
from dclint.config.file import Config
from dclint.model.settings import Exemption, Settings
from dclint.model.text import InputError

_PLAIN = (
    "platform",
    "tier",
    "dynamic-atlas",
    "auto-atlas",
    "max-effort",
    "max-atlas-mb",
    "multi-texture",
    "resolution",
    "cull",
    "whole-lists",
)


def settings_of(
    file: str, config: Config, flags: Mapping[str, Any], select: Collection[str], ignore: Collection[str]
) -> Settings:
    """`flags` holds the given ones, under the names that the config uses."""
    data = config.data
    layers = [data, *[each for each in data.get("overrides", ()) if config.covers(each["files"], file)], flags]
    plain = {key.replace("-", "_"): layer[key] for layer in layers for key in _PLAIN if key in layer}
    if "resolution" in plain:
        plain["resolution"] = tuple(map(int, plain["resolution"].lower().split("x")))
    settings = Settings(lang=flags["lang"], **plain)
    rules = _rules(layers, settings.tier)
    for id in select:  # a rule that is asked for runs, whatever the config says
        if rules[id]["severity"] == "off":
            rules[id]["severity"] = catalogue.rules()[id]["severity"]
    budget = rules["draw-call-budget"]["max"]

    def here(entries: str) -> list[dict[str, Any]]:
        return [each for each in data.get(entries, ()) if config.covers(each.get("file", "**"), file)]

    return settings._replace(
        rules={
            id: rule
            for id, rule in rules.items()
            if rule["severity"] != "off" and id not in ignore and (id in select or not select)
        },
        budget=budget.get(settings.tier) if isinstance(budget, dict) else budget,
        exemptions=tuple(
            Exemption(each.get("rule", ""), each.get("node", "**"), each["line"]) for each in here("exceptions")
        ),
        resorted=tuple(each["node"] for each in here("resorted")),
        copies=max([1, *[int(count) for glob, count in data.get("copies", {}).items() if config.covers(glob, file)]]),
        unity={key: value for layer in layers for key, value in layer.get("unity", {}).items()},
    )


def refuse_unknown(rules: Collection[str]) -> None:
    for rule in rules:
        if rule not in catalogue.rules():
            from dclint.config.validate import nearest

            raise InputError("config.unknown-rule", name=rule, nearest=nearest(rule, list(catalogue.rules())))


def _rules(layers: list[Any], tier: str) -> dict[str, dict[str, Any]]:
    rules = {
        id: {"severity": rule["severity"], **{name: option["default"] for name, option in rule["options"].items()}}
        for id, rule in catalogue.rules().items()
    }
    rules["slot-cap"]["max-slots"] = catalogue.tier(tier)["slots"]
    for layer in layers:
        for id, given in layer.get("rules", {}).items():
            rules[id].update(given if isinstance(given, dict) else {"severity": given})
    return rules
