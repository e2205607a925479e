"""How the target platform, the project's settings and its scripts set up the 2D batcher."""

from typing import NamedTuple

from dclint.engines.cocos.allocation import MAX_BUFFER_KB
from dclint.engines.cocos.scripts.switches import Switch
from dclint.engines.cocos.settings import ProjectSettings
from dclint.model.settings import Settings
from dclint.model.text import Text


class Runtime(NamedTuple):
    dynamic_atlas: bool
    buffer_kb: int
    assumptions: list[Text]


def runtime(settings: Settings, project: ProjectSettings, switches: list[Switch]) -> Runtime:
    """A script's plain assignment is taken to run at start-up. Either way it is reported."""
    dynamic_atlas = project.keeps_images or (settings.platform == "web" and not project.cleans_images)
    buffer_kb, assumptions = project.buffer_kb, list(project.unreadable)
    forced = settings.dynamic_atlas is not None
    if any(switch.name == "enabled" for switch in switches):  # the macro is set only to prepare for that
        switches = [switch for switch in switches if switch.name != "CLEANUP_IMAGE_CACHE"]
    for switch in sorted(switches, key=lambda switch: switch.name == "enabled"):
        applied = True
        if switch.name == "enabled" and switch.value in ("true", "false") and not forced:
            dynamic_atlas = switch.value == "true"
        elif switch.name == "BATCHER2D_MEM_INCREMENT" and switch.value.isdecimal():
            buffer_kb = max(1, int(switch.value))
        else:
            applied = False
        of_atlas = switch.name != "packable" and not switch.name.isupper()
        subject = Text("cocos.the-dynamic-atlas", name=switch.name) if of_atlas else switch.name
        key = "cocos.script-applied" if applied else "cocos.script-ignored"
        assumptions.append(Text(key, path=switch.path, line=switch.line, subject=subject, value=switch.value))
    if project.old_batcher:
        buffer_kb = MAX_BUFFER_KB
        assumptions.append(Text("cocos.old-batcher", version=".".join(map(str, project.version or ()))))
    return Runtime(bool(settings.dynamic_atlas) if forced else dynamic_atlas, buffer_kb, assumptions)
