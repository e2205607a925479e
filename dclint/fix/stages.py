"""The kinds of fix, and how each is tried on a workspace."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from dclint.engines.cocos.drawing import Drawing
from dclint.fix import assets, atlases
from dclint.fix.labels import Caching
from dclint.fix.reorder import reorder
from dclint.fix.sorting import keeps_what_covers_what, sort_across_parents
from dclint.fix.workspace import Edits, Guard, Workspace


class Scope(NamedTuple):
    paths: Sequence[str]  # inner prefabs first
    max_atlas_megabytes: float


Stage = Callable[[Workspace, Scope], Workspace]
Planner = Callable[[Workspace, Drawing], Iterable[Edits]]


def _each_file(plan: Planner, guard: Guard | None = None) -> Stage:
    """A planner offers alternatives. The first that holds is taken, and the file is then planned afresh."""

    def stage(space: Workspace, scope: Scope) -> Workspace:
        for path in scope.paths:
            while plan not in space.exhausted.setdefault(path, set()):
                offers = [edits.results() for edits in plan(space, space.drawing(path)) if edits]
                for contents in offers:
                    if (better := space.attempt(contents, guard)) is not space:
                        space = better
                        break
                else:
                    # A refused offer is made again in the next round, when the files that refused may have changed.
                    space.exhausted[path] |= set() if offers else {plan}
                    break
        return space

    return stage


def _may_reorder(space: Workspace, drawing: Drawing) -> bool:
    settings = space.settings_of(drawing.draw_list.path)
    return not settings.resorted and any(rule.startswith("interleaved-") for rule in settings.rules)


def _reorder(space: Workspace, drawing: Drawing) -> Iterable[Edits]:
    if _may_reorder(space, drawing):
        edits = Edits(space.tree)
        reorder(space, drawing, drawing.draw_list.items, edits)
        yield edits


def _choices(drawing: Drawing) -> tuple[bool, ...]:
    """Whether to keep to the file's own nodes: nested prefabs are tried first."""
    return (False, True) if drawing.draw_list.copies else (True,)


def _cache_labels(space: Workspace, drawing: Drawing) -> Iterable[Edits]:
    for own_only in _choices(drawing) if "uncached-label" in space.settings_of(drawing.draw_list.path).rules else ():
        edits, caching = Edits(space.tree), Caching(space, drawing, own_only)
        if caching.modes:
            order = reorder(space, drawing, caching.items, edits) if _may_reorder(space, drawing) else caching.items
            caching.write(order, edits)
            yield edits


def _sort(space: Workspace, drawing: Drawing) -> Iterable[Edits]:
    for own_only in _choices(drawing) if drawing.project.has_sorting_2d and _may_reorder(space, drawing) else ():
        edits = Edits(space.tree)
        if "uncached-label" in space.settings_of(drawing.draw_list.path).rules:
            caching = Caching(space, drawing, own_only)
            caching.write(sort_across_parents(drawing, caching.items, edits, own_only), edits)
        else:
            sort_across_parents(drawing, drawing.draw_list.items, edits, own_only)
        yield edits


def _create_atlases(space: Workspace, scope: Scope) -> Workspace:
    made: list[str] = []
    for folder, _, refusal in atlases.proposals(space, scope.paths, scope.max_atlas_megabytes):
        if not refusal and not atlases.nests_with(folder, made):
            better = space.attempt(atlases.create_atlas(space, folder).results())
            made += [folder] * (better is not space)
            space = better
    return space


SAFE: dict[str, Stage] = {"materials": _each_file(assets.share_materials), "order": _each_file(_reorder)}
UNSAFE: dict[str, Stage] = {
    "atlases": _create_atlases,
    "instancing": _each_file(assets.switch_instancing_on),
    "labels": _each_file(_cache_labels),
    "sorting": _each_file(_sort, keeps_what_covers_what),
    "buffer": _each_file(assets.enlarge_buffer),
}


def run_stages(space: Workspace, scope: Scope, stages: dict[str, Stage]) -> tuple[Workspace, dict[str, int]]:
    """Repeats them until none helps, so that a second run finds nothing. Also gives what each saved."""
    saved = dict.fromkeys(stages, 0)
    idle = 0
    while idle < len(stages):
        for name, stage in stages.items():
            if idle < len(stages):
                better = stage(space, scope)
                saved[name] += sum((space.count(path) or 0) - (better.count(path) or 0) for path in scope.paths)
                idle = idle + 1 if better is space else 0
                space = better
    return space, saved
