"""Changes of draw order that keep every node under its parent."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dclint.model.node import Node


class Reorder(NamedTuple):
    parent: Node
    children: Sequence[Node]  # in their new order


class SetSortingOrders(NamedTuple):
    orders: Mapping[Node, int]


OrderIntent = Reorder | SetSortingOrders
