"""Gathers what had to be assumed, so that a report has one line for each kind of guess."""

from dclint.model.frame import Frame


class Guesses:
    def __init__(self) -> None:
        self._names: dict[str, dict[object, None]] = {}

    def add(self, key: str, name: object = None) -> None:
        self._names.setdefault(key, {})[name] = None

    def record(self, frame: Frame) -> None:
        for key, names in self._names.items():
            frame.assume(key, names=list(names))
