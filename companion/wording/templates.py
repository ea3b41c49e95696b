"""The wording functions as pages and sheets call them. There a message may hold tags, and span lines."""

import re
from functools import partial

from jinja2 import Environment
from markupsafe import Markup

from companion.wording import messages
from companion.wording.languages import current_language
from companion.wording.messages import Value, say, say_html


def on_one_line(text: str) -> str:
    """Joins the lines of a message that a template has wrapped."""
    return re.sub(r"\s*\n\s*", " ", text)


def _msg(id: str, /, **arguments: Value) -> Markup:
    return say_html(messages.msg(on_one_line(id), **arguments), tagged=True)


def _counted(one: str, many: str, count: int, /, **arguments: Value) -> Markup:
    return say_html(messages.counted(on_one_line(one), on_one_line(many), count, **arguments), tagged=True)


def _msg_for(context: str, id: str, /, **arguments: Value) -> Markup:
    return say_html(messages.msg_for(context, on_one_line(id), **arguments), tagged=True)


def install(environment: Environment) -> None:
    """Gives a Jinja environment the wording functions and filters."""
    environment.filters.update(capital=partial(say, capital=True), html=say_html)
    environment.globals.update(
        msg=_msg,
        counted=_counted,
        msg_for=_msg_for,
        all_of=messages.all_of,
        any_of=messages.any_of,
        language=current_language,
    )
