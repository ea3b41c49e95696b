"""What the table looks like from one seat, for `panel.html`."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.cards import Card, labels
from companion.games.knowledge import Knowledge
from companion.games.wheelbarrow.entries import CENTRE, CORNERS, HAND_SIZE, View, high_first
from companion.games.wheelbarrow.rules.hand_names import name_of, why_better
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.rules.ranking import Five, best_five
from companion.games.wheelbarrow.rules.seen_cards import SeenCards, as_on_the_table
from companion.games.wheelbarrow.text import where
from companion.record import Header, Seat
from companion.wording import Message, Player, Text, any_of, msg, msg_for, separated


@dataclass(frozen=True)
class PlayerCards:
    who: Player
    cards: tuple[Card, ...]
    backs: int = 0
    shared: tuple[Card, ...] = ()
    """The two from the wheelbarrow that complete the best five."""
    text: Text = ""
    won: bool = False

    def making(self, five: Five) -> "PlayerCards":
        shared = tuple(card for card in five.cards if card not in self.cards)
        return replace(self, shared=shared, text=name_of(five))


def panel(view: View, knowledge: Knowledge | None) -> Mapping[str, object]:
    progress, seen, me = Progress(view), as_on_the_table(view), view.header.me
    if knowledge is not None and knowledge.certain:
        seen.centre = knowledge.certain[0]
    # While turns are being logged the keypad draws the pentagon, and the hand of whoever is playing.
    on_keypad = progress.stage is Stage.TURNS and me is not None and progress.deciding != me
    seats = sorted(view.header.seats, key=lambda seat: seat != me)
    return {
        "face_up": [] if on_keypad or progress.fives else seen.face_up,
        "centre": seen.centre,
        "players": _at_showdown(progress) or [_in_play(progress, seat, seen, knowledge) for seat in seats],
        "verdict": _verdict(progress),
        "money": _money(progress),
    }


def _in_play(progress: Progress, seat: Seat, seen: SeenCards, knowledge: Knowledge | None) -> PlayerCards:
    hand = seen.hands[seat]
    if knowledge is not None:
        hand = [card for card, odds in knowledge.players.get(seat, {}).items() if odds == 1]
    player = PlayerCards(progress.header.player(seat), high_first(hand), HAND_SIZE - len(hand))
    if seat not in progress.live:
        return replace(player, text=msg_for("beside a poker player", "folded"))
    shared = [card for card in seen.shared if card not in hand]
    if len(hand) == HAND_SIZE and len(shared) >= CORNERS:
        return player.making(best_five(hand, list(dict.fromkeys(shared))))
    return player if knowledge is None else replace(player, text=_perhaps(progress.header, seat, knowledge))


def _perhaps(header: Header, seat: Seat, knowledge: Knowledge) -> Text:
    """The cards that are surely still in play and may be in this hand, with where else they may be."""
    by_places: dict[Text, list[Card]] = defaultdict(list)
    for card, odds in knowledge.players.get(seat, {}).items():
        holders = {other: held[card] for other, held in knowledge.players.items() if card in held}
        in_play = sum(holders.values()) + knowledge.mystery.get(card, 0) > 1 - 1e-9
        if odds < 1 and in_play:
            others = (header.player(other) for other in holders if other != seat)
            places = [msg_for("where a card is", "in hand")]
            places += (msg_for("where a card is", "with {who}", who=other) for other in others)
            if card in knowledge.mystery:
                places.append(where(CENTRE, header))
            by_places[any_of(places)].append(card)
    groups = (
        msg_for(
            "cards, and where they may be", "{cards} {where}", cards=labels(high_first(cards)), where=places
        )
        for places, cards in by_places.items()
    )
    return separated(groups, "; ")


def _at_showdown(progress: Progress) -> list[PlayerCards]:
    """Best first; and nobody until every hand is known."""
    player = progress.header.player
    return [
        PlayerCards(player(seat), progress.shown[seat], won=seat in progress.winners).making(five)
        for seat, five in sorted(progress.fives.items(), key=lambda each: each[1].value, reverse=True)
    ]


def _verdict(progress: Progress) -> Message | None:
    if progress.ruling:
        return msg("The host named the winner.")
    if len(progress.live) == 1:
        return msg("Everyone else folded.")
    if not progress.fives:
        return None
    best, second, *_ = sorted(progress.fives.values(), key=lambda five: five.value, reverse=True)
    if best.value == second.value:
        return msg("The best hands are equal, and suits break no ties.")
    return why_better(best, second)


def _money(progress: Progress) -> Text:
    pot, player = progress.pot, progress.header.player
    if pot.total is None:
        return msg("A bet has no amount, so the pot is not counted.") if pot.amounts else ""
    shares = pot.shares(progress.winners)
    if not shares:
        return msg("Pot {total:,}", total=pot.total)
    if len(shares) == 1:
        return msg("The pot of {total:,} goes to {who}.", total=pot.total, who=player(progress.winners[0]))
    parts = (
        msg_for("a share of the pot", "{amount:,} to {who}", amount=amount, who=player(seat))
        for seat, amount in shares.items()
    )
    return msg("Pot {total:,}: {shares}.", total=pot.total, shares=separated(parts))
