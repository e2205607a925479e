"""The node tree that the importer builds from a scene of a model."""

from __future__ import annotations

from collections.abc import Iterator

from dclint.engines.cocos3.models.outline import Joint, Outline


class Limb:
    __slots__ = ("children", "joint", "name", "parent")

    def __init__(self, name: str, joint: Joint, parent: Limb | None) -> None:
        self.name = name
        self.joint = joint
        self.parent = parent
        self.children: list[Limb] = []
        if parent:
            parent.children.append(self)

    def walk(self) -> Iterator[Limb]:
        pending = [self]
        while pending:
            limb = pending.pop()
            yield limb
            pending += reversed(limb.children)


def hierarchy(outline: Outline, scene: Joint, promote_single_root: bool) -> Limb:
    root = Limb(scene.get("name", ""), scene, None)
    limbs: dict[int, Limb] = {}
    for limb in root.walk():
        taken: set[str] = set()
        for position, index in enumerate(limb.joint.get("children", ())):
            if index in limbs:
                raise ValueError("the nodes are not a tree")
            joint = outline["nodes"][index]
            name = joint.get("name", f"Node-{index}" if limb is root else "")
            if limb is not root and (not name or name in taken):
                name = f"{name}(__autogen {position})"
            taken.add(name)
            limbs[index] = Limb(name, joint, limb)
    if promote_single_root and len(root.children) == 1:
        root = root.children[0]
        root.parent = None
    if any(limb.joint.get("skinned") for limb in limbs.values()):
        _add_sockets(root, [limbs[index] for index in sorted(limbs)])
    return root


def _add_sockets(root: Limb, limbs: list[Limb]) -> None:
    """In a skinned model, each outermost rigid mesh moves to a socket that follows its bone."""
    held: set[Limb] = set()  # the rigid meshes and all below them
    for limb in root.walk():
        if limb.parent in held or ("mesh" in limb.joint and not limb.joint.get("skinned")):
            held.add(limb)
    sockets: dict[Limb, Limb] = {}
    for limb in limbs:
        bone = limb.parent
        if limb in held and bone and bone not in held and bone is not root:
            if bone not in sockets:
                sockets[bone] = Limb(f"{bone.name} Socket", {}, root)
            bone.children.remove(limb)
            sockets[bone].children.append(limb)
            limb.parent = sockets[bone]
