"""A card that I mistyped in my hand is corrected wherever it went."""

import pytest
from support.offers import offers
from support.visitor import seated


def correct(ann):
    """Ann was dealt 9♣, and entered 9♥."""
    dealt = ann.entry_ids()[0]
    assert ann.write("refill", target=dealt, text="P1 holds QH TH 9C").status == 200


@pytest.mark.parametrize("revealed", ["9H", "9C"])
def test_a_card_that_another_player_took_and_left_in_the_centre(app, revealed):
    ann, bob = seated(app, 2, game="wheelbarrow", names=("Ann", "Bob"))
    ann.log("P1 holds QH TH 9H", "wheelbarrow: KS KD 8H 4C 2S", "P1 swaps 9H for KS")
    bob.log("P2 holds 3D 5D 7S", "P2 swaps 3D for 9H", "P1 punctures", "P2 swaps 9H for the mystery: JH")
    bob.log(f"mystery: {revealed}", "P1 shows KS QH TH", "P2 shows JH 7S 5D")
    correct(ann)
    assert "mystery: 9C" in ann.record() and "Bob swaps 3D for 9C" in ann.record()
    assert "You win." in ann.board().words
    repair = offers(bob)[0]
    assert bob.write(repair.pop("op"), **repair).status == 200
    assert "Bob swaps 9C for the mystery: JH" in bob.record() and "Ann wins." in bob.board().words
