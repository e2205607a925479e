"""DragonBones skeletons, as JSON or as .dbbin, and the order in which the engine draws an armature."""

from array import array
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from dclint.formats.rig import (
    ADDITIVE,
    DEFAULT_SKIN,
    MULTIPLY,
    NORMAL,
    SCREEN,
    Animation,
    Keys,
    Rig,
    pose,
)

Timelines = tuple[dict[str, Keys], Keys]  # the display index by slot name, and the draw order; times are in frames

_BLEND_MODES = {"add": ADDITIVE, "multiply": MULTIPLY, "screen": SCREEN}
_NESTED = "armature:"  # in place of a region, before the name of the armature that a slot shows
_OWN_CHOICE = "(default)"  # a second name for the animation that a nested armature plays by itself
_MAX_SLOTS = 20_000  # with those of nested armatures; far above real use
_BINARY_MAGIC, _HEADER_START = b"DBDT", 12
_DISPLAY_TIMELINE = 20  # the kind of timeline that chooses what a slot shows
_DEFAULT_FRAME_RATE = 24


class Armatures(NamedTuple):
    rigs: dict[str, Rig]
    regions: Collection[str]

    def blend_runs(self, name: str, animation: str, time: float, flattened: bool) -> list[str]:
        """The blend mode of each call. Unless a cache mode has flattened it, a nested armature ends its last run."""
        runs: list[str] = []
        pending = pose(self.rigs[name], DEFAULT_SKIN, animation, time)[::-1]
        open_run, slots = None, 0
        while pending:
            shown = pending.pop()
            if shown.region == _NESTED:  # the way out
                if not flattened:
                    open_run = None
            elif shown.region.startswith(_NESTED):
                if rig := self.rigs.get(shown.region.removeprefix(_NESTED)):
                    inner = [slot.region for slot in pose(rig, DEFAULT_SKIN, _OWN_CHOICE, time)]
                    # Its slots take the blend mode of the slot that holds it.
                    pending += [shown._replace(region=region) for region in (_NESTED, *inner[::-1])]
                    slots += 1 + len(rig["slots"])
                if slots > _MAX_SLOTS:
                    raise ValueError("armatures that contain themselves")
            elif shown.region in self.regions and shown.blend != open_run:
                open_run = shown.blend
                runs.append(open_run)
        return runs


def regions_of(atlas: dict[str, Any]) -> set[str]:
    return {region["name"] for region in atlas.get("SubTexture", ())}


def rigs_of(data: bytes, as_json: Callable[[bytes], Any]) -> dict[str, Rig]:
    timelines: Callable[[dict[str, Any]], Timelines] = _json_timelines
    if data.startswith(_BINARY_MAGIC):
        end = _HEADER_START + int.from_bytes(data[_HEADER_START - 4 : _HEADER_START], "little")
        skeleton = as_json(data[_HEADER_START:end])
        timelines = _BinaryTimelines(data[end:], skeleton["offset"]).of
    else:
        skeleton = as_json(data)
    rate = skeleton.get("frameRate") or _DEFAULT_FRAME_RATE
    armatures = {str(armature["name"]): armature for armature in skeleton["armature"]}
    return {name: _rig(armature, armature.get("frameRate") or rate, timelines) for name, armature in armatures.items()}


def _rig(armature: dict[str, Any], rate: float, timelines: Callable[[dict[str, Any]], Timelines]) -> Rig:
    slots = armature.get("slot", ())
    numbers = {slot["name"]: number for number, slot in enumerate(slots)}
    skins = {skin.get("name") or DEFAULT_SKIN: skin for skin in armature.get("skin", ())}
    skin: dict[str, Any] = skins.get(DEFAULT_SKIN) or next(iter(skins.values()), {})
    displays = {slot["name"]: slot.get("display", ()) for slot in skin.get("slot", ())}

    def animation(saved: dict[str, Any]) -> Animation:
        shown, order = timelines(saved)
        return {
            "duration": saved.get("duration", 1) / rate,
            "attachments": [
                (numbers[slot], [(frame / rate, str(index)) for frame, index in keys])
                for slot, keys in shown.items()
                if slot in numbers
            ],
            "order": [(frame / rate, moves) for frame, moves in order],
        }

    animations = {str(saved["name"]): animation(saved) for saved in armature.get("animation", ())}
    wishes = [action.get("gotoAndPlay") or action.get("name") for action in armature.get("defaultActions", ())]
    if own_choice := next((name for name in [*wishes, *animations] if name in animations), None):
        animations[_OWN_CHOICE] = animations[own_choice]
    return {
        "slots": [
            (str(slot.get("displayIndex", 0)), _BLEND_MODES.get(str(slot.get("blendMode")).lower(), NORMAL))
            for slot in slots
        ],
        "skins": {DEFAULT_SKIN: [_regions(displays.get(slot["name"], ())) for slot in slots]},
        "animations": animations,
    }


def _regions(displays: Sequence[dict[str, Any] | None]) -> dict[str, str]:
    return {str(index): _region(display) for index, display in enumerate(displays) if display}


def _region(display: dict[str, Any]) -> str:
    kind, path = display.get("type", "image"), str(display.get("path") or display.get("name", ""))
    if kind == "armature":
        return _NESTED + path
    return path if kind in ("image", "mesh") else ""


def _json_timelines(animation: dict[str, Any]) -> Timelines:
    def keys(frames: list[dict[str, Any]], value: Callable[[dict[str, Any]], Any]) -> Keys:
        starts = accumulate((frame.get("duration", 1) for frame in frames), initial=0)
        return list(zip(starts, map(value, frames), strict=False))

    def moves(frame: dict[str, Any]) -> list[tuple[int, int]]:
        flat = frame.get("zOrder", [])
        return list(zip(flat[::2], flat[1::2], strict=True))

    def index(frame: dict[str, Any]) -> Any:
        return frame.get("value", frame.get("displayIndex", 0))

    slots = animation.get("slot", ())
    shown = {slot["name"]: keys(slot.get("displayFrame") or slot.get("frame", []), index) for slot in slots}
    return shown, keys(animation.get("zOrder", {}).get("frame", []), moves)


class _BinaryTimelines:
    """A .dbbin keeps its keys in arrays after the JSON. A key is its frame number, then its value."""

    def __init__(self, body: bytes, spans: list[int]) -> None:
        keys_at, keys_size, timelines_at, timelines_size = spans[8:12]  # four other arrays come first
        self._keys = array("h", body[keys_at : keys_at + keys_size])
        self._timelines = array("H", body[timelines_at : timelines_at + timelines_size])

    def of(self, animation: dict[str, Any]) -> Timelines:
        keys = self._keys
        shown: dict[str, Keys] = {
            slot: [(keys[at], keys[at + 1]) for at in self._key_offsets(animation, timeline)]
            for slot, pairs in animation.get("slot", {}).items()
            for kind, timeline in zip(pairs[::2], pairs[1::2], strict=True)
            if kind == _DISPLAY_TIMELINE
        }
        if "zOrder" not in animation:
            return shown, []
        return shown, [(keys[at], self._moves(at)) for at in self._key_offsets(animation, animation["zOrder"])]

    def _moves(self, key: int) -> list[tuple[int, int]]:
        """A draw order is a count, and then the slot at each place."""
        first, count = key + 2, self._keys[key + 1]
        return [(slot, place - slot) for place, slot in enumerate(self._keys[first : first + count])]

    def _key_offsets(self, animation: dict[str, Any], timeline: int) -> list[int]:
        """A timeline is five numbers, the third being how many keys it has, and then where each key is."""
        first, count = timeline + 5, self._timelines[timeline + 2]
        return [animation["offset"][2] + offset for offset in self._timelines[first : first + count]]
