"""One object for each asset of a project, read when it is first needed."""

from dclint.engines.unity.assets.database import AssetDatabase, blaming
from dclint.engines.unity.assets.materials import (
    BUILT_IN,
    DEFAULT_MATERIAL,
    DEFAULT_RESOURCES,
    STANDARD,
    TEXT,
    URP_LIT,
    URP_MATERIAL,
    UnityMaterial,
    built_in_material,
    built_in_shader,
)
from dclint.engines.unity.assets.meshes import PRIMITIVES, Mesh, saved_mesh
from dclint.engines.unity.assets.models import Models
from dclint.engines.unity.assets.shaders import Shader, parse_shader, unread_shader
from dclint.engines.unity.root import FONTS, MODELS
from dclint.engines.unity.scene.document import Ref
from dclint.model.text import InputError
from dclint.project.queries import Subject, memo


class Library(Subject):
    def __init__(self, database: AssetDatabase) -> None:
        self.database = database
        self.models = Models(database)

    @memo
    def material(self, reference: Ref | None, scriptable: bool) -> UnityMaterial:
        if scriptable and reference == DEFAULT_MATERIAL:  # as on a model that imports no materials
            return self.material(URP_MATERIAL, scriptable)
        with blaming(self._name(reference)):
            return self._material(reference, scriptable)

    @memo
    def mesh(self, reference: Ref) -> Mesh:
        with blaming(self._name(reference)):
            mesh = self._mesh(reference) or Mesh(self._name(reference))
        return mesh._replace(file=self.database.path(reference) or "")

    def _material(self, reference: Ref | None, scriptable: bool) -> UnityMaterial:
        if reference is None:  # an empty slot draws in magenta
            return UnityMaterial("", "None", Shader("error"))
        id, name = f"{reference.guid or reference.file}:{reference.id}", self._name(reference)
        if known := built_in_material(reference):
            return UnityMaterial(id, *known)
        if name.lower().endswith(MODELS):
            return UnityMaterial(id, name, URP_LIT if scriptable else STANDARD)
        if name.lower().endswith(FONTS):  # its importer makes a material too, which a Text Mesh uses
            return UnityMaterial(id, name, TEXT)
        if name.lower().endswith(".shadergraph"):  # and so does this one
            return UnityMaterial(id, name, self._shader(reference))
        fields = self.database.asset(reference, "Material")
        if fields is None:
            return UnityMaterial(id, name, unread_shader(name))
        if not name.lower().endswith(".mat"):
            name = f"{fields.get('m_Name')} (&{reference.id} in {name})"
        return UnityMaterial(id, name, self._shader(fields.get("m_Shader")), fields, reference)

    @memo
    def _shader(self, reference: Ref | None) -> Shader:
        name, known = self._name(reference), built_in_shader(reference) if reference else None
        return known or parse_shader(name, self._source(name) if name.lower().endswith(".shader") else "")

    def _mesh(self, reference: Ref) -> Mesh | None:
        if reference.guid == DEFAULT_RESOURCES:
            return PRIMITIVES.get(reference.id)
        path = self.database.path(reference)
        if path and path.lower().endswith(MODELS):
            return self.models.read(path).meshes.get(reference.id)
        fields = self.database.optional_asset(reference, "Mesh")
        return None if fields is None else saved_mesh(fields)

    def _name(self, reference: Ref | None) -> str:
        if reference is None:
            return "None"
        if reference.guid in BUILT_IN:
            return f"built-in {reference.id}"
        return self.database.path(reference) or reference.guid

    def _source(self, path: str) -> str:
        """Only ASCII matters in a source, and comments are often in a local code page."""
        try:
            return self.database.index.read(path).decode("utf-8-sig", "replace")
        except InputError:
            return ""
