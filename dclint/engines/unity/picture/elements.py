"""Where a graphic is, and its colour."""

from collections.abc import Iterator

from dclint.engines.unity.scene.document import Fields
from dclint.engines.unity.scene.values import flag, number
from dclint.engines.unity.ugui.layout.element import Element
from dclint.model.picture import Colour, Transform
from dclint.model.ugui import TEXT_MESH_PRO


def fields_of(element: Element) -> Fields:
    return element.fields(element.kind)


def lineage_of(element: Element | None) -> Iterator[Element]:
    while element:
        yield element
        element = element.parent


def transform_of(element: Element) -> Transform:
    matrix = element.matrix
    (a, b, _), (c, d, _), (x, y, _) = matrix.right, matrix.up, matrix.position
    return Transform(a, b, c, d, x, y)


def colour_of(element: Element) -> Colour:
    colour = colour_in(fields_of(element).get("m_fontColor" if element.kind == TEXT_MESH_PRO else "m_Color"))
    alpha = colour.alpha * element.tint
    for above in lineage_of(element):
        group = above.fields("CanvasGroup")
        alpha *= number(group.get("m_Alpha"), 1.0)
        if flag(group.get("m_IgnoreParentGroups")):
            break
    return colour._replace(alpha=round(alpha))


def colour_in(saved: Fields | None) -> Colour:
    return Colour(*(round(255 * min(1.0, number((saved or {}).get(channel), 1.0))) for channel in "rgba"))
