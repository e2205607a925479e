"""The nodes that animation clips move."""

from collections.abc import Iterator
from typing import Any

from dclint.engines.cocos.assets.index import UNUSABLE
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.scene.objects import Component, SceneNode, uuid_of

ANIMATORS = ("cc.Animation", "cc.SkeletalAnimation", "cc.animation.AnimationController")
_IN_PLACE = {"active", "enabled", "color", "opacity", "spriteFrame", "fillRange", "fillStart", "grayscale"}
_RIGID = {"position", "eulerAngles", "rotation", "scale", "angle"}


def moved_by(animator: Component, library: Library) -> Iterator[SceneNode]:
    """With a clip that cannot be read, that is every node under the animator."""
    try:
        if animator.type == "cc.animation.AnimationController":
            raise ValueError("a graph names its clips in another file")
        references = [*(animator.data.get("_clips") or ()), animator.data.get("_defaultClip")]
        tracks = [track for each in references if (uuid := uuid_of(each)) for track in _tracks(uuid, library)]
    except UNUSABLE:
        tracks = [("", "anything")]
    for path, field in tracks:
        nodes = [animator.node] if field not in _IN_PLACE else []
        for name in filter(None, path.split("/")):
            nodes = [child for node in nodes for child in node.children if child.name == name]
        for node in nodes:
            # A change of size reaches the node's descendants through their Widgets.
            yield from [node] if field in _RIGID else node.walk(hidden_too=True)


def _tracks(uuid: str, library: Library) -> list[tuple[str, str]]:
    """Each track's node path and property."""
    if ("clip", uuid) not in library.memo:
        entries = library.index.json(library.index.asset(uuid).path) if "@" not in uuid else None
        if not isinstance(entries, list) or "_tracks" not in entries[0]:
            raise ValueError("a model's clip, or one from before Creator 3.3")
        library.memo["clip", uuid] = [_track(steps, entries) for steps in _track_paths(entries)]
    tracks: list[tuple[str, str]] = library.memo["clip", uuid]
    return tracks


def _track_paths(value: Any) -> Iterator[list[Any]]:
    if isinstance(value, dict) and "_paths" in value:
        yield value["_paths"]
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _track_paths(inner)


def _track(steps: list[Any], entries: list[Any]) -> tuple[str, str]:
    objects = [entries[step["__id__"]] if "__id__" in step else step for step in steps if isinstance(step, dict)]
    path = "/".join(each["path"] for each in objects if "path" in each)
    return path, next((step for step in steps if isinstance(step, str)), "")
