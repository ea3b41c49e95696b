"""Photograph my sheet: a photo is read, its doubts are put to the player, and only then is it used.

The app keeps nothing until that last step. The page holds the picture, and sends what was read each time.
"""

from base64 import b64encode
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from flask import Blueprint, Response, jsonify, render_template, request, url_for

from companion.errors import Refused
from companion.games.mystery_hand.entries import View
from companion.jobs.budget import OneAtATime
from companion.jobs.slow_work import slow_work
from companion.plumbing.json_values import from_plain, to_plain
from companion.record import Header
from companion.scanning.pages import (
    NOT_A_PAGE,
    Code,
    Page,
    box_id,
    check_pages,
    could_join,
    transcript_of,
    updated,
)
from companion.scanning.photo import limits
from companion.scanning.records.transcript import Question, Transcript
from companion.scanning.sheet.box_names import box_name
from companion.scanning.sheet.layout import Box
from companion.storage.soundness import check_actions
from companion.tables import copied_sheets
from companion.tables.sight import Sight, sight_of
from companion.tables.table import Hand, Table
from companion.web import access
from companion.web.check import photo_facts
from companion.web.check.photo_boxes import sections_of
from companion.wording import Text, all_of, msg, msg_for, separated

blueprint = Blueprint("photo", __name__)
blueprint.add_app_template_global(photo_facts.is_offered, "may_photograph")

PHOTOS_A_MINUTE = 30
_MOST_SENT = 300_000
_reading = OneAtATime()
"""Lets one photo be read at a time, since that takes more memory than any other work."""


@dataclass
class _Sent:
    """What the page's script sends: the page as read and corrected, and the answers so far."""

    page: Page
    earlier: list[Page] = field(default_factory=list)
    """The sheet as this phone had it before the photo."""
    check: str = ""
    """The check that those pages belong to."""
    said: dict[str, bool] = field(default_factory=dict)
    """Answers to the questions that are not about a box."""
    id: str = ""


@dataclass
class _Review:
    """What is made of a photo: the sheet's pages, and either questions or the record that they give."""

    pages: list[Page]
    check: str = ""
    note: Text = ""
    questions: list[dict[str, Any]] = field(default_factory=list)
    record: View | None = None
    facts: list[str] = field(default_factory=list)

    def ask(self, kind: str, text: Text, *boxes: str) -> None:
        """Adds a question for the player, with the boxes that it is about."""
        self.questions.append({"kind": kind, "text": text, "boxes": boxes})

    def answer(self) -> Response:
        pages = to_plain(self.pages)
        return jsonify(pages=pages, check=self.check, note=self.note, questions=self.questions)


@blueprint.app_template_global()
def photo_settings() -> dict[str, Any]:
    """Gives the limits that the script checks before it sends a photo, and their refusals."""
    return {
        "side": limits.WORKING_SIDE,
        "bytes": limits.MAX_BYTES,
        "pixels": limits.MAX_PIXELS,
        "tooManyBytes": limits.too_many_bytes(limits.MAX_BYTES).message,
        "tooManyPixels": limits.too_many_pixels(limits.MAX_PIXELS).message,
        "notAPhoto": limits.NOT_A_PHOTO,
        "greys": access.edition().pocket,
    }


@blueprint.post("/photo")
def read() -> Response:
    """Reads the boxes in a photo. The request's body is the photo, since a form's file would go to disk."""
    from companion.scanning.photo.reader import read_photo

    if (request.content_length or 0) > limits.MAX_SENT:
        raise limits.too_many_bytes(limits.MAX_SENT)
    too_often = msg("That is too many photos for one minute. Wait a moment.")
    access.edition().limiter.spend(f"photo {access.caller()}", PHOTOS_A_MINUTE, too_often)
    request.max_content_length = limits.MAX_SENT
    with slow_work(), _reading:
        reading = read_photo(request.get_data(cache=False), limits.MAX_SENT)
        page = Page(
            Code.of(reading.layout.header),
            sorted(map(box_id, reading.marked)),
            sorted(map(box_id, reading.unsure)),
            {box_id(box): weight for box, weight in reading.ink.items()},
        )
        picture, sections = b64encode(reading.png()).decode(), sections_of(reading.layout)
        return jsonify(page=to_plain(page), picture=picture, area=reading.area, sections=sections)


def _sent() -> _Sent:
    """Reads and checks the JSON that the script sent."""
    request.max_content_length = _MOST_SENT
    try:
        sent = from_plain(_Sent, request.get_json(silent=True))
    except (TypeError, ValueError, RecursionError):
        raise Refused(NOT_A_PAGE) from None
    check_pages([sent.page])
    check_pages(sent.earlier)
    return sent


def _joined_to_its_sheet(sent: _Sent, sheets: list[tuple[str, list[Page]]]) -> _Review:
    """Joins the page to the sheet that it belongs to among these, latest first, or starts a new sheet."""
    page, sheets = sent.page, [each for each in sheets if each[1] and each[1][0].code == sent.page.code]
    for check, earlier in sheets:
        if pages := updated(earlier, page):
            return _Review(pages, check, msg("This updates your earlier photo, and keeps your corrections."))
    if not sheets:
        return _Review([page])
    check, earlier = sheets[0]
    if could_join(earlier, page) and sent.said.get("joins"):
        return _Review([page, *earlier], check)
    if could_join(earlier, page) and "joins" not in sent.said:
        review = _Review([page])
        joins = msg("This is page {page}. Is it of the same hand as the sheet that you last photographed?")
        review.ask("joins", joins.given(page=page.number))
        return review
    return _Review([page], note=msg("This is a new sheet. Nothing is carried over from your earlier photo."))


def _is_it_marked(box: Box, header: Header) -> Text:
    """Asks about a box in doubt. In the grid a mark is not enough, since it may not mean a card seen."""
    if box.part == "cancel":
        return msg("Is row {row} struck out, or void?", row=box.line + 1)
    if box.part == "card":
        return msg("Did you see this: {box}?", box=box_name(box, header))
    return msg("Is this box marked: {box}?", box=box_name(box, header))


def _is_about_the_grid(question: Question) -> bool:
    return all(box.part == "card" for _, box in question.boxes)


def _ask_what_was_seen(review: _Review, transcript: Transcript) -> None:
    """Asks about each grid mark that no row explains. These go first, as they may settle the others."""
    page, others, review.questions = review.pages[0], review.questions, []
    seen = msg(
        "No row explains this mark. Did you see this: {box}? Say No if you meant “lacks”, or worked it out."
    )
    for box in page.unconfirmed(transcript):
        review.ask("box", seen.given(box=box_name(box, page.code.header)), box_id(box))
    review.questions += others


def _with_questions(review: _Review, said: Collection[str]) -> _Review:
    """Adds the questions that remain, this page's first. With none left, it fills in the record."""
    page = review.pages[0]
    header, transcript = page.code.header, transcript_of(review.pages)
    for box in page.in_doubt:
        review.ask("box", _is_it_marked(box, header), box_id(box))
    if review.questions:
        return review
    if transcript.record.header.me is None:
        review.ask("mend", transcript.questions[0].message, *(f"me-0-{seat}" for seat in header.seats))
        return review
    for question in sorted(transcript.questions, key=_is_about_the_grid):
        boxes = sorted(box for number, box in question.boxes if number == page.number and box.part != "page")
        review.ask("mend" if boxes else "photo", question.message, *map(box_id, boxes))
    review.questions.sort(key=lambda question: question["kind"] == "photo")
    # A row that is mended, or a page that is added, may yet explain a mark.
    if all(map(_is_about_the_grid, transcript.questions)):
        _ask_what_was_seen(review, transcript)
    if transcript.gaps and not review.questions and "without" not in said:
        advice = msg("{gap} A struck name does not count. Tap the grid to mark each card.")
        review.ask("without", advice.given(gap=separated(transcript.gaps, " ")))
    review.record = None if review.questions else transcript.record
    return review


def _for_a_check(sent: _Sent) -> _Review:
    """Reviews a photo for Check my sheet, as a page of any of this phone's checks or of a new one."""
    kept = {each.id: each.check.pages for each in access.store().headings_of(access.phone()) if each.check}
    check = sent.check if any(page.code == sent.page.code for page in kept.get(sent.check, ())) else ""
    return _with_questions(_joined_to_its_sheet(sent, [(check, sent.earlier), *kept.items()]), sent.said)


@blueprint.post("/photo/review")
def review_check() -> Response:
    """Answers with what is still to be asked about a photo for a check. It saves nothing."""
    return _for_a_check(_sent()).answer()


def _as_printed(table: Table, record: View) -> Hand:
    """Gives a sheet's hand under the rules that the paper has, since those decide what a request proves."""
    header = record.header
    return replace(table.hand(), variants=sorted(header.variants), options=sorted(header.options))


def _takes(table: Table, record: View) -> bool:
    """Says whether a photo's record can go into a sheet: it is for that seat, deal and hand."""
    try:
        photo_facts.record_for(copied_sheets.own_log(table), record)
        check_actions(table, _as_printed(table, record), table.actions_of(table.hand()))
    except Refused:
        return False
    return True


def _sheet_for(review: _Review, record: View) -> str | None:
    """Finds the sheet that a photo updates, or else the one copied by hand from which it was taken."""
    from_sheet = request.args.get("sheet")
    sheets = [each for each in access.store().headings_of(access.phone()) if each.check]
    wanted = [each.id for each in sheets if each.id == review.check]
    wanted += [each.id for each in sheets if each.id == from_sheet and not copied_sheets.check_of(each).pages]
    return next((each for each in wanted if _takes(access.store().table(each), record)), None)


@blueprint.post("/photo/use")
def use_in_check() -> Response:
    """Logs a photo's record in its sheet, or in a new one, unless questions remain."""
    sent = _sent()
    review = _for_a_check(sent)
    if (record := review.record) is None:
        return review.answer()
    table_id = _sheet_for(review, record)
    if table_id is None:
        table_id = access.token_for(f"table {sent.id} {sent.page}")
        access.add_tables([copied_sheets.new_sheet(table_id, access.phone(), record.header)])
    with access.seated(table_id) as (table, _):
        table.hands = [_as_printed(table, record)]
        log = copied_sheets.own_log(table)
        texts = photo_facts.record_for(log, record)
        photo_facts.land(table, table.hand(), log, access.token_for(f"{sent.id} {texts}"), texts)
        copied_sheets.check_of(table).pages = review.pages
        copied_sheets.show_answers(table, False)
    return jsonify(onward=url_for("play.page", table_id=table_id))


def _who_is_who(sheet: Header, table: Header) -> Text:
    """Asks whether a sheet with other names is the player's own, saying who would stand for whom."""
    pairs = zip(sheet.players, photo_facts.seats_for(sheet, table), strict=True)
    pair = msg_for("a name on a sheet, and a player", "{name} for {player}")
    names = all_of([pair.given(name=name, player=table.player(seat)) for name, seat in pairs])
    return msg("This sheet has other names than the table. Is it yours, with {names}?", names=names)


def _for_a_table(sent: _Sent, sight: Sight) -> _Review:
    """Reviews a photo for a live hand, and works out the facts that it would add."""
    photo_facts.check_offered(sight)
    review = _joined_to_its_sheet(sent, [("", sent.earlier)])
    try:
        photo_facts.check_fits(sent.page.code.header, sight.header)
        if record := _with_questions(review, sent.said).record:
            review.facts = photo_facts.facts_for(sight, record)
    except Refused as misfit:
        review.questions, record = [], None
        review.ask("photo", misfit.message)
    if record and not (photo_facts.seats_by_name(record.header, sight.header) or sent.said.get("mine")):
        if "mine" in sent.said:
            review.ask("photo", msg("Only your own sheet, for this hand, can be added here."))
        else:
            review.ask("mine", _who_is_who(record.header, sight.header))
    return review


@blueprint.get("/t/<table_id>/photo")
def at_table(table_id: str) -> str:
    """Shows the page for photographing a sheet during a live hand, or from a copied one."""
    sight = access.sight(table_id)
    photo_facts.check_offered(sight)
    return render_template("check/at_table.html", sight=sight)


@blueprint.post("/t/<table_id>/photo/review")
def review_at_table(table_id: str) -> Response:
    """Answers with what is still to be asked about a photo for a live hand. It saves nothing."""
    sight = access.sight(table_id)
    return _for_a_table(_sent(), sight).answer()


@blueprint.post("/t/<table_id>/photo/use")
def use_at_table(table_id: str) -> Response:
    """Adds a photo's facts to the seat's log, unless questions remain."""
    with access.seated(table_id) as (table, _):
        sent, sight = _sent(), sight_of(access.store().table(table_id), access.phone(), access.hand_key())
        review = _for_a_table(sent, sight)
        if review.questions:
            return review.answer()
        write_id = access.token_for(f"{sent.id} {review.facts}")
        photo_facts.land(table, table.hand(sight.hand), sight.log, write_id, review.facts)
    onward = url_for("play.page", table_id=table_id, hand=sight.past_hand)
    return jsonify(onward=onward, pages=to_plain(review.pages))
