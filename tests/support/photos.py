"""Simulated photos of pencilled sheets: the real PDF, marked by a seeded hand and seen by a seeded camera."""

import io
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from companion.games.records import view_of
from companion.printing import pdf_worker
from companion.printing.order import Order
from companion.printing.pages import Document, stylesheet
from companion.scanning.records.marking import marks_for
from companion.scanning.sheet.layout import Layout
from support.habits import Habit
from support.mystery_games import random_game
from support.sheets import SIZES, pages_of, picture_of

DOTS = 10
"""To a millimetre, on the simulated paper."""
SHAPES = {
    "tick": [[(-0.4, 0), (-0.12, 0.38), (0.45, -0.45)]],
    "cross": [[(-0.4, -0.4), (0.4, 0.4)], [(-0.4, 0.4), (0.4, -0.4)]],
    "stroke": [[(-0.38, 0.42), (0.38, -0.42)]],
    "upright": [[(0, -0.42), (0, 0.42)]],
    "dash": [[(-0.42, 0), (0.42, 0)]],
    "scribble": [[(-0.35, -0.3), (0.3, -0.35), (-0.35, 0.05), (0.35, -0.05), (-0.3, 0.35), (0.35, 0.3)]],
}


@dataclass(frozen=True)
class Scene:
    """Lengths on the paper are in millimetres, and angles in degrees."""

    shape: str = "tick"
    width: float = 0.4
    ink: float = 0.6
    stray: float = 0
    rubbed: int = 0
    pale: float = 0
    """The darkness, out of 1, that a photocopier has dropped from the print."""
    scale: float = 1
    turn: float = 0
    tilt: float = 0
    fill: float = 0.9
    curl: float = 0
    fold: float = 0
    shadow: float = 0
    table: int = 90
    light: float = 0.9
    blur: float = 0.1
    noise: float = 2
    megapixels: float = 2
    quality: int = 85


def any_scene(rng: Random) -> Scene:
    pen, between = rng.random() < 0.35, rng.uniform
    return Scene(
        shape=rng.choice([*SHAPES, "tick", "cross"]),
        width=between(0.25, 0.5) if pen else between(0.25, 0.7),
        ink=between(0.7, 0.95) if pen else between(0.4, 0.7),
        stray=between(0, 1),
        rubbed=0 if pen else rng.randrange(7),
        scale=between(0.9, 1.02),
        turn=between(0, 360),
        tilt=between(0, 25),
        fill=between(0.8, 0.97),
        curl=between(0, 2),
        fold=rng.choice([0, between(0.3, 1.5)]),
        shadow=between(0, 0.55),
        table=rng.randrange(30, 250),
        light=between(0.5, 1),
        blur=between(0.05, 0.25),
        noise=between(1, 5),
        megapixels=rng.choice([2, 3, 3, 5, 8, 12]),
        quality=rng.randrange(55, 95),
    )


def played(spec: str, seed: int, turns: int, paper: str = "a4", seat: int = 0, rash: float = 0.03):
    """A seat's view of a random game, its layout, and the marks on each page."""
    view = view_of(random_game(spec, seed, turns, rash)[0], seat)
    layout = Layout(view.header, paper)
    return view, layout, marks_for(view, layout)


@lru_cache(maxsize=32)
def printed(layout: Layout) -> Image.Image:
    html = Document(Order(layout.header, kind="player", style="scan", paper=layout.paper)).html()
    pdf = pdf_worker.lay_out(html, stylesheet(layout.paper)).write_pdf()
    return picture_of(pages_of(pdf)[0], DOTS).convert("L")


def _corner(layout: Layout) -> tuple[float, float]:
    width, height = SIZES[layout.paper]
    return (width - 190) / 2 - 0.2, (height - layout.height) / 2


def on_paper(layout: Layout, box) -> tuple[float, float, float, float]:
    (left, top), (x, y, w, h) = _corner(layout), layout.places[box]
    return left + x, top + y, w, h


def pencilled(
    page: Image.Image, boxes, scene: Scene, rng: Random, rubbed=(), strokes=(), pressure=1
) -> Image.Image:
    """Boxes are (x, y, width, height) on the paper. Rubbing out leaves up to a quarter of a mark."""
    marks, ghosts = Image.new("L", page.size), Image.new("L", page.size)
    page = page.point(lambda grey: min(255, grey / (1 - scene.pale)))
    for points in strokes:
        grey, width = min(255, round(255 * scene.ink * pressure)), round(scene.width * DOTS)
        ImageDraw.Draw(marks).line((points * DOTS).ravel().tolist(), grey, width, "curve")
    for layer, places, low, high in ((marks, boxes, 0.75, 1.1), (ghosts, rubbed, 0.1, 0.25)):
        draw = ImageDraw.Draw(layer)
        for x, y, w, h in places:
            size = rng.uniform(0.75, 1.05)
            x, y = x + w * rng.gauss(0.5, 0.06), y + h * rng.gauss(0.5, 0.06)
            grey = min(255, round(255 * scene.ink * rng.uniform(low, high)))
            for stroke in SHAPES[scene.shape]:
                points = np.array(
                    [
                        (x + (u * w + rng.gauss(0, 0.15)) * size, y + (v * h + rng.gauss(0, 0.15)) * size)
                        for u, v in stroke
                    ]
                )
                if rng.random() < 0.3:
                    # The last stroke runs on, by up to `stray` past the edge of the box.
                    way = points[-1] - points[-2]
                    points[-1] += way / np.hypot(*way) * rng.uniform(0.4, 0.5 + scene.stray)
                draw.line((points * DOTS).ravel().tolist(), grey, round(scene.width * DOTS), "curve")
    grain = np.random.default_rng(rng.getrandbits(32)).integers(200, 256, page.size[::-1], np.uint8)
    ink = np.maximum(marks, ghosts.filter(ImageFilter.BoxBlur(1.5))) * (grain / np.float32(255 * 255))
    return Image.fromarray((np.asarray(page) * (1 - ink)).astype(np.uint8))


def _table(size, scene: Scene, rng: Random) -> Image.Image:
    """Grain, with cards, coins and coasters lying on it."""
    grain = np.random.default_rng(rng.getrandbits(32)).normal(scene.table, 12, (90, 8)).clip(0, 255)
    table = Image.fromarray(grain.astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
    draw = ImageDraw.Draw(table)
    for _ in range(rng.randrange(25)):
        x, y, side = rng.uniform(0, size[0]), rng.uniform(0, size[1]), rng.uniform(0.01, 0.15) * size[0]
        shape = rng.choice([draw.ellipse, draw.rectangle])
        for part in (1, 0.7, 0.4)[: rng.randint(1, 3)]:
            half = side * part / 2
            shape((x - half, y - half, x + half, y + half), rng.randrange(256))
    return table


def _seen_at(x, y, paper, scene: Scene, shape):
    """Where points of the paper fall in a pinhole camera, once the paper is curled, folded and turned."""
    angle, lean, fold_angle, fold_at = shape
    x, y = x - paper[0] / 2, y - paper[1] / 2
    along = (x * np.cos(angle) + y * np.sin(angle)) / 130
    crease = x * np.cos(fold_angle) + y * np.sin(fold_angle) - fold_at
    ridge = scene.fold * np.exp(-np.abs(crease) / 25)
    # The curl moves points across the page by its whole amount, as well as lifting them.
    slip = scene.curl * np.cos(along * np.pi / 2) ** 2
    points = np.stack((x + slip * np.cos(lean), y + slip * np.sin(lean), scene.curl * along**2 + 2 * ridge))
    tilt, turn = np.radians(scene.tilt), np.radians(scene.turn)
    flat = (points[0] + 1j * points[1]) * np.exp(-1j * lean)
    depth = 380 - flat.imag * np.sin(tilt) - points[2] * np.cos(tilt)
    flat = flat.real + 1j * (flat.imag * np.cos(tilt) - points[2] * np.sin(tilt))
    return flat * np.exp(1j * (lean + turn)) / depth, crease


def photographed(page: Image.Image, scene: Scene, rng: Random) -> Image.Image:
    paper = page.width / DOTS, page.height / DOTS
    fold_angle = rng.choice([0, np.pi / 2]) + rng.gauss(0, 0.008)
    shape = rng.uniform(0, np.pi), rng.uniform(0, 2 * np.pi), fold_angle, rng.uniform(-12, 12)
    outline = _seen_at(
        np.array([0, 1, 1, 0]) * paper[0], np.array([0, 0, 1, 1]) * paper[1], paper, scene, shape
    )[0]
    spans = np.ptp(outline.real), np.ptp(outline.imag)
    long = round((scene.megapixels * 1e6 * 4 / 3) ** 0.5)
    size = (long, long * 3 // 4) if spans[0] > spans[1] else (long * 3 // 4, long)
    zoom = scene.fill * min(size[0] / spans[0], size[1] / spans[1])
    centre = complex(outline.real.min() + spans[0] / 2, outline.imag.min() + spans[1] / 2)

    sheet = Image.new("L", page.size, 255)
    small = page.resize([round(side * scene.scale) for side in page.size], Image.Resampling.BILINEAR)
    sheet.paste(small, ((page.width - small.width) // 2, (page.height - small.height) // 2))
    greys = 25 + np.asarray(sheet, np.float32) * (220 / 255)
    if scene.fold:
        x, y = (
            np.arange(side, dtype=np.float32) / DOTS - mm / 2
            for side, mm in zip(page.size, paper, strict=True)
        )
        crease = x * np.float32(np.cos(fold_angle)) + y[:, None] * np.float32(np.sin(fold_angle)) - shape[3]
        greys *= 1 - scene.fold * (
            0.12 / (1 + (crease / 0.3) ** 2) + 0.05 * (crease > 0) / (1 + (crease / 9) ** 2)
        )
    sheet = Image.fromarray(greys.astype(np.uint8)).filter(ImageFilter.GaussianBlur(scene.blur * DOTS))

    # Pillow wants the paper's place for each cell of the photo, which Newton's method finds.
    xs, ys = (np.linspace(0, side, 61).round().astype(int) for side in size)
    wanted = (xs[None] - size[0] / 2 + 1j * (ys[:, None] - size[1] / 2)) / zoom + centre
    at = np.full(wanted.shape, complex(*paper) / 2)
    for _ in range(8):
        here, right, below = (
            _seen_at((at + d).real, (at + d).imag, paper, scene, shape)[0] for d in (0, 1, 1j)
        )
        a, b, miss = right - here, below - here, wanted - here
        at = at + ((miss.conj() * b).imag + 1j * (a.conj() * miss).imag) / (a.conj() * b).imag
    mesh = [
        (
            (xs[i], ys[j], xs[i + 1], ys[j + 1]),
            (DOTS * at[[j, j + 1, j + 1, j], [i, i, i + 1, i + 1]]).view(float).tolist(),
        )
        for j, i in np.ndindex(60, 60)
    ]
    photo = _table(size, scene, rng)
    cover = Image.new("L", page.size, 255).transform(size, Image.Transform.MESH, mesh)
    photo.paste(sheet.transform(size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR), mask=cover)

    u, v = np.meshgrid(np.linspace(-1, 1, 300), np.linspace(-1, 1, 300))
    edge = np.hypot(u - rng.uniform(-1, 1), v - rng.uniform(-1, 1)) - rng.uniform(0.3, 0.9)
    shade = scene.shadow * (1 - np.tanh(edge / rng.uniform(0.01, 0.15))) / 2
    light = scene.light * (1 - shade) * (1 - 0.1 * (u**2 + v**2))
    light = np.asarray(Image.fromarray(light.astype(np.float32)).resize(size, Image.Resampling.BILINEAR))
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(size[::-1], np.float32)
    return Image.fromarray((np.asarray(photo) * light + scene.noise * noise).clip(0, 255).astype(np.uint8))


def as_file(photo: Image.Image, kind: str = "JPEG", **settings) -> bytes:
    file = io.BytesIO()
    photo.save(file, kind, **settings)
    return file.getvalue()


def photo_of(layout: Layout, marks, scene: Scene = Scene(), seed: int = 0, **changes) -> bytes:
    """A JPEG of a sheet with these boxes marked, or as a `Habit` leaves it."""
    rng, scene = Random(seed), replace(scene, **changes)
    habit = marks if isinstance(marks, Habit) else Habit(marks)
    rubbed = rng.sample(sorted(layout.places.keys() - habit.marks), scene.rubbed)
    boxes, ghosts = ([on_paper(layout, box) for box in sorted(each)] for each in (habit.marks, rubbed))
    strokes = [np.array(stroke) + _corner(layout) for stroke in habit.strokes]
    page = pencilled(printed(layout), boxes, scene, rng, ghosts, strokes, habit.pressure)
    return as_file(photographed(page, scene, rng), quality=scene.quality)
