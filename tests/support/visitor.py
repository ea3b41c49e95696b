"""A browser without a screen, for an app in this process or a server at a loopback address."""

import gzip
import html
import http.client
import json
import re
import secrets
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from werkzeug.datastructures import Headers


@dataclass
class Reply:
    status: int
    headers: Headers
    data: bytes
    wire_size: int = 0

    @property
    def text(self):
        return self.data.decode(errors="replace")

    @property
    def words(self):
        """What a reader would see."""
        spaced = re.sub(r"</?(?:b|i|span)\b[^>]*>", "", self.text.replace("\ufe0e", ""))
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", spaced)).split())

    @property
    def facts(self):
        return json.loads(re.search(r"data-json='([^']*)'", self.text)[1])

    def all(self, pattern):
        return re.findall(pattern, self.text)


class Visitor:
    def __init__(self, site, language=""):
        self.headers = {"Accept-Language": language} if language else {}
        self.client = None if isinstance(site, str) else site.test_client()
        self.connection = (
            None if self.client else http.client.HTTPConnection(urlsplit(site).netloc, timeout=60)
        )
        self.cookie = ""
        self.table = None
        self.csrf = self.get("/new").all(r'name="csrf" value="([^"]+)"')[0]

    def send(self, method, path, fields=None, headers=None):
        headers = self.headers | dict(headers or {})
        if self.client:
            answer = self.client.open(path, method=method, data=fields, headers=headers)
            return Reply(answer.status_code, answer.headers, answer.data)
        headers |= {"Cookie": self.cookie, "Accept-Encoding": "gzip"}
        if fields:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        try:
            self.connection.request(method, path, fields and urlencode(fields, doseq=True), headers)
            answer = self.connection.getresponse()
            body = answer.read()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            raise
        for cookie in answer.headers.get_all("Set-Cookie", ()):
            if cookie.startswith("companion"):  # It says who the phone is. The others are only choices.
                self.cookie = cookie.split(";")[0]
        data = gzip.decompress(body) if answer.getheader("Content-Encoding") else body
        return Reply(answer.status, Headers(answer.getheaders()), data, len(body))

    def url(self, path):
        """A path without a leading slash is at this visitor's table."""
        return path if path.startswith("/") else f"/t/{self.table}/{path}"

    def get(self, path="", **query):
        return self.send("GET", self.url(path) + ("?" + urlencode(query, doseq=True) if query else ""))

    def post(self, path, **fields):
        return self.send("POST", self.url(path), {"csrf": self.csrf, "id": secrets.token_hex(16), **fields})

    def same_phone_at(self, app):
        """Another client with this one's cookie."""
        name, client = app.session_interface.get_cookie_name(app), app.test_client()
        client.set_cookie(name, self.client.get_cookie(name).value)
        return client

    def _arrive(self, reply):
        assert reply.status == 303, reply.words
        self.table = reply.headers["Location"].split("/")[2]
        return self

    def start(self, names=("Ann", "Bob", "Cy", "Dee"), game="mystery-hand", me=0, **fields):
        """With all the help that there is, unless a level is given."""
        fields = {"level": "coach", **fields}
        return self._arrive(self.post("/new", game=game, name=list(names), me=me, **fields))

    def open_record(self, text, **fields):
        return self._arrive(self.post("/import", text=text, **fields))

    def copy_sheet(self, players, *entries, **fields):
        self._arrive(self.post("/check/new", players=players, **fields))
        for text in entries:
            reply = self.write("add", text=text)
            assert reply.status == 200, (text, reply.words)
        return self

    def practise(self, deal):
        return self._arrive(self.post("/practice", deal=deal))

    def ask_for(self, host, person):
        """A seat by its number, or the table screen with None."""
        self.table = host.table
        return self.post("join", **({} if person is None else {"person": person}))

    def allow(self):
        return self.post("knock", knock=self.board().all(r'name="knock" value="(\d+)"')[0], welcome="")

    def board(self, tab="grid", **query):
        return self.get("board", tab=tab, patient=1, **query)

    def write(self, op, **fields):
        fields = {"id": secrets.token_hex(16), "op": op, **fields}
        return self.send("POST", self.url("write"), fields, {"X-CSRF-Token": self.csrf, "HX-Request": "true"})

    def log(self, *entries, **fields):
        """Each entry as from a phone that is up to date."""
        reply = self.get("board")
        for text in entries:
            reply = self.write("add", text=text, after=reply.facts["after"], **fields)
            assert reply.status == 200, (text, reply.words)
        return reply

    def entry_ids(self):
        """Oldest first."""
        return self.board("log").all(r'<li>\s*<button[^>]*/entry/([^"?/]+)\?')[::-1]

    def undo(self, op="undo"):
        """Taps the button on a fresh board."""
        return self.write(op, target=self.board().all(rf'id="{op}"[^>]*data-targets="([^" ]*)')[0])

    def record(self, **query):
        """The entries of the export."""
        reply = self.get("export", **query)
        assert reply.status == 200, reply.words
        return reply.text.split("\n\n", 1)[1].splitlines()


def seated(site, count=4, **setup):
    """A table with its first `count` players each on a phone."""
    visitors = [Visitor(site).start(**setup), *(Visitor(site) for _ in range(count - 1))]
    for person, visitor in enumerate(visitors[1:], 1):
        visitor.ask_for(visitors[0], person)
    return visitors
