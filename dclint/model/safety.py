"""What can change in a draw list with no player and no script noticing. `check` and `fix` both ask here."""

from collections.abc import Hashable, Mapping

from dclint.model.node import Node
from dclint.model.ordering import SiblingOrder
from dclint.model.settings import SETTING
from dclint.model.text import Text


class Safety:
    """This one is for an engine in which a field of each renderer sets the draw order. Other engines extend it."""

    move_effort = SETTING  # of a move that is not a drag among siblings
    can_sort = False  # whether the project has Sorting2D

    def sibling_order(self, parent: Node) -> SiblingOrder | None:
        """None when the node's children have to stay as they are."""
        return None

    def lays_out_children(self, parent: Node) -> bool:
        """Whether a child's place among its siblings decides where it is on screen."""
        return False

    def clips_still_art(self, mask: Node) -> bool:
        """Whether nothing scrolls or moves under a Mask, so that art cut to its shape could replace it."""
        return False

    def sorting_orders(self, mask: Node, keys: Mapping[Node, Hashable]) -> Mapping[Node, int]:
        """Orders under a Mask that draw nodes with equal keys together. Empty when Sorting2D is not safe there."""
        return {}

    def objection_to_char(self, label: Node) -> Text | None:
        """Why the text would not look the same with the cache mode CHAR."""
        return None

    def suits_bitmap(self, label: Node) -> bool:
        """Whether the Label would take its room in the dynamic atlas only once."""
        return False

    def follows_empty_sprite(self, node: Node) -> bool:
        """Whether a Sprite that a script will fill is drawn right before the node."""
        return False
