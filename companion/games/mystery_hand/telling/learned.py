"""What the last entry taught a seat, with the best news first."""

from collections.abc import Iterator, Sequence
from itertools import islice

from companion.cards import JOKER, RANK_LABELS, SETS, cards_in, label, mask_of, rank_of
from companion.deduction.constraints import Constraint
from companion.games.knowledge import Knowledge
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.deduction.reason_clauses import Clauses, sentence
from companion.games.mystery_hand.entries import Ask, Seek, View
from companion.games.mystery_hand.telling.open_counts import GROUP_OF, OpenCount, open_counts
from companion.games.telling import (
    NAMED_AT_MOST,
    NOTHING_NEW,
    has,
    named_or_counted,
    newly_found,
    newly_held,
    newly_out,
    rules_out,
)
from companion.record import Seat
from companion.wording import Text, all_of, any_of, counted, msg, spaced

KNOWN_ALREADY = msg("You knew that already.")
_NO_PICTURES = {0: msg("no aces"), 10: msg("no jacks"), 11: msg("no queens"), 12: msg("no kings")}


def _none_of(cards: int) -> Text:
    """Say none of a group: `no 4s`, `none of 4♦–7♦`."""
    group = GROUP_OF[cards]
    if group not in SETS:
        return msg("none of {cards}", cards=group.label)
    rank = rank_of(group.cards[0])
    return _NO_PICTURES.get(rank) or msg("no {rank}s", rank=RANK_LABELS[rank])


class _News:
    """The sentences that a view's last entry makes true."""

    def __init__(self, view: View, before: Knowledge, after: Knowledge) -> None:
        self.header, self.before, self.after = view.header, before, after
        every, self.last = constraints.puzzle(view).constraints, view.lines[-1]
        self.earlier = [each for each in every if each.line != self.last.number]
        self.evidence = [each for each in every if each.line == self.last.number]
        self.asked_for = mask_of(card for each in self.evidence for card in cards_in(each.cards))
        self.held = newly_held(before, after)

    def _who(self, seats: Sequence[Seat]) -> Text:
        return all_of(map(self.header.player, seats))

    def _holdings(self, among: int) -> Iterator[Text]:
        """Say who is now known to have which of these cards."""
        for seat, held in self.held.items():
            if 0 < len(cards := cards_in(mask_of(held) & among)) <= NAMED_AT_MOST:
                yield has(self.header.player(seat), named_or_counted(cards))

    def _counts(self) -> Iterator[Text]:
        """Say the answer's open counts that were not known, with players who answered alike together."""
        alike: dict[OpenCount, list[Seat]] = {}
        for seat in self.header.seats:
            for count in open_counts(self.evidence, self.after, seat):
                if not count.follows_from(open_counts(self.earlier, self.before, seat)):
                    alike.setdefault(count, []).append(seat)
        for count, seats in sorted(alike.items(), key=lambda each: (-each[0].least, -len(each[1]))):
            if len(seats) == 1:
                yield has(self.header.player(seats[0]), count.phrase)
            else:
                yield msg("{Who} each have {cards}.", who=self._who(seats), cards=count.phrase)

    def _lacks(self) -> Iterator[Text]:
        """Say who, of those that the entry speaks of, is now known to lack the cards that it names."""
        alike: dict[int, list[Seat]] = {}
        named = self.asked_for & ~constraints.BOTH_JOKERS
        for seat in self.header.seats:
            may = mask_of(self.after.players[seat])
            lost = mask_of(self.before.players[seat]) & ~may & named
            if 0 < lost.bit_count() <= NAMED_AT_MOST and any(
                _speaks_of(each, seat) for each in self.evidence
            ):
                alike.setdefault(named if named in GROUP_OF and not named & may else lost, []).append(seat)
        for cards, seats in sorted(alike.items(), key=lambda each: -len(each[1])):
            if cards in GROUP_OF:
                said = counted("{who:You have|{who} has} {nothing}.", "{Who} have {nothing}.", len(seats))
                yield said.given(who=self._who(seats), nothing=_none_of(cards))
            else:
                said = counted(
                    "{who:You do|{who} does} not have {cards}.", "{Who} do not have {cards}.", len(seats)
                )
                yield said.given(who=self._who(seats), cards=any_of(map(label, cards_in(cards))))

    def _wrong_declaration(self) -> Iterator[Text]:
        """Say that four cards which could each have been hidden are not all hidden."""
        for each in self.evidence:
            sought = each.kind == constraints.WRONG and each.pile == constraints.target(self.header)
            if sought and not each.cards & ~mask_of(self.before.mystery):
                yield msg("At least one of those four is wrong.")

    def _given_away(self) -> Iterator[Text]:
        """Say what my own answer told others."""
        entry, me = self.last.entry, self.header.me
        if self.last.doubted or me is None:
            return
        if isinstance(entry, Seek) and entry.holder == me:
            yield msg("Everyone knows that you have {card}.", card=label(entry.card))
        elif isinstance(entry, Ask) and entry.asked == me and (entry.faces or entry.count == 0):
            shown, asker = [card for card in entry.faces if card != JOKER], self.header.player(entry.seat)
            if shown:
                yield msg("{name} knows that you have {cards}.", name=asker, cards=named_or_counted(shown))
            else:
                yield msg(
                    "{name} knows that you have {nothing}.", name=asker, nothing=_none_of(entry.group.mask)
                )

    def _restated(self) -> Iterator[Text]:
        """Say what others' answers come to, for when none of it is news."""
        for seat in self.header.seats:
            answer = [each for each in self.evidence if _speaks_of(each, seat) and each.most]
            if seat == self.header.me or not answer:
                continue
            held = [card for card in cards_in(self.asked_for) if self.after.holder(card) == seat]
            if counts := open_counts(answer, self.after, seat):
                yield has(self.header.player(seat), counts[0].phrase)
            elif 0 < len(held) <= NAMED_AT_MOST:
                yield has(self.header.player(seat), named_or_counted(held))

    def sentences(self) -> Iterator[Text]:
        """Yield what the answer says, then what it rules out, and failing those whatever else follows."""
        holdings = [*self._holdings(self.asked_for)]
        answer = [*holdings, *self._counts()] or [*islice(self._lacks(), 1)]
        answer += self._wrong_declaration()
        out = mask_of(newly_out(self.before, self.after))
        if holdings:  # That a card is in a hand already says that it is ruled out.
            out &= ~(self.asked_for & mask_of(self.after.holders))
        named = GROUP_OF[out].label if out in GROUP_OF else named_or_counted(cards_in(out))
        if out and len(answer) > 1:  # No one count would explain it.
            yield msg("Together, the counts rule out {cards}.", cards=named)
            return
        yield from answer
        if out:
            yield rules_out(named)
        if not (answer or out):
            if other := [*self._holdings(~0)] or [*self._given_away()]:
                yield from other
            elif restated := next(self._restated(), None):
                yield from (restated, KNOWN_ALREADY)


def _speaks_of(constraint: Constraint, seat: Seat) -> bool:
    """Say whether a constraint is an answer of this seat's, or keeps cards out of its hand."""
    return constraint.pile == seat and (constraint.kind != constraints.LEGAL or not constraint.most)


def learned(view: View, before: Knowledge, after: Knowledge) -> Text:
    """Say what the last entry taught: a card found, or else a new clue, or else what the answer says."""
    clauses, target = Clauses(view), constraints.target(view.header)
    if found := newly_found(before, after):
        return sentence([clauses.has(target, mask_of(found))])
    if new := [clue for clue in after.clues if not clue.follows_from(before.clues)]:
        return sentence([clauses.clue(target, max(new, key=lambda clue: clue.least / len(clue.cards)))])
    said = [*islice(_News(view, before, after).sentences(), 2)] if view.lines else []
    return spaced(*said) if said else NOTHING_NEW
