"""“Let me work it out”: the app keeps the books, checks marks, and gives nothing away."""

import re
from random import Random

import pytest
from support.any_game import between_computers, header_of
from support.mystery_games import TABLES, random_game, view
from support.visitor import Visitor, seated

from companion.cards import BY_CODE, DECK, code, codes
from companion.games import game_named
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import Declare
from companion.games.records import view_of

pytestmark = pytest.mark.checking
HAND = "Ann holds AS 2S 3S 4S 5H 6H 7H 9D TD JC QC KC"
OWN = "work-it-out"


def cards(text):
    return {BY_CODE[each] for each in text.split()}


def shown(phone, look):
    """The cards that have this look on the grid."""
    return set(map(BY_CODE.get, phone.board().all(rf'id="cell-(\w\w)" class="cell {look}')))


def lamp(phone):
    return int(next(iter(phone.board().all(r'class="lit">(\d+)')), 0))


def mark(phone, card, how):
    assert phone.write(op="mark", target=code(card), text=how).status == 200


def table_with(app, record, level=OWN):
    """A phone in the first seat, and the lines that it is to log."""
    header, game = record.header, game_named(record.header.game)
    names = list("ABCDEFGH"[: len(header.players)])
    choices = sorted(header.variants | header.options)
    phone = Visitor(app).start(game=game.key, names=names, dealer=header.dealer, level=level, choice=choices)
    return phone, [game.notation.write(entry, header.unnamed()) for entry in view_of(record, 0).entries]


@pytest.mark.parametrize(
    ("lines", "out", "found"),
    [
        (["Bob asks everyone for set 8: Cy 3, Dee 1"], "8S 8H 8D 8C", ""),
        (["Ann asks everyone for 9D-QD: Cy 2"], "JD QD", ""),
        (["Bob asks Cy for 2C-5C: 4"], "2C 3C 4C 5C", ""),
        (["Bob seeks KS: nobody"], "", "KS"),
        (["Bob seeks KS: ?"], "", ""),
        (["?Bob asks Cy for 2C-5C: 4"], "", ""),
        (["Bob asks Cy for set 8: 2", "Cy asks Dee for set 8: 2"], "", ""),
        (["Bob seeks 8S: Cy", "Cy asks Dee for set 8: 3"], "8S", ""),
        (["Cy seeks KS: Bob", "Bob seeks KS: nobody"], "KS", ""),
    ],
)
def test_the_app_marks_what_one_answer_settles_and_never_puts_two_together(lines, out, found):
    kept = GAME.bookkeeping(view("4", HAND, *lines))
    assert set(DECK) - kept.mystery.keys() == cards(f"{HAND[10:]} {out}")
    assert set(kept.certain) == cards(found)


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("spec", TABLES)
def test_the_bookkeeping_says_nothing_that_the_whole_log_does_not_prove(spec):
    seen = view_of(random_game(spec, 1, turns=30, rash=0.05)[0], 0)
    kept, proved = GAME.bookkeeping(seen), GAME.deduction.deduce(seen, Effort.POSSIBLE)
    assert proved.mystery.keys() <= kept.mystery.keys() and set(kept.certain) <= set(proved.certain)
    assert kept.holders.items() <= proved.holders.items()


@pytest.mark.parametrize("spec", ["mystery-hand 4", "deck-head 4", "wheelbarrow 3"])
def test_no_page_gives_away_what_takes_working_out(app, spec):
    record = between_computers(header_of(spec), 2, 16 if "mystery" in spec else 5)
    phone, lines = table_with(app, record)
    phone.log(*lines)
    game, seen = game_named(record.header.game), view_of(record, 0)
    kept = (game.bookkeeping or game.deduction.seen)(seen)
    assert shown(phone, "(?:possible|certain)") == kept.mystery.keys()
    board = phone.board()
    assert cards(" ".join(board.facts["table"]["open"])) == kept.mystery.keys()
    assert "%" not in board.words and 'id="learned"' not in board.text and "data-why" not in board.text
    assert 'class="counts"></ul>' in phone.board(tab="players").text or "mystery" not in spec
    for path in ("why?card=AS", "known", "clue?card=AS", "check", "advice", "audit"):
        assert phone.get(path).status == 403
    drawer = phone.get(f"entry/{phone.entry_ids()[-1]}")
    assert len(drawer.all(r'class="cell (?:possible|certain)')) == len(kept.mystery)


def test_a_hand_is_won_by_own_marks_and_hints_and_the_result_counts_them(app):
    record = between_computers(header_of("mystery-hand 3"), 5, 200)
    truth = next(each.cards for each in record.entries if isinstance(each, Declare) and each.right)
    phone, lines = table_with(app, record)
    phone.log(*(line for line in lines if "declares" not in line and "mystery" not in line))
    phone.log(*(f"P1 seeks {code(card)}: nobody" for card in truth[:1]))
    hints, slotted = 0, shown(phone, "certain")
    while len(slotted) < 4:
        if not lamp(phone):
            # Nothing is left to spot, so the table asks on, truthfully.
            card = next(card for card in truth if card not in slotted)
            phone.log(f"P1 seeks {code(card)}: nobody")
            slotted.add(card)
            continue
        first = phone.post("checking/hint", degree=1)
        assert "Think about" not in first.words and "mystery hand" not in first.words
        name = re.search(r"Think about (\S+)", phone.post("checking/hint", degree=2).words)[1]
        reason = phone.post("checking/hint", degree=3).words
        card = BY_CODE[name.replace("10", "T")[0] + "SHDC"["♠♥♦♣".index(name[-1])]]
        hidden = reason.startswith(f"{name} is in the mystery hand")
        assert hidden == (card in truth)
        mark(phone, card, "in" if hidden else "out")
        hints, slotted = hints + 1, slotted | ({card} if hidden else set())
    assert hints and "Your marks hold" in phone.post("checking/marks").words
    phone.log(f"P1 declares {codes(sorted(slotted))}: right")
    assert slotted == set(truth)
    assert f"You had {hints} hints and 1 check." in phone.board(tab="result").words


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("seed", range(6))
def test_nothing_is_called_proved_unless_what_was_seen_proves_it(app, seed):
    rng, record = Random(seed), between_computers(header_of("mystery-hand 4"), seed, 14)
    phone, lines = table_with(app, record)
    phone.log(*lines)
    proved = GAME.deduction.deduce(view_of(record, 0), Effort.EXACT).mystery
    marks = {card: rng.choice(("in", "out")) for card in rng.sample(sorted(shown(phone, "possible")), 8)}
    for card, how in marks.items():
        mark(phone, card, how)
    for card in marks:
        said = phone.post("checking/card", card=code(card)).words
        assert ("Proved" in said) == (proved.get(card, 0) in (0, 1))
        assert ("Only your own mark says so" in said) == (0 < proved.get(card, 0) < 1)
    right = [card for card, how in marks.items() if proved.get(card, 0) == (how == "in")]
    listed = re.search(r'class="proved">.*?</div>', phone.post("checking/marks").text, re.DOTALL)
    assert (listed[0].count('class="pip') if listed else 0) == len(right)


def test_the_lamp_does_not_check_a_guess_before_the_next_turn(app):
    phone = Visitor(app).start(level=OWN)
    phone.log(HAND.replace("Ann", "P1"), "P1 asks P3 for set 8: 8S 8H", "P2 asks P4 for set 8: 2")
    assert lamp(phone) == 2
    for guess in ("8D", "KH"):
        mark(phone, BY_CODE[guess], "out")
        assert lamp(phone) == 1
        mark(phone, BY_CODE[guess], "")
    mark(phone, BY_CODE["KH"], "out")
    phone.log("P3 asks P4 for set 9: ?")
    assert lamp(phone) == 2
    mark(phone, BY_CODE["KH"], "")
    mark(phone, BY_CODE["8D"], "out")
    phone.log("P4 asks P3 for set 9: ?")
    assert "Your marks hold, and there is 1 more to find." in phone.post("checking/marks").words


def test_a_hint_is_counted_once_and_others_learn_of_it_only_at_the_end(app):
    ann, bob = seated(app, 2, level=OWN)
    ann.log(HAND.replace("Ann", "P1"), "P1 asks P3 for set 8: 8S 8H", "P2 asks P4 for set 8: 2")
    stamp = bob.board().facts["stamp"]
    for _ in range(2):
        ann.post("checking/hint", degree=1, id="the-same-form")
    assert bob.board().facts["stamp"] == stamp
    bob.log("P3 declares 2C 5D 9H KD: right")
    assert "Ann had 1 hint." in bob.board(tab="result").words


def test_a_notebook_has_marks_and_no_check_but_in_practice_it_is_graded_as_before(app):
    phone = Visitor(app).start(level="notebook")
    phone.log("P1 asks P2 for set 8: 4")
    assert len(shown(phone, "possible")) == 52 and "data-mark=" in phone.board().text
    assert phone.post("checking/marks").status == 403 and 'id="lamp"' not in phone.board().text
    practice = Visitor(app)
    practice.table = re.search(
        r"/t/([^/]+)",
        practice.post("/practice", deal="mystery-hand easy", level="notebook").headers["Location"],
    )[1]
    assert practice.post("checking/marks").status == 200


@pytest.mark.parametrize(
    ("level", "switches"),
    [
        ("score", []),
        ("notebook", ["large"]),
        ("work-it-out", ["large", "no-lamp"]),
        ("coach", ["odds", "large"]),
    ],
)
def test_the_menu_offers_only_the_switches_that_do_something(app, level, switches):
    page = Visitor(app).start(level=level).get()
    assert page.all('type="checkbox" name="(odds|large|no-lamp)"') == switches
