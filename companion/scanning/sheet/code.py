"""The code along the foot of a sheet, which says whose it is and how it is laid out. A stored format.

Each of its framed tiles can be found alone on a curled page. A short message gets large dots.
Every later version must keep the tiles, the checks and the first byte, so that this one can name the cause.
"""

from binascii import crc_hqx
from collections.abc import Sequence
from hashlib import shake_128
from string import ascii_uppercase

from companion.errors import Refused
from companion.games.mystery_hand import GAME
from companion.games.setup import check_setup
from companion.notation.names import MAX_NAME, check_name
from companion.record import Header
from companion.scanning.sheet import reed_solomon
from companion.scanning.sheet.layout import HEIGHTS, VERSION, Layout, Rect
from companion.wording import msg

TILES, TILE_FRAME = 11, 0.5
DENSITIES = (4, 5, 6, 7, 8)
"""How many dots a tile may have from top to bottom. It has twice as many across."""

_PAPERS = ("a4", "letter")
_VARIANTS = (
    "sneak", "keep-em-guessing", "no-exact-card", "no-memory-sheet", "two-seen", "two-chosen", "two-blind",
)  # fmt: skip
_OPTIONS = ("extra-turn-only-for-everyone", "declare-after-request", "jokers-for-everyone")
_NOBODY = 15


def tiles(paper: str) -> list[Rect]:
    """The inside of each of the code's frames, from left to right."""
    return [Rect(11.7 + 15.4 * tile, HEIGHTS[paper] - 6.8, 12.6, 6.3) for tile in range(TILES)]


def dots(paper: str, density: int) -> list[Rect]:
    """The place of every dot, in the order of the bits: column by column, so that a blot spoils few bytes."""
    side = 6.3 / density
    return [
        Rect(tile.x + column * side, tile.y + row * side, side, side)
        for tile in tiles(paper)
        for column in range(2 * density)
        for row in range(density)
    ]


def _sizes(density: int) -> tuple[int, int]:
    """How many bytes a density has for the message, and how many to protect it and its two-byte checksum."""
    total = TILES * 2 * density**2 // 8
    spare = total // 8 * 2 + 2
    return total - spare - 2, spare


def _scrambled(data: bytes) -> bytes:
    """Scrambles bytes, or unscrambles them, so that about half of the dots are black whatever they say."""
    return bytes(a ^ b for a, b in zip(data, shake_128(b"sheet").digest(len(data)), strict=True))


def _flags(keys: Sequence[str], chosen: frozenset[str]) -> int:
    """Packs the chosen keys into a number, one bit for each."""
    return sum(1 << keys.index(key) for key in chosen)


def _chosen(keys: Sequence[str], flags: int) -> frozenset[str]:
    """Unpacks the keys that `_flags` packed."""
    return frozenset(key for bit, key in enumerate(keys) if flags >> bit & 1)


def _message(layout: Layout) -> bytes:
    """The bytes that a sheet's code holds.

    Where the names cannot all fit, the longest are cut short, and numbered to keep them apart.
    """
    header = layout.header
    seats = len(header.players) << 4 | (_NOBODY if header.me is None else header.me)
    choices = _flags(_VARIANTS, header.variants), _flags(_OPTIONS, header.options)
    start = bytes((VERSION, _PAPERS.index(layout.paper), seats, *choices))
    for most in range(MAX_NAME, 0, -1):
        names = (
            name if len(name) <= most else f"{name[: most - 1]}{seat + 1}"
            for seat, name in enumerate(header.players)
        )
        message = start + "\n".join(names).encode()
        if len(message) <= _sizes(DENSITIES[-1])[0]:
            break
    return message


def black_dots(layout: Layout) -> list[Rect]:
    """The dots to print for a sheet's code, as large as its message allows."""
    message = _message(layout)
    density = next(density for density in DENSITIES if len(message) <= _sizes(density)[0])
    room, spare = _sizes(density)
    message = message.ljust(room, b"\0")
    data = _scrambled(reed_solomon.protected(message + crc_hqx(message, 0).to_bytes(2), spare))
    bits = (byte >> shift & 1 for byte in data for shift in range(7, -1, -1))
    return [dot for dot, bit in zip(dots(layout.paper, density), bits, strict=False) if bit]


def lettered(count: int) -> tuple[str, ...]:
    """What the players are called on a sheet that was printed without names."""
    return tuple(ascii_uppercase[:count])


def decoded(data: bytes, density: int) -> Layout | None:
    """Reads a layout from the dots, given eight to a byte. None if they are not a code."""
    room, spare = _sizes(density)
    message = reed_solomon.mended(_scrambled(data[: room + 2 + spare]), spare)
    if message is None or crc_hqx(message, 0):
        return None
    version, paper, seats, variants, options = message[:5]
    if version > VERSION:
        raise Refused(msg("This sheet was printed by a later release. Update the app to read it."))
    names: list[str] = []
    for name in message[5:room].rstrip(b"\0").decode(errors="replace").split("\n"):
        names.append(check_name(name, names))
    count, me = divmod(seats, 16)
    if len(names) != count or paper >= len(_PAPERS) or count <= me < _NOBODY:
        return None
    owner = None if me == _NOBODY else me
    choices = _chosen(_VARIANTS, variants), _chosen(_OPTIONS, options)
    header = Header(GAME.key, tuple(names), count - 1, owner, *choices)
    check_setup(GAME, header)
    return Layout(header, _PAPERS[paper])
