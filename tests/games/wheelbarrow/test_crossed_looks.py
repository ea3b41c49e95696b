"""A look at the mystery card that is still undecided when the next entry arrives."""

from itertools import product

import pytest
from support.keypad_walk import Walk
from support.visitor import seated
from support.wheelbarrow_hands import DEAL, cards, typed

from companion.games.knowledge import Effort
from companion.games.wheelbarrow import GAME

LOOK = "Ann peeks: JH, undecided"


def centre(view):
    return GAME.deduction.deduce(view, Effort.EXACT).mystery


@pytest.mark.parametrize("since", ["Bob punctures", "Bob peeks", "Bob swaps 5D for KS", "Bob folds"])
def test_the_centre_holds_whatever_either_ending_would_leave_there(since):
    view = typed(f"{DEAL}; {LOOK}; {since}", "Ann, Bob, Cy")
    thirds = dict.fromkeys(cards("QH TH 9H"), 1 / 6)
    assert centre(view) == pytest.approx({cards("JH")[0]: 1 / 2, **thirds})
    assert not GAME.deduction.seen(view).certain and GAME.keypad.panel(view, None)["centre"] is None
    assert Walk.on(view).tap("9H").sent == "P1 swaps 9H for the mystery: JH"


def test_only_the_looker_can_be_sure_of_the_card_while_it_is_in_her_hand():
    seen_by_both = f"{DEAL}; Ann punctures; Bob peeks: JH; {LOOK}"
    assert list(centre(typed(seen_by_both))) == cards("JH")
    bobs = typed(seen_by_both, me="Bob")
    assert len(centre(bobs)) == 47 and not GAME.deduction.seen(bobs).certain
    assert list(centre(typed(f"{seen_by_both}; Ann puts it back", me="Bob"))) == cards("JH")


@pytest.mark.parametrize(
    ("ending", "since"),
    list(
        product(
            ["Ann puts it back", "Ann swaps 9H for the mystery: JH"],
            ["Bob punctures", "Bob swaps for the mystery", "Bob swaps 5D for KS"],
        )
    ),
)
def test_an_ending_that_comes_late_counts_as_if_it_had_come_at_once(ending, since):
    late, prompt = (
        typed(f"{DEAL}; {LOOK}; {since}; {ending}"),
        typed(f"{DEAL}; Ann peeks: JH; {ending}; {since}"),
    )
    GAME.rules.check(late.first(4), late.entries[-1])
    assert GAME.deduction.deduce(late, Effort.EXACT) == GAME.deduction.deduce(prompt, Effort.EXACT)
    assert GAME.rules.standing(late) == GAME.rules.standing(prompt)


@pytest.fixture
def phones(app):
    ann, bob = seated(app, 2, game="wheelbarrow", names=("Ann", "Bob"))
    ann.log("P1 holds QH TH 9H", "wheelbarrow: KS KD 8H 4C 2S")
    return ann, bob


@pytest.mark.parametrize("saw_bobs_turn", [False, True])
def test_the_ending_is_put_with_its_look(phones, saw_bobs_turn):
    ann, bob = phones
    before = ann.log("P1 peeks: JH, undecided").facts["after"]
    after = bob.log("P2 peeks: 9H, undecided", "P2 puts it back").facts["after"]
    assert "P1" in ann.board().facts["position"]["looks"]
    ann.write(
        "add", text="P1 swaps 9H for the mystery: JH", after=after if saw_bobs_turn else before, seen=after
    )
    assert ann.record()[2:] == [
        LOOK,
        "Ann swaps 9H for the mystery: JH",
        "Bob peeks, undecided",
        "Bob puts it back",
    ]
    assert "Your last turn." in ann.board().words and " ".join(ann.board().facts["table"]["open"]) == "9H"


@pytest.mark.parametrize("bob_first", [False, True])
@pytest.mark.parametrize("bobs_version", ["P1 peeks", "P1 swaps for the mystery"])
def test_a_look_that_two_phones_log_is_one_turn(phones, bob_first, bobs_version):
    ann, bob = phones
    after = bob.board().facts["after"]
    ending = "P1 puts it back" if bobs_version == "P1 peeks" else "P1 swaps 9H for the mystery: JH"
    writes = [(ann, "P1 peeks: JH, undecided"), (ann, ending)]
    writes.insert(0 if bob_first else 2, (bob, bobs_version))
    for phone, text in writes:
        assert phone.write("add", text=text, after=after, seen=after).status == 200
    board = ann.board()
    assert "Bob’s first turn." in board.words and "keep-first" not in board.text
    assert " ".join(board.facts["table"]["open"]) == ("JH" if bobs_version == "P1 peeks" else "9H")
