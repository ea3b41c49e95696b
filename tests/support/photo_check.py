"""Photograph my sheet from the printer to the odds, in either edition."""

from random import Random

from companion.cards import code
from companion.games.mystery_hand.entries import Ask, AskAll, Holds, Seek
from companion.scanning.pages import box_id
from companion.scanning.sheet.layout import Box
from support import photos
from support.pencilled import Mark, odds_by_pile
from support.sheets import pages_of, picture_of

SHEET = "/print/sheets?game=mystery-hand&names=Ann,Bob,Cy,Dee&variant=keep-em-guessing&style=scan&paper=a4"
"""In this variant a request is no clue, so the answers are all the evidence."""
SCENE = photos.Scene(turn=97, tilt=15, curl=1.5, shadow=0.3, stray=0.5, scale=0.96, megapixels=3)


def odds_shown(phone):
    """Checks a sheet, asks for all that is proved, and reads the odds off the grid."""
    for button in ("#lamp", "#check-marks", "#show-answers"):
        phone.tap(button)
    phone.page.wait_for_selector("#hide-answers")
    phone.settled()
    cells = phone.page.locator("#stage .cell:is(.possible, .certain)")
    return dict(
        cells.evaluate_all("all => all.map((cell) => [cell.dataset.why, cell.lastChild.textContent])")
    )


def _answers(entry):
    """Each as a seat, some cards and how many of them it holds."""
    others = [seat for seat in range(4) if seat != entry.seat]
    if isinstance(entry, Seek):
        return [(seat, [entry.card], int(seat == entry.holder)) for seat in others]
    if isinstance(entry, AskAll):
        return [(seat, entry.group.cards, dict(entry.counts).get(seat, 0)) for seat in others]
    if isinstance(entry, Ask):
        return [(entry.asked, entry.group.cards, entry.count), (entry.asked, entry.faces, len(entry.faces))]
    assert isinstance(entry, Holds)
    return [(entry.seat, entry.cards, 12)]


def exact_odds(view):
    answers = (answer for entry in view.entries for answer in _answers(entry))
    marks = [Mark("count", seat, tuple(map(code, cards)), held) for seat, cards, held in answers if cards]
    return odds_by_pile(4, marks)[4]


def upload(phone, photo):
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo}
    phone.page.locator("[capture]").first.set_input_files(file)
    phone.page.wait_for_selector("#photo[open][aria-busy=false]")


def press(phone, selector, **where):
    """Taps in the photo's dialog, after a pause, since that ignores a tap that comes too soon."""
    phone.page.wait_for_selector("#photo[aria-busy=false]", state="attached")
    phone.pause(0.4)
    phone.page.locator(selector).tap(**where)


def check_a_photo(phone, pdf, look=lambda: None):
    """The pencil slips once in the grid, and the player corrects it from the whole sheet."""
    view, layout, (marks,) = photos.played("4 keep-em-guessing", seed=2, turns=10, rash=0)
    odds, rng = exact_odds(view), Random(1)
    slip = next(Box("card", card, 2) for card in range(52) if 0.1 < odds.get(code(card), 0) < 1)
    paper = picture_of(pages_of(pdf)[0], photos.DOTS).convert("L")
    boxes = [photos.on_paper(layout, box) for box in sorted(marks | {slip})]
    photo = photos.as_file(photos.photographed(photos.pencilled(paper, boxes, SCENE, rng), SCENE, rng))

    phone.visit()
    phone.page.get_by_role("link", name="Check my sheet").first.tap()
    phone.page.wait_for_selector("#photo-resume", state="attached")
    phone.page.wait_for_function("() => document.readyState === 'complete'")
    upload(phone, photo)
    look()
    press(phone, "#photo-whole")
    (x, y, width, height), shown = layout.places[slip], phone.page.locator("#photo-sheet").bounding_box()
    scale = shown["width"] / 198
    press(
        phone, "#photo-sheet", position={"x": (4 + x + width / 2) * scale, "y": (4 + y + height / 2) * scale}
    )
    press(phone, f"[data-tile={box_id(slip)}][aria-pressed=true]")
    look()
    press(phone, "#photo-use")
    phone.page.wait_for_selector("#keypad .prompt")
    expected = {card: "★" if share == 1 else f"{100 * share:.0f}%" for card, share in odds.items()}
    shown = odds_shown(phone)
    assert shown == expected, (shown, expected)
    return photo
