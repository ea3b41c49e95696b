"""Dates as messages, since `strftime` would name the month in the server's language."""

from datetime import date

from companion.wording.messages import Message, msg_for

_MONTHS = (
    msg_for("month", "Jan"), msg_for("month", "Feb"), msg_for("month", "Mar"), msg_for("month", "Apr"),
    msg_for("month", "May"), msg_for("month", "Jun"), msg_for("month", "Jul"), msg_for("month", "Aug"),
    msg_for("month", "Sep"), msg_for("month", "Oct"), msg_for("month", "Nov"), msg_for("month", "Dec"),
)  # fmt: skip


def day_and_month(day: date) -> Message:
    """A date without its year, such as `3 Mar`."""
    return msg_for("date", "{day} {month}", day=day.day, month=_MONTHS[day.month - 1])
