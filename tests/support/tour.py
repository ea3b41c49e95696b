"""Visits to every screen of the app, by a browser that keeps all that it is sent."""

import html
import io
from dataclasses import replace
from random import Random

from companion.cards import DECK, code
from companion.games.records import read_record, view_of, write_record
from companion.record import Header, Record
from support.visitor import Visitor

NAMES = ("Άννα", "Βίων", "Γαία", "Δίας")
"""In Greek, as is all that is typed on a tour, so that none of it can be taken for the app's English."""
TABS = ("grid", "players", "log", "coach", "result")
MOST_MOVES = 300


class Tourist(Visitor):
    def __init__(self, tour):
        self.tour = tour
        super().__init__(tour.app, tour.language)

    def send(self, method, path, fields=None, headers=None):
        reply = super().send(method, path, fields, headers)
        where = f"{method} {path.replace(self.table or '<table>', '<table>')}"
        self.tour.replies.append((f"{where} ({self.tour.scene})", reply))
        return reply

    def follow(self, reply):
        """Whatever a fragment loads by itself, until nothing more is due."""
        for link in reply.all(r'hx-get="([^"]+)" hx-trigger="load'):
            self.follow(self.get(html.unescape(link)))

    def look_around(self):
        for path in ("", "table", "setup", "deal"):
            self.get(path)
        for tab in TABS:
            self.follow(self.board(tab))

    def open_drawers(self, hidden):
        for card in (*hidden[:2], *map(code, DECK[::11])):
            self.get("why", card=card)
        self.get("why", card=hidden[0], seat=1)
        self.get("full-table")
        for link in self.get("known").all(r'data-open="([^"]+/clue\?[^"]+)"')[:2]:
            self.get(html.unescape(link))
        self.get("clue", card=["AS", "KD"], least=2)
        for cards in ([], hidden[:1], hidden[:4], ["AS"], ["AS", "2S", "3S", "4S"], [*map(code, DECK[:5])]):
            self.get("check", card=cards)
        for card, mark in zip(("AS", "2H", "3D"), ("in", "out", "P2"), strict=True):
            self.write("mark", target=card, text=mark)
        for path in ("checking", "checking/card"):
            self.get(path)
        self.post("checking/marks")
        for card in (hidden[0], "AS"):
            self.post("checking/card", card=card)
        for degree in (1, 2, 3):
            self.post("checking/hint", degree=degree)
        self.get("audit")
        ids = self.entry_ids()
        for entry in (*ids[:1], *ids[-2:]):
            self.get(f"entry/{entry}")
            self.get(f"entry/{entry}/keypad", op="edit")

    def review(self):
        self.post("close")
        self.follow(self.get("review"))
        self.follow(self.get("review/chart"))
        for step in (0, 1, 3, 999):
            self.get("review/step", step=step)
        self.get("review/step", seat=1, step=2)
        self.get("review/step", seat=9)
        self.get("review/export")


def finished_hand(game, header, seed=1):
    """Played by the easy computer. It has every seat's secrets, and is the first seat's to read."""
    unnamed, rng = header.unnamed(), Random(seed)
    referee = game.referee(unnamed, seed)
    record = Record(unnamed).extended(referee.opening())
    for _ in range(MOST_MOVES):
        if (seat := game.rules.standing(record).turn) is None:
            return Record(replace(header, me=0), record.lines)
        record = record.extended(referee.answer(record, game.coach.play(view_of(record, seat), False, rng)))
    raise AssertionError("The hand did not end.")


def plain_header(game):
    count = max(game.players[0], 3)
    return Header(game.key, NAMES[:count], count - 1)


def header_with(game, choice):
    """The smallest table at which a variant or option can be played, with what it needs."""
    chosen = [each for each in (*game.variants, *game.options) if each.key in {choice.key, *choice.needs}]
    count = max(each.players[0] for each in (game, *chosen))
    keys = {each: f"{each.key}-{each.amounts[1]}" if each.amounts else each.key for each in chosen}
    variants = frozenset(key for each, key in keys.items() if each in game.variants)
    return Header(game.key, NAMES[:count], count - 1, None, variants, frozenset(keys.values()) - variants)


def with_a_slip(game, view):
    """One entry is changed so that no deal fits."""
    for line in reversed(view.lines):
        for entry, _ in game.deduction.alternatives(view, line.entry):
            if not game.deduction.fits(slipped := view.replacing(line.number, entry)):
                return slipped
    raise AssertionError("No slip breaks this log.")


class Tour:
    """Each public method is one outing. `replies` gathers every answer, with where it was seen."""

    def __init__(self, app, language=""):
        self.app, self.language = app, language
        self.scene, self.replies = "", []

    def _arrive(self, scene, record=None):
        self.scene = scene
        return Tourist(self).open_record(write_record(record)) if record else Tourist(self)

    def front_pages(self):
        phone = self._arrive("front pages")
        for path in ("/", "/help", "/import", "/join", "/rescue", "/nowhere", "/t/gone/"):
            phone.get(path)
        for path in ("/practice", "/rules"):
            phone.get(path)
        for path in ("/join", "/rescue", *["/join"] * 10):
            phone.post(path, code="ω")
        phone.post("/new", csrf="")
        phone.post("/practice", deal="ω")
        phone.send("GET", "/", headers={"Host": "elsewhere.example"})
        for names in (["ω"], ["ω", "ω", "", "ω" * 30]):
            phone.post("/new", name=names, me=0)
        for text in ("", "ω", f"game: mystery-hand\nplayers: {', '.join(NAMES)}"):
            phone.post("/import", text=text)
        phone.post("/import", file=(io.BytesIO(b"#" * 3_000_000), "ω"))
        for _ in range(5):
            phone.start(NAMES)
        phone.post("next", abandon="")
        phone.post("/new", id="")
        backup, other = phone.get("/backup").data, Tourist(self)
        other.post("/restore")
        for data in (b"{}", backup, backup):
            other.post("/restore", file=(io.BytesIO(data), "ω"))
            other.get("/")

    def copied_sheet(self):
        phone = self._arrive("a copied sheet")
        phone.get("/check/new")
        phone.post("/check/new", players=4, variant="two-seen")
        marks = ["P2 has 2 of 4D-7D", "P2 lacks 4D", "P3 has 5D", "ruled in: KS"]
        phone.copy_sheet(4, variant="sneak").get()
        phone.log(*(f"P1 knows {mark}" for mark in marks))
        phone.post("checking/marks")
        phone.post(f"/check/{phone.table}/answers", shown="")
        phone.get()
        phone.post(f"/check/{phone.table}/set-up", name=[*NAMES[:3], NAMES[0]], me=0)
        phone = self._arrive("facts").start(NAMES)
        phone.log(*(f"P1 knows {mark}" for mark in (*marks, "P4 has 6D")))
        phone.write("mark", target="4D", text="out -P2")
        phone.look_around()
        hand = "P1 holds AS 2S 3S 4H 5H 9H KH 2D 7D 9C QC "
        phone = self._arrive("a corrected hand").start(NAMES)
        phone.log(hand + "6C", "P2 seeks 6C: P1", "P3 seeks 6C: P2")
        phone.board()
        phone.log(hand + "5C")
        phone.write("refill", target=phone.entry_ids()[0])

    def studio(self, game):
        phone = self._arrive("studio", Record(replace(plain_header(game), me=0)))
        phone.get("/print", game=game.key)
        phone.get("/print/sheets", game=game.key, names="ω")
        for path in ("pack", "sheet"):
            phone.get(path, format="html")

    def real_hand(self, game):
        record = finished_hand(game, plain_header(game))
        last = len(record.lines)
        phone = self._arrive("set-up")
        phone.get(f"/rules/{game.key}")
        phone.get("/new", game=game.key)
        for count in (0, last // 2, last - 2, last):
            phone = self._arrive(f"{count} of {last} entries", record.first(count))
            phone.look_around()
            phone.open_drawers(phone.board().facts["table"]["open"])
        phone.review()
        phone.post("next")
        phone.look_around()
        phone.get("", hand=1)
        self._arrive("no entries", record.first(0)).review()

    def mistakes(self, game):
        record = view_of(finished_hand(game, plain_header(game)), 0)
        phone = self._arrive("a slip", with_a_slip(game, record))
        phone.look_around()
        for path in ("audit", "check", f"entry/{phone.entry_ids()[-1]}"):
            phone.get(path)
        phone.review()
        texts = [game.notation.write(entry, record.header.unnamed()) for entry in record.entries]
        for count in (0, len(texts) // 2, len(texts)):
            phone = self._arrive(f"writes after {count} entries", record.first(count))
            after = phone.get("board").facts["after"]
            for text in dict.fromkeys((*texts[:6], *texts[-4:], "", "ω", "P1 ω")):
                for sent in dict.fromkeys((text, text.rpartition(":")[0], text.replace("P2", "P1"))):
                    phone.get("hint", draft=sent)
                    if phone.write("add", text=sent, after=after).status == 200:
                        phone.undo()
        first = phone.entry_ids()[0]
        for op in ("doubt", "trust", "delete", "edit", "keep-first", "ω"):
            phone.write(op, target=first, text=texts[0])
            phone.board("log")
            phone.get(f"entry/{first}")
        for op, fields in (("move", {}), ("mark", {"target": "QD", "text": "out"}), ("was-asked", {})):
            phone.write(op, **{"target": phone.entry_ids()[len(texts) // 2], **fields})
            phone.board("log")
            phone.undo()
        phone.write("mark", target="ω", seat=1)
        phone.get("why", card="ω")

    def variants(self, game):
        for choice in (*game.variants, *game.options):
            header = header_with(game, choice)
            record = finished_hand(game, header)
            for count in (0, len(record.lines) // 2, len(record.lines)):
                phone = self._arrive(f"{choice.key}, {count} entries", record.first(count))
                phone.get("")
                phone.get("board?tab=log")
            phone.get("table")
            phone.get("setup")
            phone.post("/new", game=game.key, name=[*NAMES], choice=[each.key for each in game.variants])

    def help_levels(self, game):
        record = view_of(finished_hand(game, plain_header(game)), 0)
        for level in ("work-it-out", "notebook", "score"):
            phone = self._arrive(f"level {level}").start(record.header.players, game.key, level=level)
            phone.log(game.notation.write(record.entries[0], record.header.unnamed()))
            phone.look_around()
            for path in ("advice", "review"):
                phone.get(path)

    def passing_the_phone(self, game):
        record = view_of(finished_hand(game, plain_header(game)), 0)
        phone = self._arrive("passing the phone", record.first(len(record.lines) // 2))
        phone.post("cover")
        phone.get("who", forgotten="")
        phone.post("who", person=9)
        loan = phone.post("who", person=1).all(r"loan=([\w-]+)")[0]
        for tab in ("grid", "log"):
            phone.board(tab, loan=loan)
        phone.get("table", loan=loan)
        phone.write("mark", target="AS", text="in")
        phone.post("who", person=0)
        phone.board("log")

    def shared_table(self, game):
        record = view_of(finished_hand(game, plain_header(game)), None)
        texts = [game.notation.write(entry, record.header.unnamed()) for entry in record.entries]
        host = self._arrive("shared table").start(record.header.players, game.key)
        guest, screen, rival = Tourist(self), Tourist(self), Tourist(self)
        guest.get(f"/t/{host.table}/")
        guest.get(f"/t/{host.table}/join")
        for phone, person in ((guest, 1), (screen, None), (rival, 1)):
            phone.ask_for(host, person)
            phone.get("join")
            host.get("table")
        host.allow()
        screen.get("")
        for text in texts[:4]:
            after = host.get("board").facts["after"]
            host.write("add", text=text, after=after)
        for text in (texts[3].replace("P2", "P3"), *texts[4:10]):
            guest.write("add", text=text, after=after)
        host.post("rename", person=1, name=NAMES[0])
        host.post("rename", person=1, name="Ωμέγα")
        host.post("next")
        guest.post("delete")
        host.post("close")
        for phone in (host, guest, screen):
            phone.look_around()
        for dispute in host.board().all(r'data-op="keep-first" data-target="([^"]+)"')[:1]:
            host.write("keep-first", target=dispute)
        host.post("next", abandon="")
        host.post("close", hand=1, alone="")
        guest.get("")
        guest.get("back")
        guest.post("back", hand=2)
        guest.post("leave")
        host.get("table")

    def corrections(self, game):
        record = view_of(finished_hand(game, Header(game.key, NAMES, 3)), 0)
        phone = self._arrive("a corrected set-up", record.first(len(record.lines) // 2))
        for fields in ({"me": 1}, {"me": 1, "losing": 999}, {"losing": 999}):
            phone.post("setup", game=game.key, name=[*NAMES[: 3 + ("me" in fields)]], **fields)
            phone.look_around()
        phone.write("add", hand=1, text="ω")
        for path in ("/", "/new", "/print"):
            phone.get(path)
        phone.start(NAMES, game.key, **{"amount-stake": 5}).write("add", text="winner: P1")
        phone.look_around()

    def practice(self, game):
        phone = self._arrive("practice").practise(f"{game.key} easy")
        phone.look_around()
        for op, text in (("delete", ""), ("add", "P2 ω"), ("add", "P1 ω")):
            phone.write(op, text=text)
        rng, facts = Random(1), phone.get("board").facts
        for _ in range(MOST_MOVES):
            if facts["over"]:
                break
            if "computer" in facts:
                facts = phone.write("step", after=facts["after"]).facts
            else:
                view = read_record(phone.get("export").text)
                header = view.header.unnamed()
                move = game.coach.play(Record(header, view.lines), False, rng)
                facts = phone.write("add", text=game.notation.write_move(move, header)).facts
        assert facts["over"]
        phone.look_around()
        phone.review()
        phone.get("/progress")
        for _ in range(6):
            phone.post("/progress", rate=1)
        phone.get("/practice", game=game.key)
        for level in ("notebook", "score"):
            phone._arrive(phone.post("/practice", deal=f"{game.key} easy", level=level)).board("cards")
        phone.practise(f"{game.key} guided").board()
        phone.get("/")
