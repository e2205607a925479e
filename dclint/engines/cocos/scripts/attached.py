"""The scripts on one file's nodes."""

from collections.abc import Iterator

from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.scripts.classes import Script, Scripts
from dclint.model.draw_list import ScriptCopy


def scripts_of(library: Library) -> Scripts:
    if "scripts" not in library.memo:
        library.memo["scripts"] = Scripts(library.index)
    scripts: Scripts = library.memo["scripts"]
    return scripts


class AttachedScripts:
    def __init__(self, root: SceneNode, library: Library) -> None:
        self._scripts = scripts_of(library)
        self.all = [part for node in root.walk(hidden_too=True) for part in node.components if part.script]

    def script_of(self, component: Component) -> Script:
        return self._scripts.of_class(component.script or "")

    def material_copies(self) -> Iterator[ScriptCopy]:
        for component in self.all:
            script = self.script_of(component)
            if component.enabled and script.has(r"\.(?:material|getMaterialInstance)"):
                from dclint.engines.cocos.scripts.material_reads import copies_made_by

                for file in script.files:
                    yield from copies_made_by(component, script, file.source)
