"""World matrices, and the little vector algebra that goes with them."""

import math
from typing import NamedTuple

from dclint.engines.unity.scene.document import Fields
from dclint.engines.unity.scene.values import ORIGIN, Vector, number, vector


class Matrix(NamedTuple):
    """The local axes and origin, in world space."""

    right: Vector = (1.0, 0.0, 0.0)
    up: Vector = (0.0, 1.0, 0.0)
    forward: Vector = (0.0, 0.0, 1.0)
    position: Vector = ORIGIN

    def direction(self, x: float, y: float, z: float) -> Vector:
        a, b, c, _ = self
        return a[0] * x + b[0] * y + c[0] * z, a[1] * x + b[1] * y + c[1] * z, a[2] * x + b[2] * y + c[2] * z

    def point(self, local: Vector) -> Vector:
        return add(self.direction(*local), self.position)

    def child(self, transform: Fields) -> "Matrix":
        rotation = transform.get("m_LocalRotation") or {}
        (x, y, z), w = vector(rotation), number(rotation.get("w"), 1.0)
        sx, sy, sz = vector(transform.get("m_LocalScale"), (1.0, 1.0, 1.0))
        return Matrix(
            self.direction(sx * (1 - 2 * (y * y + z * z)), sx * 2 * (x * y + z * w), sx * 2 * (x * z - y * w)),
            self.direction(sy * 2 * (x * y - z * w), sy * (1 - 2 * (x * x + z * z)), sy * 2 * (y * z + x * w)),
            self.direction(sz * 2 * (x * z + y * w), sz * 2 * (y * z - x * w), sz * (1 - 2 * (x * x + y * y))),
            self.point(vector(transform.get("m_LocalPosition"))),
        )

    def times(self, local: "Matrix") -> "Matrix":
        right, up, forward = (self.direction(*axis) for axis in (local.right, local.up, local.forward))
        return Matrix(right, up, forward, self.point(local.position))

    def as_transform(self) -> Fields:
        """The fields of a Transform with this matrix, which must have no shear."""
        sx, sy, sz = (math.hypot(*axis) for axis in (self.right, self.up, self.forward))
        scale = -sx if self.mirrored else sx, sy, sz
        saved = {
            "m_LocalPosition": self.position,
            "m_LocalRotation": _quaternion(self.unscaled()),
            "m_LocalScale": scale,
        }
        return {field: dict(zip("xyzw", map(repr, values), strict=False)) for field, values in saved.items()}

    def unscaled(self) -> "Matrix":
        """As cameras and lights use it."""
        forward = normalised(self.forward, (0.0, 0.0, 1.0))
        right = normalised(cross(self.up, forward), (1.0, 0.0, 0.0))
        return Matrix(right, cross(forward, right), forward, self.position)

    @property
    def mirrored(self) -> bool:
        return dot(cross(self.right, self.up), self.forward) < 0


def _quaternion(rotation: Matrix) -> tuple[float, ...]:
    (xx, yx, zx), (xy, yy, zy), (xz, yz, zz), _ = rotation
    # Each row is the quaternion times one of its own parts. The longest row loses the least precision.
    rows = [
        (1 + xx - yy - zz, xy + yx, xz + zx, zy - yz),
        (xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx),
        (xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy),
        (zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz),
    ]
    longest = max(rows, key=lambda row: math.hypot(*row))
    return tuple(part / math.hypot(*longest) for part in longest)


def add(a: Vector, b: Vector) -> Vector:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def subtract(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def normalised(a: Vector, if_zero: Vector) -> Vector:
    length = math.hypot(*a)
    return (a[0] / length, a[1] / length, a[2] / length) if length else if_zero
