"""A Scroll Rect hides the bars that it does not need, and may give their room to its viewport."""

from typing import NamedTuple

from dclint.engines.unity.scene.values import flag, integer, number
from dclint.engines.unity.ugui.layout.controls import Controls
from dclint.engines.unity.ugui.layout.element import AXES, Element, X, Y
from dclint.engines.unity.ugui.layout.rebuild import Measure, rebuild

_NAMES = ("m_Horizontal", "m_Vertical")
_PERMANENT, _AUTO_HIDE_AND_EXPAND = 0, 2  # ScrollRect.ScrollbarVisibility
_TOLERANCE = 0.01  # by which the content may be larger than the viewport without scrolling


class _Bar(NamedTuple):
    element: Element
    axis: int
    visibility: int
    spacing: float
    enabled: bool  # whether the Scroll Rect scrolls along this axis


class _ScrollRect:
    def __init__(self, element: Element, content: Element, controls: Controls) -> None:
        component, fields = element.parts["ScrollRect"], element.fields("ScrollRect")
        self._content = content
        self.viewport = controls.target(component, "m_Viewport") or element
        self._bars = [
            _Bar(
                bar,
                axis,
                integer(fields.get(f"{name}ScrollbarVisibility")),
                number(fields.get(f"{name}ScrollbarSpacing")),
                flag(fields.get(name), True),
            )
            for axis, name in enumerate(_NAMES)
            if (bar := controls.target(component, f"{name}Scrollbar"))
        ]
        parts = [self.viewport, *(bar.element for bar in self._bars)]
        self.expanding: list[_Bar] = []
        if all(part.parent is element for part in parts):
            self.expanding = [bar for bar in self._bars if bar.visibility == _AUTO_HIDE_AND_EXPAND]

    def fit_viewport(self, measure: Measure) -> None:
        """Either bar can make the other necessary, so the vertical one is looked at twice."""
        for axis in AXES:
            self.viewport.spans[axis].stretch()
        rebuild(self.viewport, measure)
        for bar in [bar for axis in (Y, X, Y) for bar in self.expanding if bar.axis == axis]:
            across = self.viewport.spans[1 - bar.axis]
            if self._scrolls(bar.axis) and not across.size_delta:
                across.size_delta = -(bar.element.spans[1 - bar.axis].size + bar.spacing)
                rebuild(self.viewport, measure)
        for bar in self._bars:
            if any(other.axis != bar.axis for other in self.expanding):
                bar.element.spans[bar.axis].stretch(self.viewport.spans[bar.axis].size_delta)
                rebuild(bar.element, measure)

    def hide_bars(self) -> None:
        for bar in self._bars:
            bar.element.shown = bar.enabled if bar.visibility == _PERMANENT else self._scrolls(bar.axis)

    def _scrolls(self, axis: int) -> bool:
        content = self._content.spans[axis].size * abs(self._content.scale(axis))
        return content > self.viewport.spans[axis].size + _TOLERANCE


def settle_scroll_rects(root: Element, controls: Controls, measure: Measure) -> None:
    for element in root.subtree():
        component = element.parts.get("ScrollRect")
        content = controls.target(component, "m_Content") if component else None
        if not content:
            continue
        scroll_rect = _ScrollRect(element, content, controls)
        element.is_viewport = scroll_rect.viewport.is_viewport = True
        if scroll_rect.expanding:
            scroll_rect.fit_viewport(measure)
        scroll_rect.hide_bars()
