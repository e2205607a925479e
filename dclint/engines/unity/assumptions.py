"""Gathers what had to be assumed, so that a report has one line for each kind of guess."""

from dclint.model.draw_list import DrawList


class Assumptions:
    def __init__(self) -> None:
        self._names: dict[str, dict[object, None]] = {}

    def add(self, key: str, name: object = None) -> None:
        self._names.setdefault(key, {})[name] = None

    def record(self, draw_list: DrawList) -> None:
        for key, names in self._names.items():
            draw_list.assume(key, names=list(names))
