"""Photograph my sheet, without a screen. Most pages here are given as the reader would have read them."""

import io
import json
import secrets
from dataclasses import replace

import pytest
from PIL import Image
from support.photos import as_file, photo_of, played
from support.pseudo_language import CODE, assert_no_english, offer_to_requests, pseudo_language
from support.sheets import pages_of, picture_of, text_shown
from support.tour import NAMES
from support.visitor import Visitor, seated

from companion.cards import codes
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import Holds, Knows, SetsAside
from companion.games.records import read_record, write_record
from companion.plumbing.json_values import to_plain
from companion.scanning.pages import Code, Page, box_id
from companion.scanning.photo.reader import read_photo
from companion.scanning.records.marking import marks_for
from companion.scanning.sheet.layout import Layout
from companion.tables import copied_sheets
from companion.web.check.photo_boxes import sections_of
from companion.wording import say
from companion.wording.languages import speaking

SLIP = "card-51-3"


def pages_for(spec="4", seed=3, turns=10, seat=0, **changes):
    view, layout, _ = played(spec, seed, turns, seat=seat, rash=0)
    layout = Layout(replace(layout.header, **changes), "a4")
    ids = [sorted(map(box_id, marks)) for marks in marks_for(view, layout)]
    return view, [Page(Code.of(layout.header), each, ink=dict.fromkeys(each, 100)) for each in ids]


def smudged(page, box=SLIP, ink=50, **corrections):
    """With more ink in one box: a whole mark at 100, and otherwise a doubt."""
    assert box not in page.read
    doubts = [box] * (ink < 100)
    return replace(page, read=[*page.read, box], unsure=doubts, ink=page.ink | {box: ink}, **corrections)


def post(phone, path, body, kind="application/json"):
    headers = {"X-CSRF-Token": phone.csrf, "HX-Request": "true", "Content-Type": kind}
    return phone.send("POST", phone.url(path), body, headers)


def use(phone, page, path="/photo/use", **more):
    reply = post(phone, path, json.dumps({"page": to_plain(page), "id": secrets.token_hex(8), **more}))
    assert reply.status == 200, reply.text
    return json.loads(reply.text)


def asked(answer):
    return [(question["kind"], question["text"]) for question in answer["questions"]]


def entries_at(app, answer):
    table = app.extensions["companion"].store.table(answer["onward"].split("/")[2])
    return list(copied_sheets.own_log(table).view.entries)


@pytest.mark.usefixtures("pango")
def test_nothing_is_kept_until_every_doubt_is_answered_and_never_the_photo(app, tmp_path):
    view, layout, (marks,) = played("4", 3, 10, rash=0)
    ann = Visitor(app)
    page = Page(**json.loads(post(ann, "/photo", photo_of(layout, marks), "image/jpeg").text)["page"])
    page = replace(page, code=Code(**page.code))
    assert page.marked == marks
    assert asked(use(ann, smudged(page))) == [("box", "Did you see this: Dee has K♣?")]
    assert ann.get("/check").headers["Location"] == "/check/new"
    assert entries_at(app, use(ann, smudged(page, corrections={SLIP: False}))) == list(view.entries)
    assert len(ann.get("/backup").data) < 10_000
    kept = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert not any(sign in kept for sign in (b"JFIF", b"IDAT", b"iVBOR"))


@pytest.mark.parametrize("path", ["/photo/use", "photo/use"])
def test_a_grid_mark_that_no_row_explains_counts_only_on_the_players_word(ann, path):
    _, (page,) = pages_for()
    # The second is a cross beside the tick for one of her own cards.
    crosses = sorted(
        (SLIP, next(each for each in page.read if each.startswith("card") and each[-1] == "0")[:-1] + "1")
    )
    page = replace(page, read=page.read + crosses)
    questions = use(ann, page, path)["questions"]
    assert sorted(each["boxes"][0] for each in questions if "No row explains" in each["text"]) == crosses
    assert questions[0]["kind"] == "box"
    assert "onward" in use(ann, replace(page, corrections={each: each == SLIP for each in crosses}), path)


def test_guesses_at_the_other_players_four_are_asked_about(app):
    _, (page,) = pages_for("2 two-seen", turns=0)
    free = [card for card in range(52) if not any(each.startswith(f"card-{card}-") for each in page.read)]
    guesses = [f"card-{card}-10" for card in free[:4]]
    answer = use(Visitor(app), replace(page, read=page.read + guesses))
    assert [each["boxes"][0] for each in answer["questions"]] == guesses


def test_a_hand_that_is_not_ticked_is_asked_about(app):
    ann, (_, (page,)) = Visitor(app), pages_for()
    hand = [each for each in page.read if each.startswith("card") and each.endswith("-0")]
    page = replace(page, read=[each for each in page.read if each not in hand])
    ((kind, text),) = asked(use(ann, page))
    assert kind == "without" and "Your hand should have 12 marked in the grid, and has 0." in text
    assert "onward" in use(ann, replace(page, corrections=dict.fromkeys(hand, True)))
    assert "onward" in use(Visitor(app), page, said={"without": True})


def test_a_row_that_may_be_struck_is_one_question_until_it_is_said_to_count(app):
    ann, (view, (page,)) = Visitor(app), pages_for()
    page = replace(page, read=[*page.read, "cancel-9-0"], unsure=["cancel-9-0", "count-9-9"])
    assert asked(use(ann, page)) == [("box", "Is row 10 struck out, or void?")]
    answer = use(ann, replace(page, corrections={"cancel-9-0": False}))
    assert [each["boxes"] for each in answer["questions"]] == [["count-9-9"]]
    answer = use(ann, replace(page, corrections={"cancel-9-0": False, "count-9-9": False}))
    assert entries_at(app, answer) == list(view.entries)


def test_two_counts_for_one_player_are_a_question(app):
    _, (page,) = pages_for(turns=0)
    row = ["who-0-1", "suit-0-0", "rank-0-3", "from-0-2", "count-0-0", "count-0-2"]
    answer = use(Visitor(app), replace(page, read=page.read + row))
    assert asked(answer) == [("mend", "Row 1: Two counts are marked for Cy.")]
    assert set(answer["questions"][0]["boxes"]) == set(row)


@pytest.mark.parametrize(("first", "later", "kept"), [(50, 55, True), (100, 100, True), (50, 100, False)])
def test_a_later_photo_keeps_a_correction_unless_the_box_has_since_been_marked(app, first, later, kept):
    ann, (_, (early,)), (view, (late,)) = Visitor(app), pages_for(turns=4), pages_for()
    before = use(ann, smudged(early, ink=first, corrections={SLIP: False}))
    backup, ann = ann.get("/backup").data, Visitor(app)
    ann.post("/restore", file=(io.BytesIO(backup), "backup"))
    before, after = use(ann, smudged(early, ink=first)), use(ann, smudged(late, ink=later))
    if kept:
        assert after == before and entries_at(app, after) == list(view.entries)
    else:
        assert [each["boxes"] for each in after["questions"]] == [[SLIP]]


def test_a_corrected_box_is_asked_about_once_its_row_is_written_in(app):
    ann, (_, (early,)), (_, (late,)) = Visitor(app), pages_for(turns=4), pages_for()
    box = next(each for each in late.read if each.startswith("who-8-"))
    use(ann, smudged(early, box, 100, corrections={box: False}))
    assert [each["boxes"] for each in use(ann, late)["questions"]] == [[box]]


def test_the_same_code_on_another_hand_starts_another_check(app):
    ann, (old, (first,)), (new, (second,)) = Visitor(app), pages_for(), pages_for(seed=4)
    one, two = use(ann, replace(first, corrections={SLIP: True})), use(ann, second)
    assert one != two and entries_at(app, two) == list(new.entries)
    assert use(ann, first) == one and entries_at(app, one)[:-1] == list(old.entries)


def test_a_further_page_joins_its_sheet_on_the_players_word(app):
    ann, (view, (first, second)) = Visitor(app), pages_for(turns=45)
    assert asked(use(ann, second)) == [("photo", "Page 1 is missing. Photograph every page.")]
    # Until the second page is there, no row explains the cards that were seen on its turns.
    seen = [each["boxes"][0] for each in use(ann, first)["questions"]]
    check = use(ann, replace(first, corrections=dict.fromkeys(seen, True)))
    assert asked(use(ann, second))[0][0] == "joins"
    assert "Page 1 is missing" in asked(use(ann, second, said={"joins": False}))[0][1]
    assert use(ann, second, said={"joins": True}) == use(ann, first) == use(ann, second) == check
    assert entries_at(app, check) == list(view.entries)


def test_a_sheet_for_anybody_asks_whose_it_is(app):
    ann, (view, (page,)) = Visitor(app), pages_for(seat=2, me=None)
    page.read.remove("me-0-2")
    assert use(ann, page)["questions"][0]["boxes"] == [f"me-0-{seat}" for seat in range(4)]
    assert entries_at(app, use(ann, replace(page, corrections={"me-0-2": True}))) == list(view.entries)


def test_what_is_too_large_or_no_sheet_is_refused_with_its_cause(app):
    ann, (_, (page,)) = Visitor(app), pages_for()
    for photo, cause in (
        (bytes(6_000_001), "at most 6 MB"),
        (as_file(Image.new("1", (3000, 3000)), "PNG"), "at most 6 megapixels"),
        (as_file(Image.new("L", (900, 900), 9)), "too dark"),
        (as_file(Image.new("L", (900, 900), 200)), "No sheet was found"),
        (b"", "not a picture"),
    ):
        reply = post(ann, "/photo", photo, "image/jpeg")
        assert reply.status == 422 and cause in reply.text
    codes = (
        replace(page.code, owner=4),
        replace(page.code, players=["A"]),
        replace(page.code, variants=["x"]),
    )
    for bad in (7, replace(page, read=["who-99-0"]), *(replace(page, code=code) for code in codes)):
        assert post(ann, "/photo/use", json.dumps({"page": to_plain(bad)})).status == 422


@pytest.mark.parametrize("spec", ["3", "4 keep-em-guessing", "5", "2 two-seen", "3 sneak"])
def test_a_live_table_gets_my_cards_and_facts_and_they_prove_what_the_sheet_does(app, spec):
    view, (page,) = pages_for(spec, turns=12, seat=1)
    bob = Visitor(app).start(view.header.players, me=1, choice=sorted(view.header.variants))
    assert "onward" in use(bob, page, "photo/use")
    logged = read_record(bob.get("export").text)
    assert {type(entry) for entry in logged.entries} - {SetsAside} == {Holds, Knows}
    ours, theirs = (GAME.deduction.deduce(each, Effort.NORMAL).mystery for each in (logged, view))
    assert ours.keys() >= theirs.keys() if "sneak" in spec else ours == pytest.approx(theirs)


def test_a_photos_cards_count_as_seen_at_a_live_table(app):
    view, (page,) = pages_for()
    ann = Visitor(app).start(level="notebook")
    use(ann, page, "photo/use")
    board, seen = ann.board(), GAME.deduction.seen(view)
    assert len(seen.holders) > 12 and board.facts["position"]["piles"][0]["entered"]
    assert set(board.facts["table"]["open"]).isdisjoint(codes(seen.holders).split())


def test_a_photo_joins_the_copied_sheet_that_it_is_taken_from_unless_that_is_another_hands(app):
    ann, (_, (early,)), (view, (late,)) = Visitor(app), pages_for(turns=4, seat=2), pages_for(seat=2)
    ann.copy_sheet(4, "P1 knows P2 lacks 2C")
    ann.write("mark", target="KS", text="in")
    for page in (early, late):
        assert use(ann, page, f"/photo/use?sheet={ann.table}")["onward"] == ann.url("")
    typed, *photographed = (logged := read_record(ann.get("export").text)).entries
    ours, theirs = (
        GAME.deduction.deduce(each, Effort.NORMAL)
        for each in (logged.doubting([logged.lines[0].number]), view)
    )
    assert len(photographed) == len(view.entries) and isinstance(typed, Knows)
    assert all(ours.players[(seat + 2) % 4] == pytest.approx(theirs.players[seat]) for seat in range(4))
    assert ann.board().facts["marks"] == {"KS": "in"} and not ann.board().all("data-gap")
    ann.copy_sheet(4, GAME.notation.write(pages_for(seed=5)[0].entries[0], view.header.unnamed()))
    assert use(ann, pages_for(seed=4)[1][0], f"/photo/use?sheet={ann.table}")["onward"] != ann.url("")


def test_nobody_else_learns_of_it_and_one_undo_or_a_later_photo_replaces_it(app):
    (ann, bob), (_, (early,)), (_, (late,)) = seated(app, 2), pages_for(turns=4), pages_for()
    stamp, alone = bob.board().facts["stamp"], Visitor(app).start()
    use(ann, early, "photo/use")
    first = ann.record()
    for phone in (ann, ann, alone):
        use(phone, late, "photo/use")
    assert sorted(ann.record()) == sorted(alone.record()) != sorted(first)
    assert (bob.record(), bob.board().facts["stamp"]) == ([], stamp)
    ann.undo()
    assert ann.record() == first
    ann.undo()
    assert ann.record() == []
    ann.undo("redo")
    assert ann.record() == first


def test_turns_that_the_table_has_logged_are_not_added_again(app):
    view, (page,) = pages_for()
    ann = Visitor(app).open_record(write_record(view))
    before = ann.record()
    use(ann, page, "photo/use")
    assert ann.record() == before


def test_a_sheet_that_is_not_this_seats_is_questioned(app, ann):
    ann.log(GAME.notation.write(pages_for()[0].entries[0], pages_for()[0].header.unnamed()))
    for changes, cause in (
        ({"spec": "3"}, "for 3 players"),
        ({"spec": "4 sneak"}, "another deal"),
        ({"seat": 1}, "Bob’s sheet"),
        ({"seed": 4}, "not the one that you entered"),
    ):
        assert cause in asked(use(ann, pages_for(**changes)[1][0], "photo/use"))[0][1]
    assert len(ann.record()) == 1

    view, (page,) = pages_for(seat=2, players=tuple("ABCD"))
    ann = Visitor(app).start()
    assert "A for Cy, B for Dee, C for you and D for Bob" in asked(use(ann, page, "photo/use"))[0][1]
    assert "onward" not in use(ann, page, "photo/use", said={"mine": False})
    use(ann, page, "photo/use", said={"mine": True})
    views = read_record(ann.get("export").text), view
    ours, theirs = (GAME.deduction.deduce(each, Effort.NORMAL).players for each in views)
    assert all(ours[(seat + 2) % 4] == pytest.approx(theirs[seat]) for seat in range(4))


@pytest.mark.parametrize(
    ("setup", "status"),
    [({"level": "notebook"}, 200), ({"level": "score"}, 403), ({"game": "deck-head"}, 403)],
)
def test_it_is_offered_only_where_the_help_level_allows(app, setup, status):
    ann, body = Visitor(app).start(**setup), json.dumps({"page": to_plain(pages_for()[1][0])})
    assert ("Photograph my sheet" in ann.get().words) == (status == 200)
    assert {
        ann.get("photo").status,
        *(post(ann, f"photo/{at}", body).status for at in ("review", "use")),
    } == {status}


@pytest.mark.usefixtures("pango")
def test_my_sheet_so_far_reads_back_as_its_log(app):
    view, _, pages = played("4", 3, 45, rash=0)
    ann = Visitor(app).open_record(write_record(view))
    ann.log("P1 knows P2 has at most 3 of set 5")
    printed = pages_of(ann.get("sheet", style="scan", paper="a4").data)[:2]
    readings = [read_photo(as_file(picture_of(page, 6).convert("L"))) for page in printed]
    assert [(each.marked, each.unsure) for each in readings] == [(marks, set()) for marks in pages]


def test_no_english_escapes(app, monkeypatch):
    offer_to_requests(monkeypatch)
    ann, (_, (page,)) = Visitor(app, CODE).start(NAMES), pages_for("4 sneak", players=NAMES)
    texts = [text_shown(ann.get(path).text) for path in ("photo", use(ann, page)["onward"])]
    for path in ("/photo/review", "photo/review"):
        for each in (smudged(page, "who-30-0"), smudged(page, "who-30-0", 100), pages_for()[1][0]):
            answer = use(ann, each, path)
            texts += [answer["note"], *(text for _, text in asked(answer))]
    with speaking(pseudo_language()):
        for section in sections_of(Layout(replace(page.code.header, me=None), "a4")):
            boxes = [box for group in section["groups"] for box in group["boxes"]]
            texts += [say(each["title"]) for each in (section, *section["groups"])]
            texts += [say(box[key]) for box in boxes for key in ("label", "name")]
    assert_no_english((("a photo", text) for text in texts), ("Ann", "Bob", "Cy", "Dee"))
