"""Hands each intent to the module that knows it. A module is loaded only when a finding needs it."""

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.users import Users
from dclint.model.atlas import AtlasIntent
from dclint.model.editor import Editor, Fix, Refusal
from dclint.model.intent import AssignMaterial, EnableInstancing, Intent, ResizeVertexBuffers
from dclint.model.text import WRONG_SHAPE, InputError


class CocosEditor(Editor):
    def __init__(self, drawing: Drawing, users: Users) -> None:
        self._drawing = drawing
        self._users = users

    def fix_for(self, intent: Intent) -> Fix:
        try:
            fix = self._unguarded_fix_for(intent)
        except InputError as error:
            raise Refusal("fix.unreadable", cause=error.text) from None
        except WRONG_SHAPE:  # in a part of a file that the count never reads
            raise Refusal("fix.malformed") from None
        for path in {edit.path for edit in fix.edits}:
            self._users.refuse_if_one_is_unreadable(path)
        return fix

    def _unguarded_fix_for(self, intent: Intent) -> Fix:
        drawing = self._drawing
        if isinstance(intent, AssignMaterial):
            from dclint.engines.cocos.editing.materials import assign_material

            return assign_material(intent, drawing)
        if isinstance(intent, EnableInstancing):
            from dclint.engines.cocos.editing.materials import enable_instancing

            return enable_instancing(intent, drawing)
        if isinstance(intent, ResizeVertexBuffers):
            from dclint.engines.cocos.editing.engine_settings import resize_vertex_buffers

            return resize_vertex_buffers(intent, drawing)
        if isinstance(intent, AtlasIntent):
            from dclint.engines.cocos.atlases.edits import fix_for

            return fix_for(intent, drawing.library)
        return super().fix_for(intent)
