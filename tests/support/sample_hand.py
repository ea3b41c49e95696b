"""Lines of one hand of Mystery Hand, for tests of the table rather than of a game."""

NAMES = ["Ann", "Bob", "Cy", "Dee"]
HAND = "P1 holds 5S 7S 8S TS 6H 9H KH 4D 6D TD 5C 8C"
BOBS_HAND = "P2 holds AS 2S 3S 4S AH 2H 3H 5D 7D AC 2C 3C"
TURNS = ("P2 asks P3 for set 2: 1", "P3 seeks KS: P4", "P4 asks P2 for 9C-QC: 2")
WRITTEN = ["Bob asks Cy for set 2: 1", "Cy seeks KS: Dee", "Dee asks Bob for 9C-QC: 2"]
TURN = TURNS[0]
ROUND = ["P1 seeks KS: P4", *TURNS]
CY_WINS = "P3 declares 2C 5D 9S KD: right"


def askers(visitor):
    return [line.split()[0] for line in visitor.record()]
