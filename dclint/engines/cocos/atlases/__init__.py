"""Advice about atlases, and the edits that follow it. Only a run that has something to advise loads the rest."""

from dclint.engines.cocos.assets.library import Library
from dclint.model.atlas import AtlasAdvisor
from dclint.model.engine import AtlasPlanner


def advisor_of(library: Library) -> AtlasAdvisor:
    from dclint.engines.cocos.atlases.advisor import Advisor

    return Advisor(library)


def planner_of(library: Library) -> AtlasPlanner:
    from dclint.engines.cocos.atlases.planner import Planner

    return Planner(library)
