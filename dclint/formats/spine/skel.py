"""Spine's binary .skel, whose layout changes with each version."""

import re

from dclint.formats.rig import Rig
from dclint.formats.spine.binary_38 import Reader38
from dclint.formats.spine.binary_42 import Reader42
from dclint.formats.spine.stream import Stream
from dclint.model.text import InputError

# The version follows a hash, which was a string until 4.0 made it eight bytes.
_VERSION = re.compile(rb"[\x04-\x20](\d\.\d)\.\d")
_HEADER_BYTES = 64
_READERS = {b"3.8": Reader38, b"4.2": Reader42}


def rig_of_skel(data: bytes) -> Rig:
    version = _VERSION.search(data, 0, _HEADER_BYTES)
    if version is None:
        raise ValueError("not a skeleton")
    if version[1] not in _READERS:
        raise InputError("middleware.spine-version", version=version[1].decode())
    stream = Stream(data)
    stream.skip(version.start())
    stream.string()
    return _READERS[version[1]](stream).rig()
