"""A picture of palette indices, drawn straight into the rows of its PNG.

Pillow's own encoder would be most of a frame's cost. ISA-L deflates the same pixels many times as
fast, and the container around them is four chunks.
"""

import struct

from isal import isal_zlib
from PIL import Image

from blackjack.picture.palette import PALETTE

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))


class Frame:
    def __init__(self, size: tuple[int, int], row: bytes) -> None:
        """Make a frame that is filled with `row`, which has an index for each column."""
        width, height = size
        # Each row starts with a zero, PNG's "no filter", which the canvas steps over.
        # Pillow wants a whole row's bytes after that step, hence the spare one.
        rows = memoryview(bytearray(b"\0" + row) * (height + 1))
        self._rows = rows[: height * (width + 1)]
        self.canvas = Image.frombuffer("L", size, rows[1:], "raw", "L", width + 1, 1)  # type: ignore[arg-type]
        self.canvas.readonly = False  # or Pillow would draw on a copy

    def png(self) -> bytes:
        return b"".join(
            (
                _SIGNATURE,
                _chunk(b"IHDR", struct.pack(">II", *self.canvas.size) + _EIGHT_BIT_PALETTE),
                _chunk(b"PLTE", PALETTE),
                _chunk(b"IDAT", isal_zlib.compress(self._rows, 2)),
                _chunk(b"IEND", b""),
            )
        )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + isal_zlib.crc32(kind + data).to_bytes(4)
