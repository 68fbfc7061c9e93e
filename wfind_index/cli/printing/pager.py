"""Showing a long text on a terminal one screen at a time."""

import os
import shutil
import signal
import subprocess
import sys


def page(text: str) -> None:
    """Through $PAGER, or less, unless the text fits the screen. An empty $PAGER means none."""
    pager = os.environ.get("PAGER", "less" if shutil.which("less") else "").strip()
    columns, rows = shutil.get_terminal_size()
    if not pager or os.environ.get("TERM") == "dumb" or (text.count("\n") < rows - 1 and len(text) < columns * rows):
        print(text)
        return
    sys.stdout.flush()
    # -R lets styles through. The user wrote $PAGER for a shell; the text goes only to its input.
    environment = os.environ | {"LESS": f"{os.environ.get('LESS', '-FX')} -R"}
    with subprocess.Popen(pager, shell=True, stdin=subprocess.PIPE, env=environment) as process:
        former = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the pager's while it runs
        try:
            process.communicate(f"{text}\n".encode(sys.stdout.encoding, "backslashreplace"))
        finally:
            signal.signal(signal.SIGINT, former)
    if process.returncode in (126, 127):  # the shell could not run it, and has said why
        print(text)
