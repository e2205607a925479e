"""One object for each asset of a project, read when it is first needed."""

from dclint.engines.unity.assets.built_in import (
    BUILT_IN,
    DEFAULT_MATERIAL,
    DEFAULT_RESOURCES,
    STANDARD,
    URP_LIT,
    URP_MATERIAL,
    built_in_material,
    built_in_shader,
)
from dclint.engines.unity.assets.index import Index, blaming
from dclint.engines.unity.assets.materials import UnityMaterial
from dclint.engines.unity.assets.meshes import PRIMITIVES, Mesh, saved_mesh
from dclint.engines.unity.assets.models import Models
from dclint.engines.unity.assets.script_effects import Effects, effects_of
from dclint.engines.unity.assets.scripts import MaterialRead, material_reads
from dclint.engines.unity.assets.shaders import Shader, parse_shader, unread_shader
from dclint.engines.unity.root import MODELS
from dclint.engines.unity.scene.document import Ref
from dclint.engines.unity.scene.objects import Component
from dclint.model.text import InputError


class Library:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.models = Models(index)
        self._materials: dict[tuple[Ref | None, bool], UnityMaterial] = {}
        self._shaders: dict[Ref | None, Shader] = {}
        self._meshes: dict[Ref, Mesh] = {}
        self._scripts: dict[str, list[MaterialRead]] = {}
        self._effects: dict[str, Effects] = {}

    def material(self, reference: Ref | None, scriptable: bool) -> UnityMaterial:
        if scriptable and reference == DEFAULT_MATERIAL:  # as on a model that imports no materials
            reference = URP_MATERIAL
        if (reference, scriptable) not in self._materials:
            with blaming(self._name(reference)):
                self._materials[reference, scriptable] = self._material(reference, scriptable)
        return self._materials[reference, scriptable]

    def mesh(self, reference: Ref) -> Mesh:
        if reference not in self._meshes:
            with blaming(self._name(reference)):
                mesh = self._mesh(reference) or Mesh(self._name(reference))
            self._meshes[reference] = mesh._replace(file=self.index.path(reference) or "")
        return self._meshes[reference]

    def script_path(self, script: Component) -> str | None:
        """None for a script whose source is not in the project."""
        reference = script.fields.get("m_Script")
        path = self.index.path(reference) if isinstance(reference, Ref) else None
        return path if path and path.lower().endswith(".cs") else None

    def effects(self, script: str) -> Effects:
        if script not in self._effects:
            self._effects[script] = effects_of(self.source(script))
        return self._effects[script]

    def material_reads(self, script: str) -> list[MaterialRead]:
        if script not in self._scripts:
            self._scripts[script] = material_reads(self.source(script))
        return self._scripts[script]

    def _material(self, reference: Ref | None, scriptable: bool) -> UnityMaterial:
        if reference is None:  # an empty slot draws in magenta
            return UnityMaterial("", "None", Shader("error"))
        id, name = f"{reference.guid or reference.file}:{reference.id}", self._name(reference)
        if known := built_in_material(reference):
            return UnityMaterial(id, *known)
        if name.lower().endswith(MODELS):
            return UnityMaterial(id, name, URP_LIT if scriptable else STANDARD)
        fields = self.index.asset(reference, "Material")
        if fields is None:
            return UnityMaterial(id, name, unread_shader(name))
        if not name.lower().endswith(".mat"):
            name = f"{fields.get('m_Name')} (&{reference.id} in {name})"
        return UnityMaterial(id, name, self._shader(fields.get("m_Shader")), fields, reference)

    def _shader(self, reference: Ref | None) -> Shader:
        if reference not in self._shaders:
            name, known = self._name(reference), built_in_shader(reference) if reference else None
            source = self.source(name) if name.lower().endswith(".shader") else ""
            self._shaders[reference] = known or parse_shader(name, source)
        return self._shaders[reference]

    def _mesh(self, reference: Ref) -> Mesh | None:
        if reference.guid == DEFAULT_RESOURCES:
            return PRIMITIVES.get(reference.id)
        path = self.index.path(reference)
        if path and path.lower().endswith(MODELS):
            return self.models.read(path).meshes.get(reference.id)
        fields = self.index.optional_asset(reference, "Mesh")
        return None if fields is None else saved_mesh(fields)

    def _name(self, reference: Ref | None) -> str:
        if reference is None:
            return "None"
        if reference.guid in BUILT_IN:
            return f"built-in {reference.id}"
        return self.index.path(reference) or reference.guid

    def source(self, path: str) -> str:
        """Only ASCII matters in a source, and comments are often in a local code page."""
        try:
            return self.index.tree.read(path).decode("utf-8-sig", "replace")
        except InputError:
            return ""
