"""Fixes made to materials and to the project's settings. Each carries out a remedy that a check has priced."""

from collections.abc import Iterator

from dclint.checks import check_of
from dclint.checks.shared.inspection import Inspection
from dclint.checks.shared.pricing import Priced, price
from dclint.cocos.drawing import Drawing
from dclint.cocos.scene.objects import SceneNode
from dclint.cocos.settings import ENGINE_FILE
from dclint.files.decode import as_json
from dclint.fix.workspace import Edits, Workspace
from dclint.model.remedy import Enlarge, Swap


def share_materials(space: Workspace, drawing: Drawing) -> Iterator[Edits]:
    """First with the nested prefabs that hold the references, then in this file alone."""
    for own_only in (False, True):
        edits = Edits(space.tree)
        for finding in _paying("duplicate-material", space, drawing):
            swap = finding.remedy.steps[0]
            assert isinstance(swap, Swap)
            for old, new in zip(finding.suggestion.items, swap.items, strict=True):
                assert isinstance(old.node, SceneNode)
                for file, path in _references(old.node, old.material.id, drawing):
                    if file == drawing.frame.path or not own_only:
                        edits.of(file).set(path, new.material.id)
        yield edits


def _references(node: SceneNode, uuid: str, drawing: Drawing) -> Iterator[tuple[str, list[str | int]]]:
    """Where the node's use of a material is written: in its renderer, or in an override of the linted file."""
    own = drawing.root.scope.document
    for component in node.components:
        document = component.scope.document
        saved = document.entries[component.entry] if component.entry >= 0 and document.data else {}
        if saved.get("_customMaterial") and saved["_customMaterial"].get("__uuid__") == uuid:
            yield document.path, [component.entry, "_customMaterial", "__uuid__"]
        for slot, reference in enumerate(saved.get("_materials") or ()):
            if reference and reference.get("__uuid__") == uuid:
                yield document.path, [component.entry, "_materials", slot, "__uuid__"]
    for number, entry in enumerate(own.entries if node.file != own.path else ()):
        field = (entry.get("propertyPath") or [""])[0]
        if (
            field in ("_customMaterial", "_materials")
            and isinstance(entry.get("value"), dict)
            and entry["value"].get("__uuid__") == uuid
        ):
            yield own.path, [number, "value", "__uuid__"]


def switch_instancing_on(space: Workspace, drawing: Drawing) -> Iterator[Edits]:
    for finding in _paying("missing-instancing", space, drawing):
        material = finding.suggestion.items[0].material
        saved = as_json(space.tree.read(material.name)) if material.content is not None else None
        if isinstance(saved, dict):
            edits = Edits(space.tree)
            if saved.get("_defines"):
                edits.of(material.name).set(["_defines", 0, "USE_INSTANCING"], True)
            else:
                edits.of(material.name).set(["_defines"], [{"USE_INSTANCING": True}])
            yield edits


def enlarge_buffer(space: Workspace, drawing: Drawing) -> Iterator[Edits]:
    for finding in _paying("vertex-buffer-overflow", space, drawing):
        for step in finding.remedy.steps:
            if isinstance(step, Enlarge) and drawing.project.in_project and not drawing.project.unreadable:
                yield with_engine_setting(space, ["macroConfig", "BATCHER2D_MEM_INCREMENT"], step.kb)


def with_engine_setting(space: Workspace, path: list[str | int], value: object) -> Edits:
    edits = Edits(space.tree)
    if ENGINE_FILE not in space.tree.listing:
        edits.created[ENGINE_FILE] = b'{\n  "__version__": "1.0.0"\n}\n'
    edits.of(ENGINE_FILE).set(path, value)
    return edits


def _paying(rule: str, space: Workspace, drawing: Drawing) -> list[Priced]:
    settings = space.settings_of(drawing.frame.path)
    if rule not in settings.rules:
        return []
    inspection = Inspection(drawing.frame, settings)
    return [each for each in price(rule, check_of(rule)(inspection), inspection.recount) if each.cost]
