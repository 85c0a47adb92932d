"""Checks whether an H.264 stream can be served without encoding it again."""

from collections.abc import Iterator

IDR_SLICE, SEQUENCE_PARAMETERS = 5, 7


class KeyFrames:
    """Players seek badly to a key frame that is not an IDR frame, as in an open GOP, and some
    stretch the picture when its size changes on the way."""

    def __init__(self, header: bytes | None) -> None:
        self._header = header or b""
        self.are_plain = len(self._header) > 4 and self._header[0] == 1

    def check(self, packet: bytes) -> None:
        if not self.are_plain:
            return
        units = {unit[0] & 0x1F: unit for unit in self._units(packet) if unit}
        has_same_size = units.get(SEQUENCE_PARAMETERS, b"") in self._header
        self.are_plain = IDR_SLICE in units and has_same_size

    def _units(self, packet: bytes) -> Iterator[bytes]:
        """Each unit follows its length. Those that matter come first."""
        width, start = (self._header[4] & 3) + 1, 0
        for _ in range(32):
            end = start + width + int.from_bytes(packet[start : start + width])
            yield packet[start + width : end]
            start = end
