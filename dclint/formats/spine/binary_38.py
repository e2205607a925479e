"""The .skel layout of Spine 3.8."""

from dclint.formats.spine import binary
from dclint.formats.spine.binary import COLOUR, FLOAT, SkelReader

_BEZIER = 2
_SHORT = 2
# The bytes of one key's values, by the kind of timeline.
_COLOUR_KEYS = {1: COLOUR, 2: 2 * COLOUR}
_BONE_KEYS = (FLOAT, 2 * FLOAT, 2 * FLOAT, 2 * FLOAT)
_PATH_KEYS = (FLOAT, FLOAT, 2 * FLOAT)
_IK_KEY, _TRANSFORM_KEY = 2 * FLOAT + 3, 4 * FLOAT
# The bytes after the target of an IK, a transform and a path constraint.
_CONSTRAINTS = (2 * FLOAT + 4, 2 + 10 * FLOAT, 3 + 5 * FLOAT)


class Reader38(SkelReader):
    def region(self, name: str) -> str:
        stream = self.stream
        name = stream.shared() or name
        kind = stream.byte()
        if kind not in binary.DRAWN:
            self.skip_shape(kind, None)
            return ""
        path = stream.shared() or name
        stream.skip(COLOUR)
        if kind == binary.REGION:
            stream.skip(7 * FLOAT)
            return path
        if kind == binary.MESH:
            self._skip_mesh()
        else:
            stream.shared()
            stream.shared()
            stream.skip(1)
        self.skip_extra(2 * FLOAT)
        return path

    def _skip_mesh(self) -> None:
        stream = self.stream
        vertices = stream.number()
        stream.skip(vertices * 2 * FLOAT)
        stream.skip(stream.number() * _SHORT)
        self.skip_vertices(vertices, stream.byte())
        stream.number()
        if self.extras:
            stream.skip(stream.number() * _SHORT)

    def skin_head(self) -> str:
        name = self.stream.shared() or ""
        for _ in range(1 + len(_CONSTRAINTS)):
            self.stream.skip_numbers()
        return name

    def skip_bounds(self) -> None:
        self.stream.skip(4 * FLOAT)

    def skip_bone_extras(self) -> None:
        self.skip_extra(COLOUR)

    def skip_slot_extras(self) -> None:
        """This version has none."""

    def skip_constraints(self) -> None:
        stream = self.stream
        for size in _CONSTRAINTS:
            for _ in stream.times():
                stream.string()
                stream.number()
                stream.skip(1)
                stream.skip_numbers()
                stream.number()
                stream.skip(size)

    def skip_event_name(self) -> None:
        self.stream.shared()

    def skip_animation_head(self) -> None:
        """This version has none."""

    def skip_colour_timeline(self, kind: int) -> None:
        self._skip_keys(_COLOUR_KEYS[kind])

    def skip_motion(self) -> None:
        stream = self.stream
        for _ in stream.groups():
            self._skip_keys(_BONE_KEYS[stream.byte()])
        for size in (_IK_KEY, _TRANSFORM_KEY):
            for _ in stream.times():
                stream.number()
                self._skip_keys(size)
        for _ in stream.groups():
            self._skip_keys(_PATH_KEYS[stream.byte()])
        for _ in stream.times():
            stream.number()
            for _ in stream.groups():
                stream.shared()
                self._skip_keys(None)

    def _skip_keys(self, size: int | None) -> None:
        """With no size, the keys deform a mesh. Each but the last ends in its curve."""
        stream = self.stream
        for left in reversed(stream.times()):
            stream.time()
            if size is None:
                self.skip_offsets()
            else:
                stream.skip(size)
            if left and stream.byte() == _BEZIER:
                stream.skip(4 * FLOAT)

    def skip_event_string(self) -> None:
        if self.stream.byte():
            self.stream.string()
