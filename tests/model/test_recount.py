"""A saving is a recount: the local one must equal a full, fresh one."""

import random
from itertools import combinations

import pytest

from dclint.checks.shared.inspection import Inspection
from dclint.checks.shared.pricing import achievable
from dclint.lint.analysis import priced_findings
from dclint.lint.request import Request
from dclint.lint.selection import Selection
from dclint.model.batching import count
from dclint.model.change import Enlarge, Swap
from dclint.model.geometry import overlap
from tests.support.random_trees import Trees


def applied(items, steps):
    """The steps carried out on a plain list, in the most obvious way."""
    items, buffer_kb = list(items), None
    for step in steps:
        if isinstance(step, Enlarge):
            buffer_kb = step.kb
        elif isinstance(step, Swap):
            new = {item.id: item for item in step.items}
            items = [new.get(item.id, item) for item in items]
        else:
            moved = [
                each for at, item in enumerate(items) if item.id in step.ids for each in items[at : at + 1 + item.span]
            ]
            items = [item for item in items if item not in moved]
            at = next(at for at, item in enumerate(items) if item.id == step.anchor)
            gap = at + 1 + items[at].span if step.after else at
            items[gap:gap] = moved
    return items, buffer_kb


def fresh_count(batcher, items, buffer_kb=None):
    return count(batcher.batches(batcher.settle(items, buffer_kb)))["total"]


def exchanged_overlaps(before, after):
    place = {item.id: at for at, item in enumerate(after)}
    pairs = combinations([item for item in before if item.ordered], 2)
    return [(a, b) for a, b in pairs if a.scope == b.scope and place[a.id] > place[b.id] and overlap(a.box, b.box)]


@pytest.mark.parametrize("platform", ["minigame", "web"])
@pytest.mark.parametrize("buffer_kb", [144, 2])
def test_each_cost_is_the_count_before_less_a_fresh_count_after(game, platform, buffer_kb):
    trees, rules = Trees(game), set()
    game.engine_settings(BATCHER2D_MEM_INCREMENT=buffer_kb)
    for seed in range(60):
        game.scene(f"S{seed}", *trees.grow(random.Random(seed)))
    plan = Selection(Request(["."], {"platform": platform}, use_cache=False))
    (project,) = plan.projects
    for path, settings in plan.files_of(project).items():
        frame = project.engine.draw(path, settings)
        inspection, before = Inspection(frame, settings), fresh_count(frame.batcher, frame.items)
        found = priced_findings(inspection)
        for finding in found:
            items, kb = applied(frame.items, finding.remedy.changes)
            assert finding.cost == max(0, before - fresh_count(frame.batcher, items, kb)), (path, finding.rule)
            assert finding.outcome.crossing or not exchanged_overlaps(frame.items, items)
            rules.add(finding.rule)
        recount = inspection.recount
        assert achievable(found, recount) == fresh_count(frame.batcher, recount.items, recount.buffer_kb) <= before
        assert not exchanged_overlaps(frame.items, recount.items)
    assert len(rules) >= 10
