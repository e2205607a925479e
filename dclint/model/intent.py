"""What a step asks an engine's editor to do. Each subject keeps its intents beside its other values."""

from collections.abc import Sequence
from typing import NamedTuple

from dclint.model.assets import Material
from dclint.model.atlas import AtlasIntent
from dclint.model.item import Item
from dclint.model.label import SetCacheMode
from dclint.model.node import Node
from dclint.model.ordering import OrderIntent


class AssignMaterial(NamedTuple):
    """The renderers of these items get this material in place of their own."""

    items: Sequence[Item]
    material: Material


class EnableInstancing(NamedTuple):
    material: Material
    items: Sequence[Item]  # those that draw with it here
    in_a_copy: bool = False  # whether other renderers need the material as it is


class ResizeVertexBuffers(NamedTuple):
    kb: int


class SetField(NamedTuple):
    """One saved field of one component, on each of these nodes. The names are those of the engine's files."""

    nodes: Sequence[Node]
    component: str
    field: str
    value: bool | int | float


Intent = AssignMaterial | EnableInstancing | ResizeVertexBuffers | SetField | SetCacheMode | OrderIntent | AtlasIntent
