"""Model files as the prefabs and meshes that Unity imports them as."""

import posixpath
import re
from collections import Counter
from importlib.util import find_spec
from typing import Any, NamedTuple

from dclint.engines.unity.assets.importer import ROOT, SKINNED, Importer, node_documents, renderer_documents
from dclint.engines.unity.assets.index import Index, blaming
from dclint.engines.unity.assets.meshes import Mesh, SubMesh
from dclint.engines.unity.scene.document import Document, Ref
from dclint.files.decode import refuse_placeholder
from dclint.model.text import InputError

_LOWER_DETAIL = re.compile(r"_LOD0*[1-9]\d*$")  # Unity makes an LOD Group of nodes named like this


class Model(NamedTuple):
    importer: Importer
    documents: list[Document]  # empty when the file cannot be read
    meshes: dict[int, Mesh]


class Models:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._models: dict[str, Model] = {}

    def read(self, path: str) -> Model:
        if path not in self._models:
            with blaming(f"{path}.meta"):
                model = Model(Importer(path, self._index.guids[path], self._index.importer(path)), [], {})
            if outline := self._outline(path):
                _import(model, outline)
            self._models[path] = model
        return self._models[path]

    def _outline(self, path: str) -> Any:
        if not (find_spec("assimp_py") and find_spec("xxhash")):
            return None
        from dclint.engines.unity.assets.model_file import outline

        try:
            data = self._index.tree.read(path)
            refuse_placeholder(data)
        except InputError:
            return None
        suffix = posixpath.splitext(path)[1].lower()
        return self._index.tree.cache.remember(f"unity{suffix}", data, lambda: outline(data, suffix))


def _import(model: Model, outline: dict[str, Any]) -> None:
    importer, nodes = model.importer, outline["nodes"]
    # A lone top node becomes the root.
    is_lone = [node["parent"] for node in nodes].count(0) == 1 and not nodes[0]["meshes"]
    root = int(is_lone and not importer.keeps_hierarchy)
    transforms: dict[int, tuple[int, str]] = {}
    meshes: dict[tuple[int, ...], Ref] = {}
    seen: Counter[str] = Counter()
    for number, node in enumerate(nodes[root:], root):
        parent, parent_path = transforms.get(node["parent"], (None, ""))
        name, path = (node["name"], f"{parent_path}/{node['name']}") if parent else (ROOT, f"{ROOT}/root")
        skinned = (SKINNED, name) in importer.table if importer.table else outline["skinned"]
        renderer = SKINNED if skinned else "MeshRenderer"
        owner = importer.id("GameObject", name, path, seen[path])
        transform, *parts = (
            importer.id(kind, name, f"{path}/{kind}", seen[path]) for kind in ("Transform", renderer, "MeshFilter")
        )
        seen[path] += 1
        transforms[number] = transform, path
        shown = name if parent else importer.name
        model.documents.extend(node_documents((owner, transform), shown, parent, node["mirrored"]))
        if indices := tuple(node["meshes"]):
            pieces = [outline["meshes"][index] for index in indices]
            if indices not in meshes:
                meshes[indices] = _add_mesh(model, node["name"], pieces)
            if not _LOWER_DETAIL.search(name):
                materials = [importer.material(piece["material"]) for piece in pieces]
                model.documents.extend(
                    renderer_documents(renderer, (parts[0], parts[1]), owner, meshes[indices], materials)
                )


def _add_mesh(model: Model, name: str, pieces: list[dict[str, Any]]) -> Ref:
    duplicate = 0
    while (id := model.importer.id("Mesh", name, name, duplicate)) in model.meshes:
        duplicate += 1
    model.meshes[id] = Mesh(name, tuple(SubMesh(piece["vertices"], piece["indices"]) for piece in pieces))
    return Ref(id, model.importer.guid)
