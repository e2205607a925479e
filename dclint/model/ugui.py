"""What the checks may know about Unity's uGUI."""

from typing import NamedTuple

from dclint.model.node import Node


class Graphic(NamedTuple):
    canvas: Node
