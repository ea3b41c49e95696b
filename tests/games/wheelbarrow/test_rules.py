import pytest
from support import ROOT
from support.wheelbarrow_hands import DEAL, cards, typed

from companion.errors import Illegal, Unreadable
from companion.games.knowledge import Effort
from companion.games.records import read_entry, read_record
from companion.games.wheelbarrow import GAME
from companion.wording import say

THREE = "Ann, Bob, Cy"
BETTING = "variants: betting"
ROUND = "Ann punctures; Bob punctures; Cy punctures"
rules = GAME.rules


@pytest.mark.parametrize(
    ("line", "seen_by_others"),
    [
        ("Ann holds QH TH 9H", None),
        ("Ann peeks: JH", "Ann peeks"),
        ("Ann swaps 9H for the mystery: JH", "Ann swaps for the mystery"),
        ("Ann swaps 9H for the mystery", "Ann swaps for the mystery"),
        *(
            (line, line)
            for line in [
                "wheelbarrow: KS KD 8H 4C 2S",
                "Bob swaps 5D for KS",
                "Bob peeks",
                "Bob puts it back",
                "Bob punctures",
                "Bob folds",
                "mystery: JH",
                "Bob shows KH KC 5D",
                "Bob checks",
                "Bob bets",
                "Bob bets 5",
                "Bob calls",
                "Bob raises",
                "Bob raises to 10",
                "Bob is all in",
                "Bob is all in for 4",
                "Bob mucks",
                "winner: Bob, then Ann",
                "betting done",
                "winner: Bob",
                "winners: Ann, Bob",
            ]
        ),
    ],
)
def test_each_line_reads_back_and_hides_what_it_should(line, seen_by_others):
    header = typed("").header
    entry = read_entry(GAME, header, line.lower())
    assert GAME.notation.write(entry, header) == line
    assert say(GAME.text.tell(entry, header)).endswith(".")
    shown = rules.public(entry, header)
    assert (shown and GAME.notation.write(shown, header)) == seen_by_others
    assert rules.audience(entry, header) == ({0, 1} if line == seen_by_others else {0})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ann holds QH TH", "needs 3 cards, not 2"),
        ("wheelbarrow: KS KS 8H 4C 2S", "KS is here twice"),
        ("Ann swaps KS for KS", "for itself"),
        ("Ann swaps for KS", "names both cards"),
        ("Ann peeks: JK", "joker"),
        ("Zed punctures", "a player"),
        ("Ann bets 0", "at least 1"),
        ("Ann raises 5", "raised to"),
    ],
)
def test_a_bad_line_is_told_its_cause_and_an_example(line, cause):
    with pytest.raises(Unreadable, match=f"{cause}.*For example"):
        read_entry(GAME, typed("").header, line)


@pytest.mark.parametrize(
    ("entries", "line", "message"),
    [
        ("Ann holds QH TH 9H", "wheelbarrow: QH KD 8H 4C 2S", "Q♥ is already in your hand"),
        ("wheelbarrow: KS KD 8H 4C 2S", "Ann holds KS TH 9H", "K♠ is already face up"),
        (DEAL, "Bob swaps 9H for KS", "9♥ is already in your hand"),
        (DEAL, "Bob swaps 5D for 5C", "5♣ is not face up"),
        (DEAL, "Ann swaps 5D for KS", "5♦ is not in your hand"),
        (f"{DEAL}; Bob swaps 5D for KS", "Ann peeks: KS", "K♠ is already in Bob’s hand"),
        (f"{DEAL}; Ann peeks: JH", "Bob shows JH 3C 3D", "J♥ is already in the centre"),
        (f"{ROUND}; {ROUND}", "Bob peeks", "Bob has had both turns"),
        (f"{ROUND}; Ann peeks; Bob peeks", "Ann swaps for the mystery", "You have had both turns"),
        ("Bob folds", "Bob punctures", "Bob has folded"),
        ("Bob folds; Cy folds", "Ann punctures", "hand is over"),
        (DEAL, "Bob bets", "no betting"),
        (DEAL, "Bob puts it back", "nothing to put back"),
    ],
)
def test_refusals(entries, line, message):
    view = typed(entries, THREE)
    with pytest.raises(Illegal, match=message):
        rules.check(view, read_entry(GAME, view.header, line))


@pytest.mark.parametrize(
    ("entries", "line", "message"),
    [
        ("", "Ann calls", "Nobody has bet"),
        ("Ann bets 5", "Bob checks", "already a bet"),
        ("Ann bets 5", "Bob raises to 5", "more than that"),
        ("betting done", "Ann bets", "No betting round"),
    ],
)
def test_refused_bets(entries, line, message):
    view = typed(entries, THREE, rules=BETTING)
    with pytest.raises(Illegal, match=message):
        rules.check(view, read_entry(GAME, view.header, line))


def test_a_peek_and_its_swap_are_one_turn():
    looking = typed(f"{DEAL}; {ROUND}; Ann peeks: JH", THREE)
    assert (rules.standing(looking).turn, rules.standing(looking).deciding) == (1, 0)
    keep = read_entry(GAME, looking.header, "Ann swaps 9H for the mystery")
    rules.check(looking, keep)
    kept = looking.extended([keep])
    assert (rules.standing(kept).turn, rules.standing(kept).deciding) == (1, None)
    assert GAME.deduction.seen(kept).holder(*cards("JH")) == 0


def test_a_turn_out_of_order_gets_a_note():
    standing = rules.standing(typed(f"{DEAL}; Bob punctures", THREE))
    notes = {number: say(note) for number, note in standing.notes.items()}
    assert notes == {3: "Until your turn is logged before this, it counts as any move."}
    assert (standing.skipped, standing.turn) == ({3: (0,)}, 0)


@pytest.mark.parametrize("early", [False, True])
def test_there_are_four_betting_rounds(early):
    last = [("mystery: JH", "Your bet, round 4 of 4."), ("betting done", "Show the hands.")]
    if early:
        last = [("betting done", "Turn up the mystery card."), ("mystery: JH", "Show the hands.")]
    script = [
        ("Ann checks", "Bob’s bet, round 1 of 4."),
        ("Bob bets; Cy calls", "Your bet, round 1 of 4."),
        ("Ann calls", "Deal the wheelbarrow."),
        (DEAL, "Your bet, round 2 of 4."),
        ("Ann bets; Bob folds; Cy raises; Ann calls", "Your first turn."),
        ("Ann punctures", "Cy’s first turn."),
        ("Cy peeks; Cy swaps for the mystery", "Your bet, round 3 of 4."),
        ("Ann punctures", "Cy’s last turn."),
        ("Cy punctures", "Your bet, round 4 of 4." if early else "Turn up the mystery card."),
        *last,
        ("Ann shows QH TH 9H; Cy shows KH KC 5D", "You win."),
    ]
    entries = ""
    for more, status in script:
        entries += f";{more}"
        view = typed(entries, THREE, rules=BETTING + ";options: bet-before-reveal" * early)
        assert say(rules.standing(view).status) == status
    assert (rules.standing(view).out, rules.standing(view).balances) == ({1}, {})


SPLIT = "wheelbarrow: KS KD 8H 4C 2S; mystery: JH; Ann shows AS 7D 3C; Bob shows 9D 6C 3H; Cy shows AD 7C 3S"


@pytest.mark.parametrize(("dealer", "balances"), [("Cy", {0: 3, 1: -5, 2: 2}), ("Ann", {0: 2, 1: -5, 2: 3})])
def test_the_odd_chip_goes_to_the_dealers_left(dealer, balances):
    standing = rules.standing(typed(SPLIT, THREE, rules=f"options: stake-5; dealer: {dealer}"))
    assert (standing.winners, standing.balances) == ((0, 2), balances)
    assert say(standing.status) == "You and Cy split the pot."


@pytest.mark.parametrize(
    ("bets", "balances"),
    [
        ("Ann bets 2; Bob raises to 6; Cy calls; Ann folds; Bob bets 4; Cy folds", {0: -3, 1: 10, 2: -7}),
        ("Ann bets 2; betting done; wheelbarrow: KS KD 8H 4C 2S; Ann folds; Bob folds", {0: -3, 1: -3, 2: 6}),
        ("Ann bets 2; Bob folds; Ann punctures; Cy folds", {0: 4, 1: -1, 2: -3}),
        ("Ann bets; Bob folds; Cy folds", {}),
        ("? Ann bets 2; Bob folds; Cy folds", {}),
    ],
)
def test_the_pot(bets, balances):
    assert rules.standing(typed(bets, THREE, rules=f"{BETTING}; options: ante-1")).balances == balances


def test_a_ruling_overrules_the_cards():
    standing = rules.standing(typed(f"{SPLIT}; winner: Bob", THREE, rules="options: stake-5"))
    assert (standing.winners, standing.balances) == ((1,), {0: -5, 1: 10, 2: -5})


@pytest.mark.parametrize(
    "spoilt", [f"? {SPLIT}", f"{SPLIT}; ? Bob swaps 5D for 2S", SPLIT.replace("9D", "KS")]
)
def test_nobody_wins_on_cards_that_are_in_doubt(spoilt):
    standing = rules.standing(typed(spoilt, THREE))
    assert (standing.winners, say(standing.status)) == ((), "The log leaves the cards in doubt.")


def test_the_panel_infers_only_when_given_knowledge():
    view = typed(f"{DEAL}; Ann peeks: JH; Bob swaps 5D for KS; Ann punctures; Bob swaps for the mystery")
    mine, plain = GAME.keypad.panel(view, None)["players"]
    assert (say(mine.text), plain.cards, plain.text) == ("king high", (), "")
    _, bob = GAME.keypad.panel(view, GAME.deduction.deduce(view, Effort.NORMAL))["players"]
    assert (list(bob.cards), say(bob.text)) == (cards("JH"), "K♠ in hand or in the centre")


def test_the_record_in_the_docs_is_a_true_hand():
    page = (ROOT / "docs" / "players" / "rules" / "wheelbarrow.md").read_text("utf-8")
    record = read_record(page.split("```")[1])
    assert GAME.deduction.fits(record)
    assert rules.standing(record).balances == {0: 5, 1: -5}
