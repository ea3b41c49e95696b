"""How large a photo may be. Pages need these before NumPy is loaded."""

from companion.errors import OverLimit
from companion.wording import msg

MAX_BYTES = 25_000_000
MAX_PIXELS = 52_000_000
LEAST_SIDE = 600
WORKING_SIDE = 2400
"""The longest side, in pixels, that is worked on. A larger photo is shrunk, and reads no better."""
MAX_SENT = 6_000_000
"""The most bytes, and the most pixels, that the app takes from a page, which has shrunk the photo already."""

NOT_A_PHOTO = msg("This is not a picture that can be read. Use a JPEG or PNG photo.")


def too_many_bytes(most: int) -> OverLimit:
    return OverLimit(msg("A photo can be at most {most} MB. Take a smaller one.", most=most // 10**6))


def too_many_pixels(most: int) -> OverLimit:
    return OverLimit(
        msg("A photo can have at most {most} megapixels. Take a smaller one.", most=most // 10**6)
    )
