"""All that a page shows or speaks to a player, piece by piece."""

from html.parser import HTMLParser

_SPOKEN = ("aria-label", "aria-valuetext", "title", "alt", "placeholder", "data-title", "data-tag")
_VERBATIM = ("code", "textarea", "script", "style")
"""These hold commands, addresses and notation, which are the same in every language."""


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.verbatim = [], None

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag in _VERBATIM or attributes.get("class") == "short-code" or attributes.get("translate") == "no":
            self.verbatim = tag
        else:
            self.texts += filter(None, map(attributes.get, _SPOKEN))

    def handle_endtag(self, tag):
        if tag == self.verbatim:
            self.verbatim = None

    def handle_data(self, data):
        if not self.verbatim and data.strip():
            self.texts.append(" ".join(data.split()))


def page_texts(html):
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return reader.texts


def reply_texts(reply):
    """Of a download, only the comments: the rest is notation, as is a position for the keypad."""
    kind = reply.headers.get("Content-Type", "")
    if "attachment" in reply.headers.get("Content-Disposition", ""):
        return [line for line in reply.text.splitlines() if line.startswith("#")]
    if kind == "application/json":
        return []
    if kind.startswith("text/html"):
        return [] if reply.status == 303 else page_texts(reply.text)
    return [reply.text]
