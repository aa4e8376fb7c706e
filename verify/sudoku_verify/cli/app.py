"""The entry point. Whatever goes wrong, it ends in one line and the right exit code."""

import errno
import gc
import io
import os
import re
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import click

from sudoku_models import BadInput
from sudoku_verify.cli import console
from sudoku_verify.cli.signatures import click_command
from sudoku_verify.evidence.result import ExitCode, Result, Verdict
from sudoku_verify.runtime.errors import Disagreement, shortage_in
from sudoku_verify.runtime.signals import ending_cleanly

COMMANDS = (
    "prove",
    "starter",
    "synthesize",
    "extend",
    "unextendable",
    "trap",
    "game",
    "infinite",
    "check",
    "theorems",
    "fuzz",
    "claims",
    "play",
    "schema",
)
_HELP = """Prove strategies for Sudoku games, and certify positions and traps.

Exit codes: 0 yes, 1 no, 2 bad input, 3 unknown, 4 internal error, 130 interrupted.
"""
_FAILURES = {Verdict.ERROR: "error", Verdict.UNKNOWN: "unknown", Verdict.DISAGREE: "internal error"}
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_BROKEN_PIPE = 141  # what a shell reports for a program that SIGPIPE ended


def main(listener: console.Listener | None = None) -> None:
    # Start-up and the searches make many objects and few cycles, so collect seldom.
    gc.set_threshold(100_000)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the shell has closed it
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    with ending_cleanly():
        code = run(sys.argv[1:], listener)
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:  # Python would try again on its way out, and then exit 120
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    if any(thread.name == "z3" for thread in threading.enumerate()):
        # A Z3 thread that was left behind could crash Python's own shutdown.
        os._exit(code)
    sys.exit(code)


def run(arguments: Sequence[str], listener: console.Listener | None = None) -> int:
    """Run one command line, and return its exit code.

    A `listener` gets the results in place of the terminal, and a failure as one more result.
    """
    try:
        lacks_a_command = list(arguments) in ([], ["infinite"])
        dispatch([*arguments, "--help"] if lacks_a_command else list(arguments), listener)
    except click.exceptions.Exit as stop:
        return int(stop.exit_code)
    except BrokenPipeError:
        return _BROKEN_PIPE
    except (KeyboardInterrupt, click.Abort):
        console.remark("interrupted")
        return ExitCode.INTERRUPTED
    except Exception as error:
        failure = _failure(error)
        console.remark(f"{_FAILURES[failure.verdict]}: {failure.reason}")
        if listener:
            listener(failure, failure.command)
        return failure.exit_code
    return ExitCode.YES


def _failure(error: Exception) -> Result:
    if isinstance(error, click.ClickException):
        message = error.format_message()
        hint = "; put a position in quotes" if re.search(r"extra argument.*=", message) else ""
        return Result(verdict=Verdict.ERROR, reason=message + hint)
    if shortage := shortage_in(error):
        return Result(verdict=Verdict.UNKNOWN, reason=shortage)
    if isinstance(error, BadInput):
        return Result(verdict=Verdict.ERROR, reason=str(error))
    if isinstance(error, OSError) and error.errno in _CANNOT_WRITE:
        return Result(verdict=Verdict.ERROR, reason=f"cannot write: {error.strerror}")
    if os.environ.get("SUDOKU_VERIFY_TRACEBACK"):
        sys.excepthook(type(error), error, error.__traceback__)
    reason = str(error) if isinstance(error, Disagreement) else repr(error)
    return Result(verdict=Verdict.DISAGREE, reason=reason)


def dispatch(arguments: list[str], listener: console.Listener | None = None) -> object:
    # Loading only the command that was asked for keeps start-up short.
    names = arguments[:1] if arguments[0] in COMMANDS else COMMANDS
    group = _Commands("sudoku-verify", [_command(name) for name in names], help=_HELP)
    click.version_option(package_name="sudoku-verify", message="%(prog)s %(version)s")(group)
    # Click's own main() exits 1 on a broken pipe, which would read as a refutation.
    context = group.make_context(
        "sudoku-verify", arguments, help_option_names=["-h", "--help"], obj=listener
    )
    with context:
        return group.invoke(context)


def _command(name: str) -> click.Command:
    command = import_module(f"sudoku_verify.cli.commands.{name}").command
    return command if isinstance(command, click.Group) else click_command(name, command)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In our order, which puts the three jobs first."""
        return list(self.commands)
