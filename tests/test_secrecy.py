"""Nothing that a seat cannot see has any effect on what it is sent."""

import io
import itertools
import re
from random import Random

import pypdfium2
import pytest
from flask import url_for
from visitor import Visitor, seated

from companion.cards import DECK, code
from companion.games import GAME_KEYS, game_named
from companion.games.records import view_of
from companion.record import Header, Record
from companion.tables import thinking
from companion.tables.memo import Memo
from companion.web import create_app

HANDS = {
    "P1": "P1 holds 5S 7S 8S TS 6H 9H KH 4D 6D TD 5C 8C",
    "P2": "P2 holds AS 2S 3S 4S AH 2H 3H 5D 7D AC 2C 3C",
}
CARD = re.compile(r"\b[A2-9TJQK][SHDC]\b")
TABS = ("grid", "players", "log", "marks", "coach")


def played(key, seed, turns):
    game = game_named(key)
    header = Header(key, ("P1", "P2", "P3", "P4"), 3)
    referee = game.referee(header, seed)
    record = Record(header).extended(referee.opening())
    for _ in range(turns):
        seat = game.rules.standing(record).turn
        if seat is not None:
            record = record.extended(
                referee.answer(record, game.coach.play(view_of(record, seat), False, Random(seed)))
            )
    return record


def table_paths(app, table, entry, method):
    """Every route about a table, so that a new one is tried without anybody remembering to."""
    known = {"table_id": table, "entry_id": entry}
    with app.test_request_context():
        return [
            url_for(rule.endpoint, **{name: known.get(name, 0) for name in rule.arguments})
            for rule in app.url_map.iter_rules()
            if "table_id" in rule.arguments and method in rule.methods
        ]


def comparable(reply, watcher, short_code):
    """Without the tokens, which differ from table to table."""
    if reply.data.startswith(b"%PDF"):
        text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(reply.data))
    else:
        text = reply.text
    headers = [pair for pair in reply.headers if pair[0] not in ("Set-Cookie", "Date", "Content-Length")]
    whole = f"{reply.status} {headers} {text}"
    for token in (watcher.table, watcher.csrf, short_code):
        whole = whole.replace(token, "token")
    return re.sub(r'name="id" value="\w+"|<svg[^>]*class="qr".*?</svg>', "token", whole)


def watch(folder, key, secrets_of_others, monkeypatch):
    """All that Ann, the host, is sent during one hand. What she cannot see is `true`, `other` or `absent`."""
    monkeypatch.setattr(thinking, "_thoughts", Memo(100))
    app = create_app(folder)
    game, record = game_named(key), played(key, 7, 7)
    header = record.header
    phones = seated(app, game=key)
    ann = phones[0]
    short_code = ann.get("table").all(r'class="short-code">([^<]+)')[0]
    others = {game.rules.topic(entry): entry for entry in played(key, 8, 0).entries}
    replies, ids = [], (f"write-number-{number}" for number in itertools.count())
    hidden_writes = 0

    for entry in record.entries:
        audience, shown, write_id = (
            game.rules.audience(entry, header),
            game.rules.public(entry, header),
            next(ids),
        )
        writer = ann if shown == entry else phones[max(audience)]
        if 0 not in audience and secrets_of_others == "absent":
            entry = shown
        elif 0 not in audience and secrets_of_others == "other" and shown is None:
            entry = others[game.rules.topic(entry)]
        if entry is None:
            continue
        stamp = ann.get("board").facts["stamp"]
        text = game.notation.write(entry, header)
        reply = writer.write("add", id=write_id, text=text, after=writer.get("board").facts["after"])
        if reply.status != 200 and shown is not None:
            # With another hand, the writer's own phone may refuse the private part.
            writer.log(game.notation.write(shown, header), id=write_id)
        if 0 in audience or shown is not None:
            replies.append(ann.get("board", stamp=stamp))
            continue
        hidden_writes += 1
        mine = writer.entry_ids()[-1:]
        for op in ("doubt", "undo", "redo", "undo", "delete", "undo") if reply.status == 200 else ():
            writer.undo(op) if op in ("undo", "redo") else writer.write(op, target=mine[0])
        writer.write("mark", target=code(hidden_writes), text="in")
        assert ann.get("board", stamp=stamp).data == b""
    assert bool(hidden_writes) == (secrets_of_others != "absent")

    entry_ids = ann.entry_ids()
    replies += [ann.board(tab) for tab in TABS]
    for path in [*table_paths(app, ann.table, entry_ids[-1], "GET"), "/", "/backup"]:
        replies.append(ann.get(path, card="QH", hint=3, op="edit", draft="P2 asks higher than P1"))
    replies += [ann.get("export", whole=1), ann.get("sheet", format="html")]
    replies += [ann.get("why", card=code(card)) for card in DECK[::5]]

    # Fishing: claims about cards and changes to entries by id, the secret ones among them.
    claim = {"mystery-hand": "P2 seeks {}: P3", "deck-head": "P2 wears {}", "wheelbarrow": "mystery: {}"}[key]
    unseen = [entry for entry in record.entries if 0 not in game.rules.audience(entry, header)]
    secret = {card for entry in unseen for card in CARD.findall(game.notation.write(entry, header))[:3]}
    probes = [("add", claim.format(card), "") for card in sorted(secret | set(map(code, DECK[::6])))]
    probes += [("add", text, "") for text in ("P1 wears QH", HANDS["P2"], "P2 holds QH TH 9H", "nonsense")]
    targets = [f"{seat}.write-number-{number}" for seat, number in ((1, 1), (2, 2), (3, 0), (3, 3))]
    probes += [
        (op, claim.format("QH"), target) for op in ("edit", "insert", "doubt", "delete") for target in targets
    ]
    for op, text, target in probes:
        write_id = next(ids)
        after = ann.get("board").facts["after"] if op == "add" else ""
        replies.append(ann.write(op, id=write_id, text=text, target=target, after=after, tab="log"))
        replies.append(ann.write("undo", id=next(ids), target=f"0.{write_id}", tab="log"))
    replies += [ann.get(f"entry/{target}") for target in targets]
    replies += [ann.post("close", id=next(ids)), ann.board(), ann.get("export", whole=1), ann.get("review")]
    app.extensions["companion"].store.close()
    assert {200, 403, 422} <= {reply.status for reply in replies} and all(
        reply.status < 500 for reply in replies
    )
    return [comparable(reply, ann, short_code) for reply in replies]


@pytest.mark.parametrize("key", GAME_KEYS)
def test_games_that_differ_only_in_secrets_look_the_same(tmp_path, monkeypatch, key):
    true, *rest = (watch(tmp_path / kind, key, kind, monkeypatch) for kind in ("true", "other", "absent"))
    for replies in rest:
        for mine, theirs in zip(true, replies, strict=True):
            assert mine == theirs


@pytest.mark.parametrize("key", GAME_KEYS)
def test_every_route_refuses_a_stranger_and_another_tables_phone(app, key):
    ann, _ = seated(app, 2, game=key)
    game, record = game_named(key), played(key, 3, 2)
    for entry in view_of(record, 0).entries:
        ann.log(game.notation.write(entry, record.header))
    before, entry = ann.board().text, ann.entry_ids()[0]
    waiting = Visitor(app)
    waiting.ask_for(ann, 2)
    ann.post("knock", knock=1)
    fields = {"op": "delete", "target": entry, "person": 0, "name": "Zed", "knock": 1, "welcome": ""}
    for stranger in (Visitor(app), Visitor(app).start(), waiting):
        for method in ("GET", "POST"):
            for path in table_paths(app, ann.table, entry, method):
                if not path.endswith("/join"):
                    reply = stranger.get(path) if method == "GET" else stranger.post(path, **fields)
                    assert reply.status == 403 and "Ann" not in reply.text, path
                    assert app.test_client().open(path, method=method).status_code == 403, path
    assert not re.search("[♠♥♦♣]", Visitor(app).get(f"/t/{ann.table}/join").text)
    assert ann.board().text == before


def test_no_route_shows_another_seat_or_the_screen_my_entries(app):
    ann, bob, cy, _ = seated(app)
    screen = Visitor(app)
    screen.ask_for(ann, None)
    ann.allow()
    ann.log(HANDS["P1"], "P1 asks P2 for 4D-7D: 5D 7D")
    private, public = ann.entry_ids()
    telltale = re.compile("5S 7S|5♠ 7♠|5D 7D|5♦ 7♦")
    assert telltale.search(ann.board("log").words) and telltale.search(ann.get("export").text)
    for other in (cy, screen):
        paths = {path for entry in (private, public) for path in table_paths(app, ann.table, entry, "GET")}
        for path in [*paths, "/backup"]:
            reply = other.get(path, seat=0, me=0, person=0, card="5S", op="edit", tab="log", format="html")
            assert reply.status < 500 and not telltale.search(reply.text + reply.words), path
    assert bob.write("add", seat=0, text="P2 seeks KS: nobody").status == 422
    assert screen.write("add", text="P2 seeks KS: nobody").status == 403
    assert "asked Bob" in screen.board().words and "%" not in screen.board().words


def test_a_right_declaration_opens_nothing_and_closing_takes_two_phones(app):
    ann, bob = seated(app, 2)
    bob.log(HANDS["P2"])
    ann.log("P1 declares 2D 8D 9S KD: right")
    for step in (
        lambda: None,
        lambda: ann.post("close"),
        lambda: ann.post("close"),
        lambda: ann.post("next"),
    ):
        step()
        assert ann.get("export", hand=1, whole=1).status == ann.get("review", hand=1).status == 403
    bob.post("close", hand=1, keep="")
    bob.post("close", hand=1)
    assert ann.get("export", hand=1, whole=1).status == 403
    ann.post("close", hand=1)
    ann.post("close", hand=1, keep="")
    ann.write("undo", hand=1, target=ann.board(hand=1).facts["after"])
    assert ann.record(hand=1, whole=1) == [HANDS["P2"].replace("P2", "Bob")]


def test_leaving_a_player_out_of_the_next_hand_does_not_open_the_last(app):
    ann, bob = seated(app, 2)
    bob.log(HANDS["P2"])
    ann.log("P1 declares 2D 8D 9S KD: right")
    assert ann.post("setup", name=["Ann", "Cy", "Dee"]).status == 303
    ann.post("close", hand=1)
    assert ann.get("export", hand=1, whole=1).status == 403


def test_private_parts_keep_their_audience_through_every_edit(app):
    ann, bob, cy, dee = seated(app)
    ann.log("P1 asks P2 for 4D-7D: 5D 7D")
    (entry,) = cy.entry_ids()
    cy.write("edit", target=entry, text="P3 asks P2 for 4D-7D: 2")
    assert cy.record() == ["Cy asks Bob for 4D-7D: 2"]
    cy.undo()
    assert ann.record() == bob.record() == ["Ann asks Bob for 4D-7D: 5D 7D"]
    ann.write("edit", target=entry, text="P1 asks P4 for 4D-7D: 5D 7D")
    assert ann.record() == ["Ann asks Dee for 4D-7D: 5D 7D"]
    assert dee.record() == cy.record() == ["Ann asks Dee for 4D-7D: 2"]


def test_a_worn_card_cannot_be_edited_into_its_wearers_sight(app):
    ann, bob, cy, _ = seated(app, game="deck-head")
    ann.log("P2 wears QH")
    assert cy.record() == ["Bob wears QH"]
    assert ann.write("edit", target=ann.entry_ids()[0], text="P3 wears QH").status == 422
    cy.write("add", text="P2 wears QD")
    assert "Two phones disagree" in ann.board().words
    assert bob.write("add", text="P3 wears QH").status == 200
    assert bob.record() == ["Cy wears QH"] and "disagree" not in bob.board().words


def test_my_answer_is_filled_in_on_my_phone_alone(app):
    _, bob, cy, _ = seated(app)
    before = [each.board().facts["keypad"]["steps"] for each in (bob, cy)]
    bob.log(HANDS["P2"])
    assert bob.board().facts["keypad"]["steps"] != before[0]
    assert cy.board().facts["keypad"]["steps"] == before[1]
    cy.log("P3 asks P2 for set A: ?")
    assert cy.record() == ["Cy asks Bob for set A: ?"]


@pytest.mark.parametrize(
    ("game", "entry"), [("mystery-hand", "P2 seeks KS: P3"), ("deck-head", "P2 wears QH")]
)
def test_taking_a_free_seat_in_mid_hand_needs_approval(app, game, entry):
    ann, late = Visitor(app).start(game=game), Visitor(app)
    ann.log(entry)
    late.ask_for(ann, 2)
    assert late.board().status == late.post("knock", knock=1, welcome="").status == 403
    ann.allow()
    assert late.board().facts["seat"] == 2


def test_moving_a_seat_needs_approval_is_seen_by_all_and_the_old_phone_loses_it(app):
    ann, bob, cy, _ = seated(app)
    bob.log(HANDS["P2"])
    new = Visitor(app)
    new.ask_for(ann, 1)
    assert new.board().status == 403
    bob.allow()
    assert new.record() == [HANDS["P2"].replace("P2", "Bob")]
    assert bob.board().status == bob.write("add", text="P2 seeks KS: P3").status == 403
    assert "Bob’s seat moved to another phone" in cy.board().words


def test_one_browser_holds_one_seat(app):
    ann = Visitor(app).start()
    assert ann.ask_for(ann, 1).status == ann.ask_for(ann, None).status == 422


def test_an_imported_record_keeps_the_other_seats_secrets_until_closed(app):
    text = "game: mystery-hand\nplayers: P1, P2, P3, P4\n" + "\n".join(HANDS.values())
    ann = Visitor(app)
    assert "Which are you?" in ann.post("/import", text=text).words
    ann.open_record(text, me="P1")
    assert len(ann.record()) == 1
    ann.post("close")
    assert len(ann.record(whole=1)) == 2


def test_a_backup_restored_elsewhere_holds_no_other_seats_cards(app):
    ann, bob = seated(app, 2)
    ann.log(HANDS["P1"])
    bob.log(HANDS["P2"])
    copy = Visitor(app)
    copy.post("/restore", file=(io.BytesIO(ann.get("/backup").data), "backup.json"))
    (copy.table,) = copy.get("/").all(r'href="/t/([^/]+)/"')
    copy.post("close")
    assert copy.record(whole=1) == [HANDS["P1"].replace("P1", "Ann")]


def test_an_error_is_logged_without_any_token(app, caplog, monkeypatch):
    ann = Visitor(app).start()
    app.config["PROPAGATE_EXCEPTIONS"] = False
    monkeypatch.setattr(thinking, "think_quickly", lambda _: 1 / 0)
    assert ann.get("board").status == 500
    assert "ZeroDivisionError" in caplog.text and ann.table not in caplog.text and ann.csrf not in caplog.text
