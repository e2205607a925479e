"""Prefabs whose cost can be read off a word, and what a run of the gate made of them."""

import os
from typing import NamedTuple

import pytest

from tests.support.cocos import node, sprite


def stripes(game, order):
    """Sprites side by side, one for each letter. A letter is a sprite sheet, so "abab" is 4 calls and "aabb" 2.

    The second `a` is the node A2, wherever it stands, and keeps its place on the screen.
    """
    sprites = []
    for position, letter in enumerate(order):
        number = order[: position + 1].count(letter)
        sprites.append(
            sprite(f"{letter.upper()}{number}", game.sheet(f"art/{letter}"), x=100 * number, y=100 * ord(letter))
        )
    return sprites


def striped(game, name, order):
    return game.prefab(name, node(name.rpartition("/")[2], *stripes(game, order)))


def link(path, target):
    """Wine reports success, and makes nothing."""
    try:
        path.symlink_to(target, target_is_directory=(path.parent / target).is_dir())
    except OSError:
        pytest.skip("needs symbolic links")
    if not os.path.islink(path):
        pytest.skip("needs symbolic links")


class Verdict(NamedTuple):
    status: int
    counts: dict  # (before, now), by file or screen
    failing: dict  # the rules of the failing findings, by file or screen
    causes: dict
    notes: list
    err: str


def verdict_of(run):
    report = run.json if run.out else {"files": [], "notes": []}
    results = {screen["name"]: screen for screen in report.get("screens", ())}
    results |= {file["path"].removeprefix("assets/"): file for file in report["files"]}
    counts, failing, causes = {}, {}, {}
    for name, result in results.items():
        counts[name] = result.get("before"), result["draw_calls"]["total"]
        if rules := [finding["rule"] for finding in result["findings"] if finding["severity"] != "info"]:
            failing[name] = rules
        if result.get("causes"):
            causes[name] = result["causes"]
    return Verdict(run.status, counts, failing, causes, report["notes"], run.err)
