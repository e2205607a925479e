"""Materials, and the passes that their effects give them."""

import json
import re
from typing import Any, NamedTuple

from dclint.engines.cocos.assets.index import UNUSABLE, Index, built_in
from dclint.engines.cocos.scene.objects import uuid_of
from dclint.files.decode import as_text
from dclint.model.assets import Material
from dclint.model.text import Text

SPRITE_MATERIAL = "fda095cb-831d-4601-ad94-846013963de8"
GRAY_MATERIAL = "efe8e2a3-eace-427b-b4f1-cb8a937ec77d"
GRAPHICS_MATERIAL = "f0416e68-0200-4b77-a926-4f9d16e494da"
MISSING_MATERIAL = "d930590d-bb92-4cc8-8bd1-23cd027f9edf"
_STANDARD_EFFECT = "c8f66d17-351a-48da-a12c-0212d28575c4"
# The materials of the editor's cubes and spheres, each with its effect.
DEFAULT_MATERIALS = {
    "d3c7820c-2a98-4429-8bc7-b8453bc9ac41": "1baf0fc9-befa-459c-8bdd-af1a450a0319",
    "620b6bf3-0369-4560-837f-2a2c00b73c26": _STANDARD_EFFECT,
}
_HEADER = re.compile(r"CCEffect\s*%\{(.*?)\}%", re.DOTALL)
_SUPPORTS_INSTANCING = re.compile(r"USE_INSTANCING|CCGetWorldMatrix|surfaces/|shading-entries/")


class Pass(NamedTuple):
    phase: str
    instanced: bool = False
    defined_at: int = 0  # the entry of the material's `_defines` that decides for it


class CocosMaterial(Material):
    __slots__ = ("assumption", "calls", "can_instance", "passes")

    def __init__(self, id: str, name: str, passes: list[Pass], assumption: Text | None = None) -> None:
        super().__init__(id, name, custom=id != SPRITE_MATERIAL)
        self.passes = passes
        self.calls = sum(each.phase == "default" for each in passes)
        self.can_instance = False
        self.assumption = assumption


class Materials:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._materials: dict[str, CocosMaterial] = {}
        self._effects: dict[str, dict[str, Any]] = {}

    def get(self, uuid: str) -> CocosMaterial:
        if uuid not in self._materials:
            try:
                self._materials[uuid] = self._built_in(uuid) or self._of_project(uuid)
            except UNUSABLE as error:
                assumption = self._index.trouble("material", uuid, error)
                self._materials[uuid] = CocosMaterial(
                    uuid, self._index.path(uuid) or uuid, [Pass("default")], assumption
                )
        return self._materials[uuid]

    def _built_in(self, uuid: str) -> CocosMaterial | None:
        facts = built_in("materials").get(uuid)
        if facts is None:
            return None
        name, phases = facts
        material = CocosMaterial(uuid, f"internal/{name}", [Pass(phase) for phase in phases])
        material.can_instance = "shadow-caster" in phases  # the standard materials
        return material

    def _of_project(self, uuid: str) -> CocosMaterial:
        asset, name = self._index.asset(uuid), self._index.path(uuid) or uuid
        if key := uuid.partition("@")[2]:  # one that a model file brings, as the Inspector last left it
            sub = asset.meta["subMetas"][key]
            edited = (asset.settings.get("materials") or {}).get(uuid) or (sub.get("userData") or {}).get("data")
            saved, name = edited or {"_effectAsset": {"__uuid__": _STANDARD_EFFECT}}, f"{name}/{sub.get('name')}"
        else:
            saved = self._index.json(asset.path)
            saved = saved[0] if isinstance(saved, list) else saved
        effect_uuid = uuid_of(saved.get("_effectAsset")) or ""
        try:
            effect = self._effect(effect_uuid)
            material = CocosMaterial(uuid, name, _passes(effect, saved), self._index.doubt(uuid))
            material.can_instance = effect["instancing"]
        except UNUSABLE as error:
            passes = _passes({"techniques": [[["default", None, None]]]}, {**saved, "_techIdx": 0})
            material = CocosMaterial(uuid, name, passes, self._index.trouble("effect", effect_uuid, error))
        if not key:
            material.content = _content(saved)
        return material

    def _effect(self, uuid: str) -> dict[str, Any]:
        if uuid not in self._effects:
            self._effects[uuid] = built_in("effects").get(uuid) or self._project_effect(uuid)
        return self._effects[uuid]

    def _project_effect(self, uuid: str) -> Any:
        data = self._index.tree.read(self._index.asset(uuid).path)
        return self._index.tree.cache.remember("effect", data, lambda: effect_facts(as_text(data)))


def effect_facts(source: str) -> dict[str, Any]:
    """For each technique, its passes as: phase, the define that switches it on, the pass whose defines it takes."""
    from dclint.files.yaml import load_yaml

    header = load_yaml(_for_libyaml(_HEADER.findall(source)[0]), with_lines=False)
    techniques = [
        [
            [str(each.get("phase", "default")), each.get("switch"), each.get("propertyIndex")]
            for each in technique["passes"]
        ]
        for technique in header["techniques"]
    ]
    return {"techniques": json.loads(json.dumps(techniques)), "instancing": bool(_SUPPORTS_INSTANCING.search(source))}


def _for_libyaml(header: str) -> str:
    """Effects repeat anchors such as `&props` and write `{vert: vs:main}`: valid YAML that libyaml refuses."""
    uses: dict[str, int] = {}

    def numbered(match: re.Match[str]) -> str:
        uses[match[2]] = uses.get(match[2], 0) + (match[1] == "&")
        return f"{match[0]}-{uses[match[2]]}"

    return re.sub(r"(?<=[\s\[,])([&*])([\w-]+)", numbered, re.sub(r":(?=\S)", "-", header.replace("\t", "  ")))


def _passes(effect: dict[str, Any], saved: dict[str, Any]) -> list[Pass]:
    by_pass = dict(enumerate(saved.get("_defines") or ()))
    passes = []
    for number, (phase, switch, shared) in enumerate(effect["techniques"][int(saved.get("_techIdx") or 0)]):
        defines = {**(by_pass.get(number) or {}), **(by_pass.get(shared) or {})}
        if not switch or defines.get(switch):
            passes.append(Pass(phase, bool(defines.get("USE_INSTANCING")), number if shared is None else shared))
    return passes


def _content(saved: dict[str, Any]) -> str:
    """Leaves out the name, and the empty entries that the editor writes for untouched passes."""
    fields = [{n: each for n, each in enumerate(saved.get(f) or ()) if each} for f in ("_defines", "_states", "_props")]
    return json.dumps([uuid_of(saved.get("_effectAsset")), int(saved.get("_techIdx") or 0), fields], sort_keys=True)
