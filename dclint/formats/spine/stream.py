"""The values that a .skel file is made of. Reading past the end raises IndexError."""

import struct
from collections.abc import Iterator

_FLOAT = struct.Struct(">f")


class Stream:
    __slots__ = ("_at", "_data", "latest", "strings")

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0
        self.strings: list[str | None] = []
        self.latest = 0.0  # the greatest `time` read since this was reset

    def byte(self) -> int:
        self._at += 1
        return self._data[self._at - 1]

    def skip(self, size: int) -> None:
        self._at += size
        if self._at > len(self._data):
            raise IndexError("the skeleton ends early")

    def number(self) -> int:
        """Seven bits to a byte, the low ones first, in at most five bytes."""
        value = 0
        for shift in (0, 7, 14, 21, 28):
            byte = self._data[self._at]
            self._at += 1
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return value

    def signed(self) -> int:
        return (self.number() + 2**31) % 2**32 - 2**31

    def times(self) -> range:
        """For a list, which begins with its length."""
        return range(self.number())

    def skip_numbers(self) -> None:
        for _ in self.times():
            self.number()

    def time(self) -> float:
        self.skip(4)
        time: float = _FLOAT.unpack_from(self._data, self._at - 4)[0]
        if time > self.latest:
            self.latest = time
        return time

    def string(self) -> str | None:
        size = self.number() - 1
        if size < 0:
            return None
        self.skip(size)
        return self._data[self._at - size : self._at].decode()

    def shared(self) -> str | None:
        """A string from the table at the start of the file."""
        number = self.number()
        return self.strings[number - 1] if number else None

    def groups(self) -> Iterator[int]:
        """For a list of owners, each with a list of its own: the owner's number, once for each of its members."""
        for _ in self.times():
            owner = self.number()
            for _ in self.times():
                yield owner
