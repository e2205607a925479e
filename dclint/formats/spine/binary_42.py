"""The .skel layout of Spine 4.2, in which flags say which values follow."""

from dclint.formats.spine import binary
from dclint.formats.spine.binary import COLOUR, FLOAT, SkelReader
from dclint.formats.spine.text import region_in_sequence

_BEZIER, _CURVE = 2, 4 * FLOAT
# How many values one key has, by the kind of timeline.
_COLOUR_VALUES = {1: 4, 2: 3, 3: 7, 4: 6, 5: 1}
_BONE_VALUES = (1, 2, 1, 1, 2, 1, 1, 2, 1, 1)
_PATH_VALUES = (1, 1, 3)
_TRANSFORM_VALUES = 6
_BONE_INHERIT, _PHYSICS_RESET, _SEQUENCE = 10, 8, 1
# The flags of an attachment. What the high bits mean depends on its kind.
_KIND, _HAS_NAME, _HAS_PATH, _HAS_COLOUR, _HAS_SEQUENCE, _HAS_ROTATION = 7, 8, 16, 32, 64, 128
_SHAPE_IS_WEIGHTED, _PATH_IS_WEIGHTED, _MESH_IS_WEIGHTED = 16, 64, 128


class Reader42(SkelReader):
    def region(self, name: str) -> str:
        stream = self.stream
        flags = stream.byte()
        if flags & _HAS_NAME:
            name = stream.shared() or name
        kind = flags & _KIND
        if kind not in binary.DRAWN:
            is_weighted = _PATH_IS_WEIGHTED if kind == binary.PATH else _SHAPE_IS_WEIGHTED
            self.skip_shape(kind, flags & is_weighted)
            return ""
        path = name
        if flags & _HAS_PATH:
            path = stream.shared() or name
        if flags & _HAS_COLOUR:
            stream.skip(COLOUR)
        if flags & _HAS_SEQUENCE:
            _, start, digits, setup = (stream.number() for _ in range(4))
            path = region_in_sequence(path, start + setup, digits)
        if kind == binary.REGION:
            stream.skip((7 if flags & _HAS_ROTATION else 6) * FLOAT)
            return path
        if kind == binary.MESH:
            self._skip_mesh(flags & _MESH_IS_WEIGHTED)
        else:
            stream.number()
            stream.shared()
        self.skip_extra(2 * FLOAT)
        return path

    def _skip_mesh(self, weighted: int) -> None:
        stream = self.stream
        hull, vertices = stream.number(), stream.number()
        self.skip_vertices(vertices, weighted)
        stream.skip(vertices * 2 * FLOAT)
        for _ in range((2 * vertices - hull - 2) * 3):
            stream.number()
        if self.extras:
            stream.skip_numbers()

    def skin_head(self) -> str:
        name = self.stream.string() or ""
        self.skip_extra(COLOUR)
        for _ in range(5):  # its bones, and its constraints of each kind
            self.stream.skip_numbers()
        return name

    def skip_bounds(self) -> None:
        self.stream.skip(5 * FLOAT)

    def skip_bone_extras(self) -> None:
        if self.extras:
            self.stream.skip(COLOUR)
            self.stream.string()
            self.stream.skip(1)

    def skip_slot_extras(self) -> None:
        self.skip_extra(1)

    def skip_constraints(self) -> None:
        stream = self.stream
        for _ in stream.times():  # IK
            self._skip_constraint_head()
            flags = stream.byte()
            stream.skip(FLOAT * ((flags & 96 == 96) + (flags >> 7)))
        for _ in stream.times():  # transform
            self._skip_constraint_head()
            self._skip_flagged(0b11111000)
            self._skip_flagged(0b01111111)
        for _ in stream.times():  # path
            self._skip_constraint_head(between=1)
            self._skip_flagged(0b10000000)
            stream.skip(5 * FLOAT)
        for _ in stream.times():  # physics
            stream.string()
            stream.number()
            stream.number()
            flags = self._skip_flagged(0b01111110)
            stream.skip(1 + (5 + (flags >> 7)) * FLOAT)
            self._skip_flagged(0b10000000)

    def _skip_constraint_head(self, between: int = 0) -> None:
        stream = self.stream
        stream.string()
        stream.number()
        stream.skip(between)
        stream.skip_numbers()
        stream.number()

    def _skip_flagged(self, mask: int) -> int:
        """A byte of flags, and a float for each of these bits that it has."""
        flags = self.stream.byte()
        self.stream.skip((flags & mask).bit_count() * FLOAT)
        return flags

    def skip_event_name(self) -> None:
        self.stream.string()

    def skip_animation_head(self) -> None:
        self.stream.number()

    def skip_colour_timeline(self, kind: int) -> None:
        self._skip_keys(_COLOUR_VALUES[kind], size=1)

    def skip_motion(self) -> None:
        self._skip_bone_timelines()
        self._skip_constraint_timelines()
        self._skip_mesh_timelines()

    def _skip_bone_timelines(self) -> None:
        stream = self.stream
        for _ in stream.groups():
            kind = stream.byte()
            if kind == _BONE_INHERIT:
                self._skip_steps(1)
            else:
                self._skip_keys(_BONE_VALUES[kind])

    def _skip_constraint_timelines(self) -> None:
        """IK, transform, path and physics."""
        stream = self.stream
        for _ in stream.times():
            stream.number()
            self._skip_ik_keys()
        for _ in stream.times():
            stream.number()
            self._skip_keys(_TRANSFORM_VALUES)
        for _ in stream.groups():
            self._skip_keys(_PATH_VALUES[stream.byte()])
        for _ in stream.groups():
            if stream.byte() == _PHYSICS_RESET:
                self._skip_steps(0)
            else:
                self._skip_keys(1)

    def _skip_mesh_timelines(self) -> None:
        stream = self.stream
        for _ in stream.times():
            stream.number()
            for _ in stream.groups():
                stream.shared()
                if stream.byte() == _SEQUENCE:
                    self._skip_steps(2 * FLOAT)
                else:
                    self._skip_deform_keys()

    def _skip_steps(self, size: int) -> None:
        for _ in self.stream.times():
            self.stream.time()
            self.stream.skip(size)

    def _curved_keys(self) -> range:
        keys = self.stream.times()
        self.stream.number()  # how many curves follow
        return keys

    def _skip_keys(self, values: int, size: int = FLOAT) -> None:
        """Each key but the first ends in the curves that lead to it, one for each value."""
        stream = self.stream
        for key in self._curved_keys():
            stream.time()
            stream.skip(values * size)
            if key and stream.byte() == _BEZIER:
                stream.skip(values * _CURVE)

    def _skip_ik_keys(self) -> None:
        stream = self.stream
        for key in self._curved_keys():
            flags = stream.byte()
            stream.time()
            stream.skip(FLOAT * ((flags & 3 == 3) + bool(flags & 4)))
            if key and flags & 192 == 128:
                stream.skip(2 * _CURVE)

    def _skip_deform_keys(self) -> None:
        stream = self.stream
        for key in self._curved_keys():
            stream.time()
            if key and stream.byte() == _BEZIER:
                stream.skip(_CURVE)
            self.skip_offsets()

    def skip_event_string(self) -> None:
        self.stream.string()
