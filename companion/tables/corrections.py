"""After a set-up has been put right: what did not hold, and the writes that were made before it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from companion.errors import Refused
from companion.tables.help_levels import Level
from companion.tables.reseating import DOUBTED, Reseating
from companion.tables.seat_logs import log_for
from companion.tables.table import Correction, Hand, Table
from companion.wording import Text, msg


@dataclass(frozen=True)
class DisturbedEntry:
    """An entry that a correction could not keep whole."""

    fate: Literal["taken out", "faces lost", "doubted"]
    sentence: Text | None
    """The entry in words; None where the help level shows no log."""
    noted: bool
    """Whether the reader has put its notice away."""


def _disturbed_entries(
    table: Table, correction: Correction, person: int | None, noted: bool
) -> Iterator[DisturbedEntry]:
    """The entries that one correction took out, doubted or left without faces, as a person saw them."""
    reseating = Reseating(table, correction)
    before, after, seat = correction.before, reseating.after, correction.seat_read_by(person)
    if seat is None:
        return  # They were not there, and what was public to a smaller table may be secret from them now.
    old, new = log_for(table, before, seat), log_for(table, after, after.seat_of(person))
    shown = before.level_of(seat).allows(Level.NOTEBOOK)
    for row, entry in zip(old.rows, old.view.entries, strict=True):
        now = new.by_id.get(reseating.word(row.id))
        sentence = old.game.text.tell(entry, old.header) if shown else None
        if now is None:
            yield DisturbedEntry("taken out", sentence, noted)
        elif f"{now.id}+{after.key}{DOUBTED}" in new.actions:
            yield DisturbedEntry("doubted", sentence, noted)
        elif row.text != row.public and not now.details:
            yield DisturbedEntry("faces lost", sentence, noted)


def traced_back(table: Table, hand: Hand, person: int | None) -> Iterator[tuple[Correction, int | None]]:
    """Each correction of this hand, the latest first, with who this person was just after it."""
    for correction in table.corrections_of(hand):
        yield correction, person
        seat = correction.seat_read_by(person)
        if seat is not None or person in correction.before.people:
            person = None if seat is None else correction.before.people[seat]


def disturbed_entries(table: Table, hand: Hand, person: int | None) -> tuple[DisturbedEntry, ...]:
    """The entries that corrections to this hand could not keep whole, as far as this person saw them."""
    return tuple(
        entry
        for correction, then in traced_back(table, hand, person)
        for entry in _disturbed_entries(table, correction, then, noted=person in correction.noted_by)
    )


def note_disturbed_entries(table: Table, hand: Hand, person: int) -> None:
    """Put away this person's notice of those entries."""
    for correction in table.corrections_of(hand):
        correction.noted_by = sorted({*correction.noted_by, person})


def brought_up_to_date(table: Table, person: int | None, sent: Mapping[str, str]) -> dict[str, str]:
    """The fields of a write, as its phone would have sent them had it known of every correction."""
    write = dict(sent)
    for correction in table.corrections:
        if write.get("hand") != str(correction.before.key):
            continue
        reseating, text = Reseating(table, correction), write.get("text", "")
        moves = zip(correction.seats, correction.eyes, strict=True)
        seats = {str(old): new for old, (new, eyes) in enumerate(moves) if new is not None and new == eyes}
        try:
            seat = seats[write.get("seat", str(correction.before.seat_of(person)))]
            if write.get("op") == "mark":
                text = reseating.mark(text)
            elif write.get("op") in ("move", "order"):
                text = reseating.word(text)
            elif text:
                text = reseating.text(reseating.entry(text, correction.seats))
        except (KeyError, Refused):
            raise Refused(
                msg("The set-up was corrected after this was entered, and it does not fit. Enter it again.")
            ) from None
        write = {name: reseating.words(value) for name, value in write.items()}
        write |= {"hand": str(correction.after), "seat": str(seat), "text": text}
    return write
