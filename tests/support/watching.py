"""A hand logged at a full table, keeping all that some of its phones are sent."""

import html
import re

import pypdfium2
from flask import url_for

from companion.cards import DECK, code
from companion.games import game_named
from companion.games.setup import choices_of
from support.seen_by import seen
from support.visitor import Visitor

SCREEN, SITTING_OUT = ONLOOKERS = ("screen", "sitting out")
TABS = ("grid", "players", "log", "coach", "result")
VARYING = re.compile(r'name="id" value="\w+"|<svg[^>]*class="qr".*?</svg>|(?<!\d)\d\d:\d\d\b')
_SECOND_THOUGHTS = (("doubt", "undo", "redo", "undo"), ("delete", "undo"), ("undo", "redo"))


def seat_of(watcher):
    return None if watcher in ONLOOKERS else watcher


def table_paths(app, table, entry, method):
    """Every route about a table, so that a new one is tried without anybody remembering to."""
    known = {"table_id": table, "entry_id": entry}
    with app.test_request_context():
        return [
            url_for(rule.endpoint, **{name: known.get(name, 0) for name in rule.arguments})
            for rule in app.url_map.iter_rules()
            if "table_id" in rule.arguments and method in rule.methods
        ]


def _set_up_form(header):
    choices = choices_of(game_named(header.game), header)
    form = {"game": header.game, "name": list(header.players), "dealer": header.dealer}
    amounts = {f"amount-{each.key}": header.amount(each.key) for each in choices if each.amounts}
    return form | amounts | {"choice": [each.key for each in choices if not each.amounts]}


class WatchedTable:
    """With a phone for each seat, a table screen and somebody sitting out. A watcher is any of them."""

    def __init__(self, app, header, watchers):
        self.app, self.header = app, header
        # Sitting out comes second among the people, so a person's number is not their seat's.
        host = Visitor(app).start([header.players[0], "Olga", header.players[1]])
        self.phones = {0: host} | {each: Visitor(app) for each in (*header.seats[1:], *ONLOOKERS)}
        self.phones[SITTING_OUT].ask_for(host, 1)
        assert host.post("setup", **_set_up_form(header)).status == 303
        for seat in header.seats[1:]:
            self.phones[seat].ask_for(host, seat + 1)
        self.phones[SCREEN].ask_for(host, None)
        host.post("knock", knock=1, welcome="")
        self.short_code = host.get("table").all(r'class="short-code">([^<]+)')[0]
        self.sent = {watcher: [] for watcher in watchers}
        """For each watcher, what it asked and what came back."""
        self.stamps = dict.fromkeys(watchers, "")
        self.after = ""

    def _keep(self, phone, asked, reply):
        """Without the tokens, which differ from table to table."""
        assert reply.status < 500, asked
        if phone in self.sent:
            text = reply.text
            if reply.data.startswith(b"%PDF"):
                pages = pypdfium2.PdfDocument(reply.data)
                text = " ".join(page.get_textpage().get_text_range() for page in pages)
            headers = [
                pair for pair in reply.headers if pair[0] not in ("Set-Cookie", "Date", "Content-Length")
            ]
            whole = f"{asked}\n{reply.status} {headers}\n{text}"
            for token in (self.phones[phone].table, self.phones[phone].csrf, self.short_code):
                whole = whole.replace(token, "token")
            self.sent[phone].append(VARYING.sub("", whole))
        return reply

    def get(self, phone, path, **query):
        return self._keep(phone, f"{path} {query}", self.phones[phone].get(path, **query))

    def post(self, phone, path, **fields):
        return self._keep(phone, f"{path} {fields}", self.phones[phone].post(path, **fields))

    def write(self, phone, op, **fields):
        return self._keep(phone, f"{op} {fields}", self.phones[phone].write(op, **fields))

    def poll(self, watcher):
        reply = self.get(watcher, "board", stamp=self.stamps[watcher])
        if reply.data:
            self.stamps[watcher] = reply.facts["stamp"]

    def log(self, writer, number, line):
        """Whether the line was taken. A secret is then changed and changed back, which is as secret."""
        write_id = f"line-number-{number}"
        reply = self.write(writer, "add", id=write_id, text=line, after=self.after)
        if reply.status != 200:
            return False
        self.after = reply.facts["after"]
        public = seen(line, self.header, None)
        if public != line:
            changed = f"{writer}.{write_id}"
            for step, op in enumerate(("edit", "undo") if public else _SECOND_THOUGHTS[number % 3]):
                change_id = f"{write_id}-{step}"
                assert self.write(writer, op, id=change_id, target=changed, text=public or "").status == 200
                changed = changed if op in ("undo", "redo") else f"{writer}.{change_id}"
        return True

    def mark(self, seat):
        self.write(seat, "mark", id="a-pencil-mark", target=code(seat), text="in")

    def look_everywhere(self, watcher, entries):
        """Every page and drawer. The first of these entries goes to each route that takes one."""
        for tab in TABS:
            self.get(watcher, "board", tab=tab, patient=1)
        query = {"card": "QH", "hint": 3, "op": "edit", "draft": "P2 asks higher than P1", "format": "html"}
        for path in [*table_paths(self.app, self.phones[0].table, entries[0], "GET"), "/", "/backup"]:
            self.get(watcher, path, **query)
        for entry in entries[1:]:
            self.get(watcher, f"entry/{entry}")
        for card in DECK[::13]:
            self.get(watcher, "why", card=code(card))
        for link in self.get(watcher, "known").all(r'data-open="[^"]+/(clue\?[^"]+)"')[:2]:
            self.get(watcher, html.unescape(link))
        self.get(watcher, "export", whole=1)
