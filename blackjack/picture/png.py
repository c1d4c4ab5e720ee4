"""Palette indices as a PNG.

Pillow's own encoder would be five sixths of a frame's cost. ISA-L deflates the same pixels about
ten times as fast and no larger, and the container around them is four chunks.
"""

import struct

from isal import isal_zlib
from PIL import Image

from blackjack.picture.palette import PALETTE

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))


def encode(indices: Image.Image) -> bytes:
    # Cropping past the left edge starts each row with a zero: PNG's "no filter".
    rows = indices.crop((-1, 0, *indices.size)).tobytes()
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">II", *indices.size) + _EIGHT_BIT_PALETTE),
            _chunk(b"PLTE", PALETTE),
            _chunk(b"IDAT", isal_zlib.compress(rows, 2)),
            _chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + isal_zlib.crc32(kind + data).to_bytes(4)
