"""The ways in which the app is told to stop, each of which must close the saved games first."""

import ctypes
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def closing_on_stop(close: Callable[[], None]) -> Iterator[None]:
    """Calls `close` when the block ends. A signal calls it at once, and then raises KeyboardInterrupt."""
    # One that is ignored stays so, or `nohup` would not keep the app running.
    before = {each: signal.getsignal(each) for each in _SIGNALS if signal.getsignal(each) != signal.SIG_IGN}

    def close_undisturbed() -> None:
        for each in before:
            signal.signal(each, signal.SIG_IGN)
        close()

    def stop(*_: object) -> None:
        close_undisturbed()
        raise KeyboardInterrupt

    for each in before:
        signal.signal(each, stop)
    try:
        with _closing_with_the_window(close):
            yield
    finally:
        close_undisturbed()
        for each, handler in before.items():
            signal.signal(each, handler)


@contextmanager
def _closing_with_the_window(close: Callable[[], None]) -> Iterator[None]:
    """Calls `close` if the console is closed on Windows, which sends no signal before it ends the process."""
    if sys.platform == "win32":

        def on_event(event: int) -> bool:
            if event not in (signal.CTRL_C_EVENT, signal.CTRL_BREAK_EVENT):
                close()
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield
