"""The looks at a whole project that take longest."""

from collections.abc import Callable

from dclint.engines.cocos.assets.frame_facts import frames_under
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.safety.inventory import Inventory
from dclint.engines.cocos.users import Users


def surveys(library: Library, users: Users) -> list[Callable[[], object]]:
    """None of them needs another."""
    index = library.index
    return [
        lambda: Inventory(library, users).files,
        lambda: frames_under("assets", index),
        index.uuids,
        lambda: library.images.atlases.mentions.by_file,
        lambda: users.surveyed,
    ]
