"""Advice about atlases, and the edits that follow it. Only a run that has something to advise loads the rest."""

from dclint.engines.cocos.assets.library import Library
from dclint.model.atlas import AtlasAdvisor
from dclint.model.engine import AtlasPlanner


def advisor_of(library: Library) -> AtlasAdvisor | None:
    return None


def planner_of(library: Library) -> AtlasPlanner | None:
    return None
