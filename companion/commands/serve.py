"""`companion serve`: the app, for the phones on this network."""

import argparse
import ctypes
import errno
import logging
import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from contextlib import ExitStack, suppress
from contextvars import copy_context
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from companion.commands.console import add_place_arguments, host_of, qr_text, rescue_text
from companion.commands.public_url import proxy_address, proxy_settings
from companion.commands.stopping import closing_on_stop
from companion.errors import Refused
from companion.plumbing.network import EVERYWHERE, addresses, is_loopback, own_names
from companion.plumbing.own_command import own_command
from companion.scanning.photo import limits
from companion.wording import Text, any_of, msg, say, separated

if TYPE_CHECKING:
    from companion.storage.store import Store

THREADS = 24
"""More than slow deductions and printing together can tie up, so that some are always free for taps."""
CONNECTIONS = 4000
"""A browser may hold several open, and there is room for a thousand phones."""
MAX_BODY = 2**40
"""The limits are the app's, so that it gets to say what is wrong: see `large_requests`."""
IN_MEMORY = limits.MAX_SENT + 1
"""A body of this size goes to a temporary file, which neither a photo nor the picture of it may do."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_place_arguments(parser)
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help=say(msg("another name by which phones reach this computer (may be repeated)")),
    )
    parser.add_argument(
        "--proxy",
        type=proxy_address,
        metavar="IP",
        help=say(msg("with --public-url, the proxy that may say who is calling (default: this computer)")),
    )
    parser.add_argument("--open", action="store_true", help=say(msg("open the start page in a browser")))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, dualstack_ipv6=":" in host and socket.has_dualstack_ipv6()
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(
                msg(
                    "Port {port} is in use. The app may be running already, in another window. "
                    "If not, choose another port, as in --port {other}.",
                    port=port,
                    other=port % 65535 + 1,
                )
            ) from None
        if error.errno == errno.EACCES:
            raise Refused(
                msg("This user may not use port {port}. Choose another, as in --port 8080.", port=port)
            ) from None
    except (TypeError, ValueError):
        pass
    raise Refused(
        msg("“{host}” is not an address of this computer. Without --host, the app uses them all.", host=host)
    )


def _connection_limit() -> int:
    """As many as the system allows. Each can take a second descriptor, for a buffer on disk."""
    if sys.platform == "win32":
        return 500  # select() there takes 512 sockets
    import resource

    wanted = 2 * CONNECTIONS + 100
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return CONNECTIONS if allowed < 0 else max(10, min(CONNECTIONS, (allowed - 100) // 2))


def _share_one_heap() -> None:
    """glibc gives each thread a heap, and each would keep the memory of the longest count that it ran."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(-8, 1)  # M_ARENA_MAX
            mallopt(-3, 4 << 20)  # M_MMAP_THRESHOLD: the largest arrays go back to the system when freed
            mallopt(-1, 32 << 20)  # M_TRIM_THRESHOLD: the rest are reused, which is quicker


def _here(host: str, port: int) -> str:
    return f"http://localhost:{port}" if host in EVERYWHERE else addresses(host, port)[0]


def directions(host: str, port: int, public_url: str | None = None) -> str:
    if public_url:
        passing = msg(
            "The proxy must pass {public} to {address}", public=public_url, address=addresses(host, port)[0]
        )
        return say(separated(filter(None, (passing, qr_text(public_url))), "\n"))
    first, *others = addresses(host, port)
    if is_loopback(urlsplit(first).hostname or ""):
        if host in EVERYWHERE:
            why = msg("Only this computer can reach the app, because it is on no network.")
        else:
            why = msg("Only this computer can reach the app, because of --host {host}.", host=host)
        return say(separated((msg("Open {address}", address=first), why), "\n"))
    here = _here(host, port)
    rows: list[Text] = [
        msg("On a phone on the same Wi-Fi, open {address}", address=first),
        qr_text(first),
        msg("If that does not open, try {addresses}", addresses=any_of(others)) if others else "",
        msg("On this computer, open {address}", address=here),
        msg("If a phone cannot connect, see {address}", address=f"{here}/help"),
    ]
    return say(separated(filter(None, rows), "\n"))


def _has_keyboard() -> bool:
    """A background job is stopped if it reads the terminal, and the app would stop with it."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    try:
        return sys.platform == "win32" or os.tcgetpgrp(0) == os.getpgrp()
    except OSError:
        return False


def _wait_for_enter() -> bool:
    """False once the keyboard has gone."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        # While a read waits there, loading a compiled library such as NumPy waits behind it.
        while not (msvcrt.kbhit() and msvcrt.getwch() in "\r\n"):
            time.sleep(0.1)  # The wait also ends for a click or a resize, which stay in the queue.
            _winapi.WaitForSingleObject(msvcrt.get_osfhandle(0), _winapi.INFINITE)
        return True
    # Unbuffered, since Python cannot exit while a thread holds the lock of sys.stdin.
    return bool(os.read(0, 1024))


def _answer_enter(host: str, port: int, store: "Store", public_url: str | None) -> None:
    from companion.storage.rescue_codes import codes_in
    from companion.storage.store_errors import StoreError

    with suppress(OSError):
        while _wait_for_enter():
            try:
                print(rescue_text(codes_in(store), store.path.parent, public_url or addresses(host, port)[0]))
            except StoreError as error:
                print(say(error.message))
            print(f"\n{directions(host, port, public_url)}")


def run(args: argparse.Namespace) -> int:
    from waitress import create_server

    from companion.commands import connections
    from companion.storage.store_errors import StoreError
    from companion.web import create_app

    _share_one_heap()
    host, data, public = host_of(args), args.data, args.public_url
    if args.proxy and not public:
        raise Refused(msg("--proxy is only for use with --public-url."))
    with _listen(host, args.port) as listener, ExitStack() as until_stopped:
        port = listener.getsockname()[1]
        hosts = own_names() | {name.lower() for name in (host, *args.allow_host)}
        try:
            app = create_app(data, address=lambda: addresses(host, port)[0], hosts=hosts, public_url=public)
        except StoreError as error:
            remedy = msg("To keep games in another folder, add --data DIR.")
            raise Refused(separated((error.message, remedy), "\n")) from None
        store = app.extensions["companion"].store
        until_stopped.enter_context(closing_on_stop(store.close))
        server = create_server(
            app,
            sockets=[listener],
            threads=THREADS,
            connection_limit=_connection_limit(),
            channel_timeout=60,
            max_request_body_size=MAX_BODY,
            inbuf_overflow=IN_MEMORY,
            outbuf_overflow=IN_MEMORY,
            ident="",
            **(proxy_settings(public, args.proxy, listener) if public else {}),
        )
        connections.install(server)
        # It warns whenever a request waits for a thread, which is no cause for concern.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        running = msg("Mystery Hand Companion is running. Games are kept in {folder}", folder=str(data))
        print(f"{say(running)}\n\n{directions(host, port, public)}\n")
        if _has_keyboard():
            if sys.platform != "win32":
                signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # in case it is put in the background later
            in_this_language = copy_context().run
            threading.Thread(
                target=in_this_language, args=(_answer_enter, host, port, store, public), daemon=True
            ).start()
            print(say(msg("Press Enter for the present address, and for links that get a lost game back.")))
        else:
            recover = own_command("recover")
            print(
                say(msg("To get a lost game back, run `{command}` with the same options.", command=recover))
            )
        print(say(msg("Press Ctrl+C to stop. Every entry is saved as it is made.")))
        if args.open:
            # Some browsers keep their caller waiting.
            threading.Thread(target=webbrowser.open, args=(public or _here(host, port),), daemon=True).start()
        server.run()
    return 0
