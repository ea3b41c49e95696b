"""All that a page or a keypad shows or speaks to a player, piece by piece."""

import json
import re
from functools import cache
from html.parser import HTMLParser

_SPOKEN = ("aria-label", "aria-valuetext", "title", "alt", "placeholder", "data-title", "data-tag")
_VERBATIM = ("code", "textarea", "script", "style")
"""These hold commands, addresses and notation, which are the same in every language."""
_KEY_FIELDS = ("label", "note", "spoken")
_PLACEHOLDER = re.compile(r"\{\w+(?: \w+| \{[\w ]+\})*\}")


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.facts, self.verbatim = [], None, None

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag in _VERBATIM or attributes.get("class") == "short-code" or attributes.get("translate") == "no":
            self.verbatim = tag
        else:
            self.texts += filter(None, map(attributes.get, _SPOKEN))
        if attributes.get("id") == "facts":
            self.facts = attributes["data-json"].strip()

    def handle_endtag(self, tag):
        if tag == self.verbatim:
            self.verbatim = None

    def handle_data(self, data):
        if not self.verbatim and data.strip():
            self.texts.append(" ".join(data.split()))


def _step_texts(step):
    keys = step.get("keys", ())
    return {step.get("prompt", ""), *(key.get(field, "") for key in keys for field in _KEY_FIELDS)}


def _is_shown(steps, name, go):
    """Whether a value is shown on any step that can follow, before it is replaced."""
    seen, waiting = set(), [go]
    while waiting:
        prefix, computed, _ = waiting.pop().partition("{")
        for place in {
            each for each in steps if each == prefix or (computed and each.startswith(prefix))
        } - seen:
            seen.add(place)
            if any(f"{{{name}}}" in text for text in _step_texts(steps[place])):
                return True
            waiting += {
                key.get("go", "") for key in steps[place].get("keys", ()) if name not in key.get("set", ())
            }
    return False


def keypad_texts(keypad, *starts):
    """Its prompts and keys, and the values that fill their placeholders."""
    steps = keypad["steps"]
    keys = [key for step in steps.values() for key in step.get("keys", ())]
    ways = [(key.get("set", {}), key.get("go", "")) for key in keys]
    ways += [(start.get("values", {}), start["step"]) for start in (keypad["start"], *starts)]
    # Most values are never shown, which is quick to see.
    said = "".join(text for step in steps.values() for text in _step_texts(step))
    shown = cache(lambda name, go: f"{{{name}}}" in said and _is_shown(steps, name, go))
    values = {text for stored, go in ways for name, text in stored.items() if shown(name, go)}
    # A value that conditions test for is notation, and steers the walk past where it would be shown.
    values -= {condition.rpartition("= ")[2] for key in keys for condition in key.get("when", ())}
    return [_PLACEHOLDER.sub("…", text) for text in sorted(values.union(*map(_step_texts, steps.values())))]


def page_texts(html):
    reader = _Reader()
    reader.feed(html)
    reader.close()
    keypad = json.loads(reader.facts or "{}").get("keypad")
    return reader.texts + (keypad_texts(keypad) if keypad else [])


def reply_texts(reply):
    """Of a download, only the comments: the rest is notation."""
    kind = reply.headers.get("Content-Type", "")
    if "attachment" in reply.headers.get("Content-Disposition", ""):
        return [line for line in reply.text.splitlines() if line.startswith("#")]
    if kind == "application/json":
        answer = json.loads(reply.text)
        return keypad_texts(answer["keypad"], answer["start"])
    if kind.startswith("text/html"):
        return [] if reply.status == 303 else page_texts(reply.text)
    return [reply.text]
