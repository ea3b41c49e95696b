"""Opens photos as arrays of greys, and writes such arrays as PNG.

Pyodide has a build of Pillow, but the pocket edition leaves it out of its download. There the browser decodes
the photo and sends it as PGM, which needs only NumPy.
"""

import io
import re
import struct
import warnings
import zlib
from math import ceil

import numpy as np
from numpy.typing import NDArray

from companion.errors import Refused
from companion.scanning.photo.limits import (
    LEAST_SIDE,
    MAX_BYTES,
    MAX_PIXELS,
    NOT_A_PHOTO,
    WORKING_SIDE,
    too_many_bytes,
    too_many_pixels,
)
from companion.wording import msg

Picture = NDArray[np.float32]
"""A picture's greys, row by row."""

_PGM = re.compile(rb"P5\s+(\d{1,9})\s+(\d{1,9})\s+255\s")


def _check_size(width: int, height: int, most: int) -> None:
    """Refuses a picture with too many pixels, or one too small or narrow to read."""
    if width * height > most:
        raise too_many_pixels(most)
    if min(width, height) < max(LEAST_SIDE, max(width, height) / 8):
        raise Refused(
            msg("This picture is too small or narrow to read. Use the whole photo, at its full size.")
        )


def shrunk(picture: NDArray[np.generic], by: int) -> Picture:
    """A picture made `by` times smaller, each pixel the mean of those that it replaces."""
    height, width = (side // by for side in picture.shape)
    total = np.zeros((height, width), np.float32)
    for down, across in np.ndindex(by, by):
        total += picture[down::by, across::by][:height, :width]
    total /= by * by
    return total


def _with_pillow(photo: bytes, most_pixels: int) -> Picture:
    """Opens a JPEG, PNG or WebP. A rotation noted in it is ignored, as the sheet is found any way up."""
    try:
        from PIL import Image
    except ImportError:
        raise Refused(NOT_A_PHOTO) from None
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(photo), formats=("JPEG", "PNG", "WEBP"))
        _check_size(*image.size, most_pixels)
        scale = min(1, WORKING_SIDE / max(image.size))
        size = ceil(image.width * scale), ceil(image.height * scale)
        image.draft("L", size)
        image = image.point(lambda grey: grey / 257) if image.mode == "I;16" else image
        return np.asarray(image.convert("L").resize(size, Image.Resampling.HAMMING), np.float32)
    except Refused:
        raise
    except Image.DecompressionBombError:
        raise too_many_pixels(most_pixels) from None
    except (OSError, ValueError, SyntaxError):
        raise Refused(NOT_A_PHOTO) from None


def opened(photo: bytes, most_pixels: int = MAX_PIXELS) -> Picture:
    """Opens a photo as greys from 0 (black) to 255, shrunk to the working size. Raises Refused."""
    if len(photo) > MAX_BYTES:
        raise too_many_bytes(MAX_BYTES)
    if not (pgm := _PGM.match(photo)):
        return _with_pillow(photo, most_pixels)
    width, height = int(pgm[1]), int(pgm[2])
    _check_size(width, height, most_pixels)
    if len(photo) < pgm.end() + width * height:
        raise Refused(NOT_A_PHOTO)
    greys = np.frombuffer(photo, np.uint8, width * height, pgm.end()).reshape(height, width)
    return shrunk(greys, ceil(max(width, height) / WORKING_SIDE))


def as_png(greys: NDArray[np.uint8]) -> bytes:
    """Writes greys as a PNG file."""

    def chunk(kind: bytes, content: bytes) -> bytes:
        return len(content).to_bytes(4) + kind + content + zlib.crc32(kind + content).to_bytes(4)

    header = struct.pack(">IIBBBBB", greys.shape[1], greys.shape[0], 8, 0, 0, 0, 0)
    rows = zlib.compress(np.pad(greys, ((0, 0), (1, 0))).tobytes(), 3)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
