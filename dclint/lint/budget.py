"""Slot ledgers, from manifests and from scenes and prefabs."""

import os
from typing import Any

from dclint import catalogue
from dclint.files.decode import as_json, as_text, refuse_placeholder
from dclint.files.disk import read_bytes, shown
from dclint.lint.request import Request
from dclint.lint.selection import Selection
from dclint.model.ledger import Ledger, Renderer, renderers_of, tally
from dclint.model.result import Failure
from dclint.model.text import WRONG_SHAPE, InputError

MANIFESTS = (".json", ".yaml", ".yml")
DEFAULT_BATCH_SIZE = 64


def ledgers(request: Request, batch_size: int | None, skip_other: bool) -> tuple[list[Ledger], list[Failure], str]:
    """Also gives the run's language. `skip_other` passes over JSON and YAML files that are not manifests."""
    manifests = [path for path in request.paths if path.lower().endswith(MANIFESTS)]
    selection = Selection(request._replace(paths=[path for path in request.paths if path not in manifests]))
    found, errors = [], list(selection.errors)
    for path in manifests:
        try:
            if not skip_other or b"drawCallBudget" in read_bytes(path):
                tier = selection.settings_of(os.path.abspath(path)).tier
                found.append(_of_manifest(path, request.flags.get("tier"), tier, batch_size))
        except InputError as error:
            errors.append(selection.failure(path, error.text))
    for project in selection.projects:
        for path, settings in selection.files_of(project).items():
            file = project.tree.absolute(path)
            try:
                renderers = renderers_of(project.engine.draw(path, settings).items)
            except InputError as error:
                errors.append(selection.failure(file, error.text))
                continue
            size, name = batch_size or DEFAULT_BATCH_SIZE, os.path.basename(project.tree.root)
            variant = tally("saved", path, renderers, size)
            found.append(
                Ledger(shown(file), name, path, size, settings.tier, catalogue.budget(settings), None, [variant])
            )
    return found, errors, selection.lang


def _of_manifest(path: str, given_tier: str | None, default_tier: str, batch_size: int | None) -> Ledger:
    from dclint.config.validate import validated

    manifest = validated(_read(path), "manifest")
    tier = given_tier or manifest.get("targetTier", default_tier)
    if tier not in manifest["drawCallBudget"]:
        raise InputError("budget.no-such-tier", tier=tier)
    size = batch_size or int(manifest["maxBatchSize"])
    variants = [
        tally(
            variant["id"],
            variant.get("label", ""),
            [
                Renderer(each["slot"], int(each["count"]), each.get("castsShadow", False))
                for each in variant["renderers"]
            ],
            size,
        )
        for variant in manifest["variants"]
    ]
    budget, cap = int(manifest["drawCallBudget"][tier]), _slot_cap(manifest.get("specRef"))
    return Ledger(shown(path), manifest.get("project"), manifest.get("scene"), size, tier, budget, cap, variants)


def _read(path: str) -> Any:
    data = read_bytes(path)
    if path.lower().endswith(".json"):
        return as_json(data)
    from dclint.files.yaml import load_yaml

    refuse_placeholder(data)
    return load_yaml(as_text(data))


def _slot_cap(spec: str | None) -> int | None:
    path = (spec or "").replace("\\", "/")
    if not os.path.isfile(path):
        return None
    try:
        return int(_read(path)["budget"]["materialSlotsLow"])
    except InputError as error:
        raise InputError("error.in-file", path=path, cause=error.text) from None
    except WRONG_SHAPE:
        return None
