"""What the table looks like from one seat, for `panel.html`."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.cards import Card, labels
from companion.games.knowledge import Knowledge
from companion.games.protocol import Score, Standing
from companion.games.records import without_secrets
from companion.games.wheelbarrow.entries import CENTRE, CORNERS, HAND_SIZE, View, high_first
from companion.games.wheelbarrow.rules.hand_names import name_of, why_better
from companion.games.wheelbarrow.rules.money_text import money
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.rules.ranking import Five, best_five
from companion.games.wheelbarrow.rules.seen_cards import SeenCards, as_on_the_table
from companion.games.wheelbarrow.text import where
from companion.record import Header, Seat
from companion.wording import Message, Player, Text, any_of, msg, msg_for, separated


@dataclass(frozen=True)
class PlayerCards:
    """One player's row in the panel: the cards known to be theirs, what they make, and how they stand."""

    who: Player
    cards: tuple[Card, ...]
    shared: tuple[Card, ...] = ()
    """The two from the wheelbarrow that complete the best five."""
    text: Text = ""
    state: Text = ""
    """Folded, all in, or what they have bet in this round."""
    out: bool = False
    won: bool = False
    balance: int | None = None

    @property
    def backs(self) -> int:
        """How many of the hand's cards are drawn face down. A hand of which nothing is known is not drawn."""
        return HAND_SIZE - len(self.cards) if self.cards else 0

    def making(self, five: Five) -> "PlayerCards":
        """This row with the name of a poker hand, and the shared cards that complete it."""
        shared = tuple(card for card in five.cards if card not in self.cards)
        return replace(self, shared=shared, text=name_of(five))


def panel(view: View, knowledge: Knowledge | None, standing: Standing | None = None) -> Mapping[str, object]:
    """The values for `panel.html`: the wheelbarrow, each player's row, the pot and the result."""
    progress, seen, me = Progress(view), as_on_the_table(view), view.header.me
    if knowledge is not None and knowledge.certain:
        seen.centre = knowledge.certain[0]
    if progress.held and standing and standing.winners:
        # A slip in somebody's own cards has no bearing on a result that is settled.
        progress = Progress(without_secrets(view))
    by_log = Score(progress.winners, progress.balances)
    score = Score(standing.winners, standing.balances) if standing else by_log
    seats = view.header.clockwise_from(view.header.dealer if me is None else me - 1)
    return {
        "face_up": seen.face_up,
        "centre": seen.centre,
        "players": [_player(progress, score, seat, seen, knowledge) for seat in seats],
        "winning_five": _winning_five(progress) if score == by_log else (),
        "verdict": _verdict(progress) if score == by_log else None,
        "money": money(progress) if score == by_log else "",
        "in_play": me in progress.live and progress.stage not in (Stage.UNDECIDED, Stage.OVER),
    }


def _player(
    progress: Progress, score: Score, seat: Seat, seen: SeenCards, knowledge: Knowledge | None
) -> PlayerCards:
    """A player's row, with their best five if their cards are known, or else what they may hold."""
    hand = seen.hands[seat]
    if knowledge is not None:
        hand = [card for card, odds in knowledge.players.get(seat, {}).items() if odds == 1]
    player = PlayerCards(
        progress.header.player(seat),
        high_first(hand),
        state=_state(progress, seat),
        out=seat not in progress.live,
        won=seat in score.winners,
        balance=score.balances.get(seat),
    )
    if player.out:
        return player
    shared = [card for card in seen.shared if card not in hand]
    if len(hand) == HAND_SIZE and len(shared) >= CORNERS:
        return player.making(best_five(hand, list(dict.fromkeys(shared))))
    return (
        player
        if knowledge is None
        else replace(player, text=_possible_cards(progress.header, seat, knowledge))
    )


def _state(progress: Progress, seat: Seat) -> Text:
    """A word beside a player: that they mucked, folded or are all in, or what they have bet in this round."""
    pot = progress.pot
    if seat in progress.mucked:
        return msg_for("beside a poker player", "mucked")
    if seat not in progress.live:
        return msg_for("beside a poker player", "folded")
    if seat in pot.all_in and not progress.winners:
        return msg_for("beside a poker player", "all in")
    if progress.stage is Stage.BETS and pot.total and pot.staked[seat]:
        return msg_for("beside a poker player", "in for {amount:,}", amount=pot.staked[seat])
    return ""


def _possible_cards(header: Header, seat: Seat, knowledge: Knowledge) -> Text:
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


def _winning_five(progress: Progress) -> tuple[Card, ...]:
    """The cards that won, if the hand went to a showdown and the host did not overrule it."""
    five = progress.fives.get(progress.winners[0]) if progress.winners and not progress.ruling else None
    return five.cards if five else ()


def _verdict(progress: Progress) -> Message | None:
    """A sentence on why the winner won, or None while there is no winner."""
    if progress.ruling:
        return msg("The host named the winner.")
    if not progress.winners:
        return None
    if len(progress.live) == 1:
        return msg("Everyone else gave up.") if progress.mucked else msg("Everyone else folded.")
    best, second, *_ = sorted(progress.fives.values(), key=lambda five: five.value, reverse=True)
    if best.value == second.value:
        return msg("The best hands are equal, and suits break no ties.")
    return why_better(best, second)
