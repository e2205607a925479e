"""The likeliest outline of a model that cannot be read, from the names in its .meta."""

from dclint.engines.cocos3.models.outline import Imported, Joint, Mesh, Outline


def estimated_outline(imported: Imported) -> Outline:
    """One node for each mesh, named after it."""
    names = imported.names("gltf-mesh")
    nodes: list[Joint] = [
        {"name": name, "mesh": index, "skinned": index < imported.skins} for index, name in enumerate(names.values())
    ]
    top = list(range(len(nodes)))
    if imported.is_legacy_fbx:
        nodes.append({"name": "RootNode", "children": top})
        top = [len(nodes) - 1]
    meshes: list[Mesh] = [
        {"materials": _share(index, len(names), len(imported.materials)), "bounds": None} for index in range(len(names))
    ]
    return {"nodes": nodes, "meshes": meshes, "scenes": [{"children": top} for _ in imported.subs("gltf-scene")]}


def _share(mesh: int, meshes: int, materials: int) -> list[int | None]:
    """Materials are numbered by first use, and each is used: so deal them out in order."""
    if not materials:
        return [None]
    first, next_first = mesh * materials // meshes, (mesh + 1) * materials // meshes
    return list(range(first, max(first + 1, next_first)))
