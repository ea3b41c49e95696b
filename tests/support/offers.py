"""The one-tap changes that a page offers."""

import html
import re


def buttons(page):
    """The fields that each button which changes an entry would send."""
    tags = page.all(r'<button[^>]*class="button[^>]*data-op=[^>]*>')
    found = [
        {name: html.unescape(text) for name, text in re.findall(r'data-(\w+)="([^"]*)"', tag)} for tag in tags
    ]
    return [fields for fields in found if "target" in fields]


def offers(visitor):
    """The fields that each repair's button would send, once the search is over."""
    while 'id="unfinished"' in (board := visitor.board()).text:
        pass
    return buttons(board)
