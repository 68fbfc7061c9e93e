"""The entry points: choose the command, parse its arguments, run it, and turn what goes wrong into a message."""

import codecs
import io
import os
import sys
import warnings
from collections.abc import Callable
from functools import partial

from wfind_index.arguments.option import Command
from wfind_index.cli import commands
from wfind_index.config.wfindrc import read_wfindrc
from wfind_index.errors import SkippedIndexWarning, WfindError, WfindWarning
from wfind_index.language import options
from wfind_index.language.parser import ArgumentError, Invocation, parse
from wfind_index.version import VERSION

ERROR = 2
INTERRUPTED = 130  # what a shell reports for SIGINT
BROKEN_PIPE = 141  # and for SIGPIPE


def wfind_index() -> int:
    return _guarded("wfind-index", lambda: _dispatch(sys.argv[1:]))


def wfind() -> int:
    return _guarded("wfind", lambda: _run("wfind", "wfind", sys.argv[1:]))


def _dispatch(argv: list[str]) -> int:
    if argv[:1] == ["help"]:
        argv = [*argv[1:2], "-help"]
    run = partial(_run, "wfind-index")
    if argv and argv[0] in commands.QUICK:
        return run(argv[0], argv[1:])
    from wfind_index.cli.group import dispatch

    return dispatch(argv, run)


def _run(program: str, name: str, argv: list[str]) -> int:
    command, run = commands.load(name)
    invocation = _parse(command, argv)
    if invocation.help:
        from wfind_index.cli.manual.help import help_text

        print(help_text(command))
        return 0
    if invocation.settings[options.VERSION]:
        print(f"wfind-index {VERSION}")
        return 0

    skipped = []

    def warn(message: object, *_: object, **__: object) -> None:
        if isinstance(message, SkippedIndexWarning):  # as grep does with a file that it cannot read
            skipped.append(message)
            _complain(program, str(message))
        elif not invocation.settings[options.SILENT]:
            _complain(program, f"warning: {message}")

    for warning in invocation.warnings:
        warn(warning)
    with warnings.catch_warnings(action="default", category=WfindWarning):
        warnings.showwarning = warn
        status = run(invocation)
    return ERROR if skipped else status


def _parse(command: Command, argv: list[str]) -> Invocation:
    defaults, argv = read_wfindrc(command), command.respell(argv)
    try:
        return parse(command, argv, defaults)
    except ArgumentError as error:
        from wfind_index.cli.printing.caret import point_at

        raise WfindError(point_at(command, argv, error)) from error


def _guarded(program: str, action: Callable[[], int]) -> int:
    _prepare_streams()
    try:
        status = action()
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        status = BROKEN_PIPE
    except WfindError as error:
        status = ERROR
        _complain(program, str(error))
    except OSError as error:
        status = ERROR
        _complain(program, f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
    _flush_or_discard()
    return status


def _complain(program: str, message: str) -> None:
    from contextlib import suppress

    from wfind_index.text.terminal import printable
    from wfind_index.urls.tokens import without_secrets

    with suppress(OSError):  # there is nowhere left to say so
        print(f"{program}: {printable(without_secrets(message))}", file=sys.stderr)


def _flush_or_discard() -> None:
    """Python flushes again as it exits, and would print its own complaint about a stream that is gone or full."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (OSError, KeyboardInterrupt):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _prepare_streams() -> None:
    codecs.register_error("wfind", _write_anyway)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="wfind")


def _write_anyway(error: UnicodeError) -> tuple[str | bytes, int]:
    """An undecodable file name gets its own bytes back; a character that the locale lacks becomes an escape."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    handler = "surrogateescape" if "\udc80" <= character <= "\udcff" else "backslashreplace"
    return character.encode("ascii", handler), error.start + 1
