"""Hands each intent to the module that knows it. A module is loaded only when a finding needs it."""

from collections.abc import Iterable, Sequence

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.users import Users
from dclint.model.editor import Editor, Fix, MayChange, Refusal
from dclint.model.intent import AssignMaterial, EnableInstancing, Intent, ResizeVertexBuffers, SetField
from dclint.model.label import SetCacheMode
from dclint.model.ordering import Reorder, SetSortingOrders
from dclint.model.remedy import Remedy
from dclint.model.text import WRONG_SHAPE, InputError


class CocosEditor(Editor):
    def __init__(self, drawing: Drawing, users: Users) -> None:
        self._drawing = drawing
        self._users = users

    def fix_for(self, intent: Intent) -> Fix:
        try:
            fix = _fix_for(intent, self._drawing)
        except InputError as error:
            raise Refusal("fix.unreadable", cause=error.text) from None
        except WRONG_SHAPE:  # in a part of a file that the count never reads
            raise Refusal("fix.malformed") from None
        for path in {edit.path for edit in fix.edits}:
            self._users.refuse_if_one_is_unreadable(path)
        return fix

    def improve(self, remedies: Sequence[tuple[str, Remedy]], may_change: MayChange) -> Iterable[Sequence[Intent]]:
        from dclint.engines.cocos.editing.order import better_orders

        return better_orders(remedies, may_change, self._drawing)


def _fix_for(intent: Intent, drawing: Drawing) -> Fix:
    match intent:
        case SetCacheMode():
            from dclint.engines.cocos.editing.labels import set_cache_mode

            return set_cache_mode(intent, drawing)
        case Reorder():
            from dclint.engines.cocos.editing.order import reorder

            return reorder(intent, drawing)
        case SetSortingOrders():
            from dclint.engines.cocos.editing.order import set_sorting_orders

            return set_sorting_orders(intent)
        case AssignMaterial():
            from dclint.engines.cocos.editing.materials import assign_material

            return assign_material(intent, drawing)
        case EnableInstancing():
            from dclint.engines.cocos.editing.materials import enable_instancing

            return enable_instancing(intent, drawing)
        case ResizeVertexBuffers():
            from dclint.engines.cocos.editing.engine_settings import resize_vertex_buffers

            return resize_vertex_buffers(intent, drawing)
        case SetField():
            raise Refusal("fix.by-hand")
        case _:
            from dclint.engines.cocos.atlases.edits import fix_for

            return fix_for(intent, drawing.library)
