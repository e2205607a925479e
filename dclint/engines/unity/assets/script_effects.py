"""What a C# script can do to the renderers that it gets hold of, as far as its words show."""

import re
from typing import NamedTuple

from dclint.engines.unity.assets.source_text import quoted_names, without_comments, without_comments_or_strings

_MOVES = re.compile(
    r"\.\s*(?:(?:local)?(?:[Pp]osition|[Rr]otation|[Ee]ulerAngles)|localScale|parent)\s*[-+*/]?=[^=]"
    r"|\.\s*(?:Translate|Rotate|RotateAround|LookAt|SetParent|Set(?:Local)?PositionAndRotation|DO[A-Z]\w+)\s*\("
    r"|\bAddComponent\s*<\s*Rigidbody|\b\w*Tween\s*\."
)
_PROPERTY_BLOCK = re.compile(r"\bSetPropertyBlock\b")
_SEARCHES_SCENE = re.compile(
    r"\bFind(?:Objects|AnyObject|FirstObject|Object)(?:Of|By)Type(?:All)?\s*(?:<|\(\s*typeof\s*\()\s*"
    r"(?:(?:Mesh)?Renderer|MeshFilter|Transform|GameObject)\b|\bGetRootGameObjects\b"
)
_LOOKS_UP = re.compile(r"\btransform\s*\.\s*(?:parent|root)\s*\.|\bGetComponents?InParent\b")
# A Renderer's `material` is a copy. A Graphic's is the asset, and so is a field of the type Material.
_HOLDS_ASSET = re.compile(r"[sS]haredMaterials?\b|\bMaterial(?:\[\]|>)?\s+\w+\s*[;,)]|\b(?:Image|RawImage|Graphic)\b")
_WRITES_MATERIAL = re.compile(
    r"\b\w*[mM]at\w*(?:\[\w+\])?\s*\.\s*(?:Set(?:Float|Int|Integer|Color|Vector|Matrix|Texture\w*)|(?:En|Dis)ableKeyword"
    r"|(?:color|shader|renderQueue|mainTexture\w*)\s*[-+*]?=[^=])"
)


class Effects(NamedTuple):
    """The defaults are those of a script whose source cannot be read."""

    moves_or_sets_blocks: bool = True  # whether it moves objects, or gives renderers a MaterialPropertyBlock
    searches_scene: bool = False  # whether it collects renderers or objects from the whole scene
    reaches_parent: bool = False
    names: frozenset[str] = frozenset()  # in its strings: those by which it can find an object, and tags
    changes_materials: bool = False  # whether it can write to a material asset


def effects_of(source: str) -> Effects:
    if not source.strip():
        return Effects()
    code = without_comments_or_strings(source)
    return Effects(
        moves_or_sets_blocks=bool(_MOVES.search(code) or _PROPERTY_BLOCK.search(code)),
        searches_scene=bool(_SEARCHES_SCENE.search(code)),
        reaches_parent=bool(_LOOKS_UP.search(code)),
        names=quoted_names(without_comments(source)) if "Find" in code else frozenset(),
        changes_materials=bool(_HOLDS_ASSET.search(code) and _WRITES_MATERIAL.search(code)),
    )
