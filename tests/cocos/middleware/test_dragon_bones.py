import json
import struct

import pytest

ATLAS = {"SubTexture": [{"name": "body"}, {"name": "glow"}]}
BODY, GLOW = {"name": "body"}, {"name": "shine", "path": "glow", "type": "mesh"}
JSON_ANIMATIONS = [
    {"name": "flash", "duration": 10, "slot": [{"name": "1", "displayFrame": [{"duration": 1}, {"value": -1}]}]},
    {"name": "swap", "duration": 10, "zOrder": {"frame": [{"zOrder": [1, 1]}]}},
]


def armature(name, displays, additive=(), **fields):
    slots = [{"name": str(n), "blendMode": "add" if n in additive else "normal"} for n in range(len(displays))]
    skin = {"slot": [{"name": str(number), "display": [display]} for number, display in enumerate(displays)]}
    return {"name": name, "slot": slots, "skin": [skin], **fields}


def mage(animations=JSON_ANIMATIONS):
    return {"frameRate": 10, "armature": [armature("mage", [BODY, GLOW, BODY], [1], animation=animations)]}


def dbbin():
    keys = struct.pack("<9h", *(0, 0), *(1, -1), *(0, 3, 0, 2, 1))
    timelines = struct.pack("<13H", *(100, 0, 2, 0, 0, 0, 2), *(100, 0, 1, 0, 0, 0))
    animations = [
        {"name": "flash", "duration": 10, "offset": [0, 0, 0], "slot": {"1": [20, 0]}},
        {"name": "swap", "duration": 10, "offset": [0, 0, 4], "zOrder": 7},
    ]
    header = json.dumps({**mage(animations), "offset": [*[0] * 8, 0, len(keys), len(keys), len(timelines)]}).encode()
    return b"DBDT\0\0\0\2" + struct.pack("<I", len(header)) + header + keys + timelines


def display(stage, content, **fields):
    return {
        "__type__": "dragonBones.ArmatureDisplay",
        "_dragonAsset": stage.asset("mage_ske.dbbin" if isinstance(content, bytes) else "mage_ske.json", content),
        "_dragonAtlasAsset": stage.asset("mage_tex.json", ATLAS),
        "_armatureName": "mage",
        **fields,
    }


@pytest.mark.parametrize("content", [mage(), dbbin()], ids=["json", "dbbin"])
@pytest.mark.parametrize(("animation", "calls"), [("", 3), ("flash", 1), ("swap", 2)])
def test_a_call_for_each_run_of_blend_mode(stage, content, animation, calls):
    assert stage.draw(display(stage, content, _animationName=animation)) == calls
    assert "DragonBones skeletons are counted" in stage.assumed


@pytest.mark.parametrize(
    ("fields", "calls"), [({}, 2), ({"_enableBatch": True}, 1), ({"_defaultCacheModeValue": 1}, 1)]
)
def test_a_nested_armature_takes_its_holders_blend_mode_and_ends_a_run(stage, fields, calls):
    outer = armature("mage", [BODY, {"name": "staff", "type": "armature"}, BODY], animation=[{"name": "idle"}])
    staff = armature("staff", [BODY, GLOW], [1])
    content = {"frameRate": 10, "armature": [outer, staff]}
    assert stage.draw(display(stage, content, _animationName="idle", **fields)) == calls


@pytest.mark.parametrize(("action", "calls"), [("flash", 0), ("swap", 1)])
def test_a_nested_armature_plays_its_default_action(stage, action, calls):
    outer = armature("mage", [{"name": "staff", "type": "armature"}])
    staff = armature("staff", [None, GLOW, None], animation=JSON_ANIMATIONS, defaultActions=[{"gotoAndPlay": action}])
    assert stage.draw(display(stage, {"frameRate": 10, "armature": [outer, staff]})) == calls


@pytest.mark.parametrize("name", ["", "nobody"])
def test_nothing_draws_without_an_armature(stage, name):
    assert stage.draw(display(stage, mage(), _armatureName=name)) == 0


@pytest.mark.parametrize(
    "content",
    [
        dbbin()[:-9],
        dbbin()[:50],
        {"armature": [3]},
        {"armature": [armature("mage", [{"name": "mage", "type": "armature"}])]},
    ],
    ids=["keys cut", "header cut", "wrong type", "contains itself"],
)
def test_an_unreadable_armature_is_named_and_draws_once(stage, content):
    assert stage.draw(display(stage, content)) == 1
    assert "the DragonBones asset assets/mage_ske." in stage.assumed
