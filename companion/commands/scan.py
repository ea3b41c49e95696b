"""`companion scan`: photos of a pencilled sheet as a record, or a record as the boxes to mark."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence

from companion.commands.files import read_file
from companion.errors import Refused
from companion.games.records import view_of, write_record
from companion.printing.order import PAPERS, WIDTH, Order, check_order
from companion.record import Header
from companion.scanning.photo.limits import MAX_BYTES
from companion.scanning.photo.reader import Reading, read_photo
from companion.scanning.records.marking import marks_for
from companion.scanning.records.transcript import Transcript, transcribe
from companion.scanning.sheet.box_names import box_name
from companion.scanning.sheet.layout import PAGES, Box, Layout
from companion.wording import Message, Text, msg, say, separated

_MOST_LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    photos = msg("a JPEG or PNG of each page of one player's sheet")
    marks = msg("instead, list the boxes that this record's “me” would have marked")
    parser.add_argument("photos", nargs="*", metavar="PHOTO", help=say(photos))
    parser.add_argument("--marks", metavar="FILE", help=say(marks))
    paper = msg("for --marks (default: %(default)s)")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help=say(paper))


def _marks(name: str, paper: str) -> Iterator[str]:
    """Yields the boxes that the record's "me" would mark, in millimetres: a line of JSON for each page."""
    record = read_file(name, None)
    header = record.header
    check_order(Order(header, kind="player", style="scan", paper=paper))
    if header.me is None:
        raise Refused(msg("The record needs a “me:” line, to say whose sheet it is."))
    layout = Layout(header, paper)
    left, top = (PAPERS[paper].width - WIDTH) / 2 - 0.2, (PAPERS[paper].height - layout.height) / 2
    for marks in marks_for(view_of(record, header.me), layout):
        places = sorted((layout.places[box] for box in marks), key=lambda place: (place.y, place.x))
        boxes = [[round(mm, 2) for mm in (left + x, top + y, w, h)] for x, y, w, h in places]
        yield json.dumps({"page": header.me + 1, "boxes": boxes})


def _in_file(name: str, cause: Text) -> Message:
    """Puts a file's name in front of what is wrong with it."""
    return msg("{file}: {cause}", file=name, cause=cause)


def _read(name: str) -> Reading:
    """Reads the boxes in one photo. A refusal names the file."""
    try:
        with open(name, "rb") as file:
            return read_photo(file.read(MAX_BYTES + 1))
    except OSError as error:
        cause = msg("The file cannot be read: {cause}.", cause=error.strerror or str(error))
        raise Refused(_in_file(name, cause)) from None
    except Refused as error:
        raise Refused(_in_file(name, error.message)) from None


def _doubt(box: Box, header: Header) -> Message:
    if box.part == "cancel":
        return msg("It is unclear whether row {row} is struck out.", row=box.line + 1)
    return msg("It is unclear whether this is marked: {box}.", box=box_name(box, header))


def _warnings(transcript: Transcript) -> Iterator[Message]:
    """Yields what the record takes on trust, or does without."""
    for gap in transcript.gaps:
        yield msg("{gap} The record does without it.", gap=gap)
    for _, box in sorted(transcript.unexplained):
        yield msg(
            "No row explains this mark: {box}. "
            "It is kept as a fact, so take it out if it means “lacks” or is a guess.",
            box=box_name(box, transcript.record.header),
        )


def _transcript(names: Sequence[str]) -> Transcript:
    """Reads the photos of one sheet, or refuses with a list of what is unclear."""
    if len(names) > PAGES:
        raise Refused(msg("A sheet has at most {most} pages. Give one photo of each.", most=PAGES))
    readings = [_read(name) for name in names]
    header = readings[0].layout.header
    if any(reading.layout.header != header for reading in readings):
        raise Refused(msg("These photos are of different sheets. Give the pages of one player's sheet."))
    doubts = [
        _in_file(name, _doubt(box, header))
        for name, reading in zip(names, readings, strict=True)
        for box in reading.doubts
    ]
    if not doubts:
        transcript = transcribe(header, [reading.marked for reading in readings])
        doubts = [question.message for question in transcript.questions]
        if not doubts:
            return transcript
    advice = msg("Make each mark bold or rub it out, or void its row. Then take another photo.")
    raise Refused(separated([*doubts[:_MOST_LISTED], advice], "\n"))


def run(args: argparse.Namespace) -> int:
    if bool(args.photos) == bool(args.marks):
        raise Refused(msg("Give either photos of a sheet, or --marks and a record."))
    if args.marks:
        print("\n".join(_marks(args.marks, args.paper)))
        return 0
    transcript = _transcript(args.photos)
    print(write_record(transcript.record).rstrip())
    for warning in _warnings(transcript):
        print(say(msg("Warning: {warning}", warning=warning)), file=sys.stderr)
    return 0
