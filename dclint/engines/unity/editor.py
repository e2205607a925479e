"""Hands each intent to the module that knows it. A module is loaded only when a finding needs it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from dclint.engines.unity.assets.library import Library
from dclint.engines.unity.root import SCENES
from dclint.model.atlas import CreateAtlas
from dclint.model.draw_list import DrawList
from dclint.model.editor import Editor, Fix, Refusal
from dclint.model.intent import AssignMaterial, EnableInstancing, Intent, SetField
from dclint.model.settings import Settings
from dclint.model.text import WRONG_SHAPE, InputError

if TYPE_CHECKING:
    from dclint.engines.unity.users import Users


class OtherFiles:
    """What the editors of one project have found out about it."""

    def __init__(self, library: Library, draw: Callable[[str, Settings], DrawList]) -> None:
        self.library = library
        self._draw = draw
        self._worse_when_instanced: dict[tuple[str, str], set[str]] = {}

    @cached_property
    def users(self) -> Users:
        from dclint.engines.unity.users import Users

        return Users(self.library.index)

    def is_worse_when_instanced(self, path: str, material: str, settings: Settings) -> bool:
        from dclint.engines.unity.editing.instancing import worse_when_instanced

        key = path, repr((settings.platform, settings.unity, settings.cull, settings.resolution))
        if key not in self._worse_when_instanced:
            self._worse_when_instanced[key] = worse_when_instanced(self._draw(path, settings))
        return material in self._worse_when_instanced[key]


class UnityEditor(Editor):
    def __init__(self, home: str, settings: Settings, batches_dynamically: bool, others: OtherFiles) -> None:
        self._home = home
        self._settings = settings
        self._batches_dynamically = batches_dynamically
        self._others = others

    def fix_for(self, intent: Intent) -> Fix:
        try:
            fix = self._unguarded_fix_for(intent)
        except InputError as error:
            raise Refusal("fix.unreadable", cause=error.text) from None
        except WRONG_SHAPE:
            raise Refusal("fix.malformed") from None
        for path in sorted({edit.path for edit in fix.edits}):
            if path.startswith("../"):
                raise Refusal("fix.unity-outside", path=path)
            if not path.lower().endswith(SCENES) and (unreadable := self._others.users.unreadable(path)):
                raise Refusal("fix.unreadable-user", path=path, user=unreadable[0])
        return fix

    def _unguarded_fix_for(self, intent: Intent) -> Fix:
        library = self._others.library
        if not library.index.tree.listing:
            raise Refusal("fix.no-project")
        if isinstance(intent, SetField):
            from dclint.engines.unity.editing.fields import set_field

            return set_field(intent, self._home, self._others.users)
        if isinstance(intent, AssignMaterial):
            from dclint.engines.unity.editing.materials import assign_material

            return assign_material(intent, self._home, library, self._others.users)
        if isinstance(intent, EnableInstancing):
            from dclint.engines.unity.editing.instancing import enable_instancing

            return enable_instancing(intent, self._worse_user)
        if isinstance(intent, CreateAtlas):
            raise Refusal("fix.unity-see-plan")
        return super().fix_for(intent)

    def _worse_user(self, material: str) -> str | None:
        """Instancing outranks dynamic batching, so only with that on can it cost more."""
        if not self._batches_dynamically:
            return None
        for user in self._others.users.of(material):
            if user != self._home and self._others.is_worse_when_instanced(user, material, self._settings):
                return user
        return None
