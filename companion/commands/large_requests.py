"""Lets the app answer a request that is too large.

Left to itself, waitress hangs up while the browser is still sending, which shows as a dropped connection.
Here the excess is read and thrown away, and the app then refuses the request for its length.
"""

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from companion.web.guards.request_guards import MAX_UPLOAD_BYTES


class _CappedBuffer(OverflowableBuffer):  # type: ignore[misc]
    def append(self, s: bytes) -> None:
        if len(self) <= MAX_UPLOAD_BYTES:
            super().append(s)


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _CappedBuffer(self.adj.inbuf_overflow)


class Channel(HTTPChannel):  # type: ignore[misc]
    parser_class = _Parser
