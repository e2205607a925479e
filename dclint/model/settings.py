"""The settings that hold for one file, once flags, config and defaults are merged."""

from collections.abc import Mapping
from typing import Any, NamedTuple

PLATFORMS = ("minigame", "native", "web")
TIERS = ("low", "mid", "high")
SEVERITIES = ("info", "warning", "error")
LANGUAGES = ("en", "zh")


class Exemption(NamedTuple):
    """An entry of `exceptions` in the config."""

    rule: str
    node: str  # a glob on the node path
    line: int


class Settings(NamedTuple):
    platform: str = "minigame"
    tier: str = "mid"
    lang: str = "en"
    dynamic_atlas: bool | None = None  # None: from the platform and the project
    auto_atlas: bool = True
    rules: Mapping[str, Mapping[str, Any]] = {}  # each enabled rule's severity and options
    budget: int | None = None
    exemptions: tuple[Exemption, ...] = ()
    resorted: tuple[str, ...] = ()  # globs on the paths of subtrees that a plugin sorts
    copies: int = 1  # how many copies of this prefab a list holds
    unity: Mapping[str, bool] = {}  # forced batching switches
