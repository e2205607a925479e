"""The ids that `fix --step` takes."""

import os
from collections.abc import Collection, Sequence

from dclint import catalogue
from dclint.lint.project import Project
from dclint.model.text import InputError

ALL_STEPS = "all"
ATLAS_PREFIX = "atlas:"
ATLASES = "atlases"  # the kind of fix that a planner chooses for the whole project, one step for each atlas


def step_ids(typed: Collection[str], projects: Sequence[Project]) -> set[str]:
    """As the plan writes them. A step that could exist is no error: it may have been made already."""
    ids = {id.replace("\\", "/").rstrip("/") for id in typed}
    kinds = sorted({ALL_STEPS, *catalogue.keys_after("fix.kind-")} - {ATLASES})
    for id in sorted(ids):
        if id not in kinds and not _names_a_place(id, projects):
            raise InputError("fix.unknown-step", step=id, kinds=", ".join(kinds))
    return ids


def _names_a_place(id: str, projects: Sequence[Project]) -> bool:
    """The last part of the path may be the new atlas itself."""
    folder = os.path.dirname(id.removeprefix(ATLAS_PREFIX))
    return id.startswith(ATLAS_PREFIX) and any(os.path.isdir(project.tree.absolute(folder)) for project in projects)
