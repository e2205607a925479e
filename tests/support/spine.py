"""One small Spine skeleton, written as JSON and in both .skel layouts.

Its slots are body, glow (additive), head and hit (a bounding box). In the skin "hat", the head is on a second page.
"flash" hides the glow from 0.125 s to its end at 1 s, and "swap" draws it first.
"""

import struct

ATLAS = """
one.png
size: 64,64
filter: Linear,Linear
body
  xy: 0, 0
glow
  xy: 0, 0
head
  xy: 0, 0

two.png
size: 64,64
帽子
  xy: 0, 0
"""


def skeleton_json():
    return {
        "skeleton": {"spine": "3.8.99"},
        "bones": [{"name": "root"}],
        "slots": [
            {"name": "body", "attachment": "body"},
            {"name": "glow", "attachment": "glow", "blend": "additive"},
            {"name": "head", "attachment": "head"},
            {"name": "hit", "attachment": "hit"},
        ],
        "skins": [
            {
                "name": "default",
                "attachments": {
                    "body": {"body": {"type": "mesh"}},
                    "glow": {"glow": {}},
                    "head": {"head": {}},
                    "hit": {"hit": {"type": "boundingbox"}},
                },
            },
            {"name": "hat", "attachments": {"head": {"head": {"path": "帽子"}}}},
        ],
        "animations": {
            "flash": {
                "slots": {"glow": {"attachment": [{"time": 0.125, "name": None}]}},
                "bones": {"root": {"rotate": [{}, {"time": 1}]}},
            },
            "swap": {"drawOrder": [{"offsets": [{"slot": "body", "offset": 1}, {"slot": "glow", "offset": -1}]}]},
        },
    }


_STRINGS = ["body", "glow", "head", "hit", "hat", "帽子", "step"]


def _numbers(*values):
    encoded = bytearray()
    for signed in values:
        value = signed % 2**32
        while value > 0x7F:
            encoded.append(value & 0x7F | 0x80)
            value >>= 7
        encoded.append(value)
    return bytes(encoded)


def _string(text):
    return _numbers(len(text.encode()) + 1) + text.encode()


def _shared(text):
    return _numbers(_STRINGS.index(text) + 1 if text else 0)


def _list(*members):
    return _numbers(len(members)) + b"".join(members)


def _time(seconds):
    return struct.pack(">f", seconds)


def _words(count):
    """Floats and colours that no reader looks at. Bytes with the high bit set derail one that is out of step."""
    return b"\xbf" * 4 * count


def skel(version="3.8.99", extras=False):
    old = version < "4"
    extra = _words if extras else lambda count: b""
    weights = _list(_numbers(0) + _words(3)) * 3

    def region(path=None):
        if old:
            return _shared(None) + b"\0" + _shared(path) + _words(8)
        return (b"\x10" + _shared(path) if path else b"\0") + _words(6)

    def slot(name, blend=0):
        return _string(name) + b"\0" + _words(2) + _shared(name) + _numbers(blend) + b"\1" * (extras and not old)

    def attachments(**by_slot):
        return _list(*(_numbers(_STRINGS.index(name)) + _list(_shared(name) + each) for name, each in by_slot.items()))

    def animation(name, slots=(), bones=(), order=(), events=()):
        no_constraints = bytes(4 if old else 5)
        timelines = _list(*slots) + _list(*bones) + no_constraints + _list(*order) + _list(*events)
        return _string(name) + (b"" if old else b"\3") + timelines

    if old:
        head = _string("a+hash") + _string(version) + _words(4)
        bone_extras = extra(1)
        constraints = _list(_string("ik") + b"\0\0" + _list(b"\0") + b"\0" + _words(3)) + bytes(2)
        mesh = b"\0\2\0" + _words(1) + b"\3" + _words(6) + b"\3" + bytes(6) + b"\1" + weights + b"\3"
        box = b"\0\1\3\0" + _words(6)
        hat = _shared("hat") + bytes(4)
        rotation = b"\0\2" + _time(0) + _words(1) + b"\2" + _words(4) + _time(1) + _words(1)
    else:
        head = _words(2) + _string(version) + _words(5)
        bone_extras = _words(1) + _string("icon") + b"\1" if extras else b""
        constraints = _list(_string("ik") + b"\0" + _list(b"\0") + b"\0\xe0" + _words(2)) + bytes(3)
        mesh = b"\x82\3\3" + weights + _words(6) + bytes(3)
        box = b"\1\3" + _words(6)
        hat = _string("hat") + extra(1) + bytes(5)
        rotation = b"\0\2\1" + _time(0) + _words(1) + _time(1) + _words(1) + b"\2" + _words(4)
    mesh += _list() + _words(2) if extras else b""
    return b"".join(
        [
            head + (b"\1" + _words(1) + _string("images") + b"\0" if extras else b"\0"),
            _list(*map(_string, _STRINGS)),
            _list(_string("root") + _words(8) + b"\0\0" + bone_extras),
            _list(slot("body"), slot("glow", blend=1), slot("head"), slot("hit")),
            constraints,
            attachments(body=mesh, glow=region(), head=region(), hit=box + extra(1)),
            _list(hat + attachments(head=region("帽子"))),
            _list((_shared if old else _string)("step") + b"\0" + _words(1) + b"\0" + _string("a.ogg") + _words(2)),
            _list(
                animation(
                    "flash",
                    slots=[b"\1" + _list(b"\0" + _list(_time(0.125) + _shared(None)))],
                    bones=[b"\0" + _list(rotation)],
                    events=[_time(0.5) + b"\0\0" + _words(1) + b"\0" + _words(2)],
                ),
                animation("swap", order=[_time(0) + _list(_numbers(0, 1), _numbers(1, -1))]),
            ),
        ]
    )
