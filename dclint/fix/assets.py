"""Fixes made to materials and to the project's settings. Each carries out a remedy that a check has priced."""

from collections.abc import Iterator, Sequence
from typing import Any

from dclint.checks import check_of
from dclint.checks.shared.inspection import Inspection
from dclint.checks.shared.pricing import Priced, price
from dclint.engines.cocos.assets.materials import DEFAULT_MATERIALS, CocosMaterial
from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.engines.cocos.settings import ENGINE_FILE
from dclint.files.decode import as_json
from dclint.fix.workspace import Edits, Workspace
from dclint.model.change import Enlarge, Swap
from dclint.model.item import Item

_INSTANCING = {"USE_INSTANCING": True}


def share_materials(space: Workspace, drawing: Drawing) -> Iterator[Edits]:
    """First with the nested prefabs that hold the references, then in this file alone."""
    swaps = []
    for finding in _paying("duplicate-material", space, drawing):
        swap = finding.remedy.changes[0]
        assert isinstance(swap, Swap)
        swaps.append((finding.suggestion.items, swap.items[0].material.id))
    for own_only in (False, True):
        edits = Edits(space.tree)
        for items, uuid in swaps:
            _assign(uuid, items, drawing, edits, own_only)
        yield edits


def switch_instancing_on(space: Workspace, drawing: Drawing) -> Iterator[Edits]:
    for finding in _paying("missing-instancing", space, drawing):
        edits, material = Edits(space.tree), finding.suggestion.items[0].material
        assert isinstance(material, CocosMaterial)
        if material.id in DEFAULT_MATERIALS and drawing.project.in_project:
            path = f"assets/instanced-{material.name.rpartition('/')[2]}"
            uuid = edits.create_asset(path, _instanced_default(material.id), "material", "1.0.21", {})
            if edits or space.project.index.path(uuid):
                _assign(uuid, finding.suggestion.items, drawing, edits, own_only=False)
        elif material.content is not None:
            _tick_instancing(material, as_json(space.tree.read(material.name)), edits)
        yield edits


def _instanced_default(uuid: str) -> dict[str, object]:
    return {
        "__type__": "cc.Material",
        "_effectAsset": {"__uuid__": DEFAULT_MATERIALS[uuid]},
        "_techIdx": 0,
        "_defines": [_INSTANCING],
        "_props": [{"roughness": 0.8, "metallic": 0.6}],
    }


def _tick_instancing(material: CocosMaterial, saved: Any, edits: Edits) -> None:
    """In every pass, as the Inspector's one box does."""
    top: list[str | int] = [0] if isinstance(saved, list) else []
    given = len((saved[0] if top else saved).get("_defines") or ())
    text, wanted = edits.of(material.name), {each.defined_at for each in material.passes}
    missing = [_INSTANCING if number in wanted else {} for number in range(given, max(wanted) + 1)]
    if not given:
        text.set([*top, "_defines"], missing)
        return
    for number in sorted(wanted.intersection(range(given))):
        text.set([*top, "_defines", number, "USE_INSTANCING"], True)
    for defines in missing:
        text.append([*top, "_defines"], defines)


def _assign(uuid: str, items: Sequence[Item], drawing: Drawing, edits: Edits, own_only: bool) -> None:
    for file, path in _references(items, drawing):
        if file == drawing.draw_list.path or not own_only:
            edits.of(file).set([*path, "__uuid__"], uuid)


def _references(items: Sequence[Item], drawing: Drawing) -> Iterator[tuple[str, list[str | int]]]:
    """Where the items' materials are written: in their renderers, or in overrides of the linted file."""
    own, uuids = drawing.root.scope.document, {item.material.id for item in items}
    nodes = dict.fromkeys(item.node for item in items if isinstance(item.node, SceneNode))
    for component in (component for node in nodes for component in node.components):
        document = component.scope.document
        saved = document.entries[component.entry] if component.entry >= 0 and document.data else {}
        if _is_one_of(saved.get("_customMaterial"), uuids):
            yield document.path, [component.entry, "_customMaterial"]
        for slot, reference in enumerate(saved.get("_materials") or ()):
            if _is_one_of(reference, uuids):
                yield document.path, [component.entry, "_materials", slot]
    for number, entry in enumerate(own.entries if any(node.file != own.path for node in nodes) else ()):
        field = (entry.get("propertyPath") or [""])[0]
        if field in ("_customMaterial", "_materials") and _is_one_of(entry.get("value"), uuids):
            yield own.path, [number, "value"]


def _is_one_of(reference: Any, uuids: set[str]) -> bool:
    return isinstance(reference, dict) and str(reference.get("__uuid__")) in uuids


def enlarge_buffer(space: Workspace, drawing: Drawing) -> Iterator[Edits]:
    for finding in _paying("vertex-buffer-overflow", space, drawing):
        for step in finding.remedy.changes:
            if isinstance(step, Enlarge) and drawing.project.in_project and not drawing.project.unreadable:
                yield with_engine_setting(space, ["macroConfig", "BATCHER2D_MEM_INCREMENT"], step.kb)


def with_engine_setting(space: Workspace, path: list[str | int], value: object) -> Edits:
    edits = Edits(space.tree)
    if ENGINE_FILE not in space.tree.listing:
        edits.created[ENGINE_FILE] = b'{\n  "__version__": "1.0.0"\n}\n'
    edits.of(ENGINE_FILE).set(path, value)
    return edits


def _paying(rule: str, space: Workspace, drawing: Drawing) -> list[Priced]:
    settings = space.settings_of(drawing.draw_list.path)
    if rule not in settings.rules:
        return []
    inspection = Inspection(drawing.draw_list, settings)
    return [each for each in price(rule, check_of(rule)(inspection), inspection.recount) if each.cost]
