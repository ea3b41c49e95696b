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

HELD_POLLS = 224
"""How many phones can wait for news at once, each on a thread. Any more ask again and again."""
FREE_THREADS = 32
"""Threads that hold no poll: more than slow work and printing can tie up, so that taps always have some."""
CONNECTIONS = 2000
"""How many may be open at once. A browser keeps several."""
MAX_BODY = 256 * 10**6
"""Waitress cuts off a request of this size. It takes in a smaller one, which the app may refuse in words."""
IN_MEMORY = limits.MAX_SENT + 1
"""The size at which a body goes to a temporary file, which neither a photo nor its picture may do."""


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
    """Opens the listening socket, or refuses with the reason that it cannot be had."""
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
    """Raises the limit on open files, and says how many connections fit. Each may also need a file."""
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
    """Has glibc give all threads one heap. With one each, a few hard counts leave the server holding 1 GB."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # Other C libraries have no such setting.
            ctypes.CDLL(None).mallopt(-8, 1)  # M_ARENA_MAX


def _here(host: str, port: int) -> str:
    """Gives the address at which this computer's own browser reaches the app."""
    return f"http://localhost:{port}" if host in EVERYWHERE else addresses(host, port)[0]


def directions(host: str, port: int, public_url: str | None = None) -> str:
    """Says how to reach the app, with a QR code where phones can."""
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
    """Says whether the terminal may be read. A background job that read it would be stopped, app and all."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    try:
        return sys.platform == "win32" or os.tcgetpgrp(0) == os.getpgrp()
    except OSError:
        return False


def _wait_for_enter() -> bool:
    """Waits until Enter is pressed. Returns False once the keyboard has gone."""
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
    """Prints the rescue links and the present address each time that Enter is pressed."""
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
    """Serves the app until it is told to stop."""
    from waitress import create_server

    from companion.storage.store_errors import StoreError
    from companion.web import create_app, held_polls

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
        polls = held_polls.install(app, HELD_POLLS)

        def close() -> None:
            polls.stop()
            store.close()

        until_stopped.enter_context(closing_on_stop(close))
        server = create_server(
            app,
            sockets=[listener],
            threads=HELD_POLLS + FREE_THREADS,
            asyncore_use_poll=True,  # select() stops at 1,024 descriptors
            channel_request_lookahead=1,  # so that a held poll learns that its phone has hung up
            connection_limit=_connection_limit(),
            channel_timeout=60,
            max_request_body_size=MAX_BODY,
            inbuf_overflow=IN_MEMORY,
            outbuf_overflow=IN_MEMORY,
            ident="",
            **(proxy_settings(public, args.proxy, listener) if public else {}),
        )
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
