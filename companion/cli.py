"""The `companion` command."""

import argparse
import codecs
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from companion import __version__
from companion.errors import Refused
from companion.plumbing.own_command import own_command
from companion.wording import msg, msg_for, say
from companion.wording.languages import ENGLISH, Language, current_language, languages, speaking

COMMANDS = {
    "serve": msg("run the app (the default)"),
    "print": msg("write a table's sheets as a PDF"),
    "deduce": msg("show what follows from records"),
    "advise": msg("rank a seat's moves"),
    "scan": msg("read photos of a pencilled sheet"),
    "pocket": msg("build the edition that needs no server"),
    "recover": msg("list the links by which a host gets a game back"),
    "restore": msg("put back a copy of the saved games"),
}
REFUSED, INTERRUPTED, CLOSED_PIPE = 2, 130, 141

_PLAIN = str.maketrans("♠♥♦♣“”‘’–—−…·×", "SHDC\"\"''---..x")


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    """Spells out the signs that a console cannot show: 10♦ becomes 10D, which is how a record writes it."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_PLAIN)
    return text.encode("ascii", "replace").decode(), error.end


def make_parser(chosen: str) -> argparse.ArgumentParser:
    """Builds the parser. Only the chosen command is imported, so that each starts as quickly as it can."""
    parser = argparse.ArgumentParser(
        prog=own_command(),
        description=say(msg("A companion for Mystery Hand, Deck Head and Mystery Wheelbarrow.")),
        epilog=say(msg("For a command's options: {command}", command=own_command("COMMAND --help"))),
    )
    parser.add_argument("--version", action="version", version=f"companion {__version__}")
    commands = parser.add_subparsers(
        title=say(msg_for("heading in --help", "commands")), metavar="COMMAND", required=True
    )
    for name, summary in COMMANDS.items():
        sentence = msg_for("what a command does, as a sentence", "{Summary}.", summary=summary)
        command = commands.add_parser(name, help=say(summary), description=say(sentence))
        if name == chosen:
            module = import_module(f"companion.commands.{name}")
            module.add_arguments(command)
            about = say(msg("of what it says or prints (default: English)"))
            command.add_argument("--language", choices=languages(), help=about)
            command.set_defaults(run=module.run)
    return parser


def _language_in(words: Sequence[str]) -> Language:
    """Finds the language that --language asks for. It is read first, so that --help speaks it too."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--language", nargs="?")
    return languages().get(parser.parse_known_args(words)[0].language, current_language())


def _run(words: Sequence[str]) -> int:
    """Parses the words and runs their command. A refusal is printed, and gives its own exit status."""
    args = make_parser(words[0]).parse_args(words)
    # JSON is for programs, and is the same in every language.
    with speaking(ENGLISH if getattr(args, "json", False) else current_language()):
        try:
            status: int = args.run(args)
        except Refused as error:
            print(say(error.message), file=sys.stderr)
            return REFUSED
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command line and returns its exit status. With no command named, it serves the app."""
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    # Our arrays are small, and a BLAS thread for each core only costs memory.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    codecs.register_error("plain-signs", _plain_signs)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain-signs", line_buffering=True)
    try:
        with speaking(_language_in(words)):
            return _run(words)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
