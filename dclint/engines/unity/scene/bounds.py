"""Bounding boxes, and the frustums that they are culled against."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from dclint.engines.unity.scene.document import Fields
from dclint.engines.unity.scene.transform import Matrix, dot
from dclint.engines.unity.scene.values import ORIGIN, Vector, vector


class Bounds(NamedTuple):
    """An axis-aligned box."""

    centre: Vector
    extents: Vector  # half its size

    @classmethod
    def around(cls, points: Iterable[Vector]) -> "Bounds":
        (left, right), (bottom, top), (near, far) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
        centre = (left + right) / 2, (bottom + top) / 2, (near + far) / 2
        return cls(centre, ((right - left) / 2, (top - bottom) / 2, (far - near) / 2))

    @classmethod
    def saved(cls, fields: Fields | None) -> "Bounds | None":
        return cls(vector(fields.get("m_Center")), vector(fields.get("m_Extent"))) if fields else None

    def transformed(self, matrix: Matrix) -> "Bounds":
        x, y, z = self.extents
        axes = zip(matrix.right, matrix.up, matrix.forward, strict=True)
        width, height, depth = (abs(a * x) + abs(b * y) + abs(c * z) for a, b, c in axes)
        return Bounds(matrix.point(self.centre), (width, height, depth))

    def distance(self, point: Vector) -> float:
        """0 for a point inside."""
        axes = zip(point, self.centre, self.extents, strict=True)
        return math.hypot(*(max(abs(at - centre) - extent, 0.0) for at, centre, extent in axes))

    def reach(self, direction: Vector) -> float:
        """How far the box extends from its centre in that direction."""
        x, y, z = direction
        return dot((abs(x), abs(y), abs(z)), self.extents)


class Plane(NamedTuple):
    normal: Vector  # points inwards
    offset: float

    def margin(self, bounds: Bounds) -> float:
        """Negative for a box that is wholly outside."""
        return dot(self.normal, bounds.centre) + bounds.reach(self.normal) - self.offset

    def seen_from(self, matrix: Matrix) -> "Plane":
        """The same plane in an object's local space, where its box is tighter than in the world."""
        normal = dot(self.normal, matrix.right), dot(self.normal, matrix.up), dot(self.normal, matrix.forward)
        return Plane(normal, self.offset - dot(self.normal, matrix.position))


class Lens(NamedTuple):
    """The sides of a frustum: half its height is `size`, plus `slope` for each unit of depth."""

    size: float
    slope: float
    aspect: float = 1.0

    @classmethod
    def perspective(cls, degrees: float, aspect: float = 1.0) -> "Lens":
        return cls(0.0, math.tan(math.radians(degrees / 2)), aspect)


class Frustum(NamedTuple):
    planes: tuple[Plane, ...]

    @classmethod
    def of(cls, eye: Matrix, lens: Lens, near: float, far: float) -> "Frustum":
        local = [Plane((0, 0, 1), near), Plane((0, 0, -1), -far)]
        for sign in (1, -1):
            local.append(Plane((sign, 0, lens.slope * lens.aspect), -lens.size * lens.aspect))
            local.append(Plane((0, sign, lens.slope), -lens.size))
        turned = (Plane(eye.direction(*plane.normal), plane.offset) for plane in local)
        return cls(tuple(Plane(normal, offset + dot(normal, eye.position)) for normal, offset in turned))

    def touches(self, bounds: Bounds | None) -> bool:
        """Like Unity's own test, this can be true just outside a corner. Unknown bounds touch everything."""
        return bounds is None or all(plane.margin(bounds) >= 0 for plane in self.planes)

    def seen_from(self, matrix: Matrix) -> "Frustum":
        return Frustum(tuple(plane.seen_from(matrix) for plane in self.planes))

    def touches_shadow(self, bounds: Bounds | None, direction: Vector) -> bool:
        """Whether the box touches the frustum at some point on its way in this direction."""
        if bounds is None:
            return True
        enters, leaves = 0.0, math.inf
        for plane in self.planes:
            margin, speed = plane.margin(bounds), dot(plane.normal, direction)
            if speed > 0:
                enters = max(enters, -margin / speed)
            elif margin < 0:
                return False
            elif speed < 0:
                leaves = min(leaves, -margin / speed)
        return enters <= leaves


EVERYTHING = Frustum(())
POINT = Bounds(ORIGIN, ORIGIN)
