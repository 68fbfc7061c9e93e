"""`wfind` in a pipeline and at a terminal."""

import os
import signal
import threading

from tests.support.server import page, stall


def test_results_print_as_they_are_found_and_ctrl_c_ends_quietly(cli, site):
    site.pages = {"/": page("pear", "slow"), "/slow": stall()}
    with cli.start(site.url, "pear", program="wfind", start_new_session=True) as process:
        assert process.stdout.readline() == f"{site.url}/\n"
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does, so the parsers get it too
        assert process.communicate(timeout=20) == ("", "")
    assert process.returncode == 130
    cli.wfind(site.url, "pear", "-offline", ok=(0,))


def test_a_closed_pipe_ends_the_search_quietly(cli, site):
    closed = threading.Event()
    site.pages = {
        "/": page("pear", "late", "never"),
        "/late": lambda _: (closed.wait(20), "pear")[1],
        "/never": stall(),
    }
    with cli.start(site.url, "pear", program="wfind") as process:
        assert process.stdout.readline() == f"{site.url}/\n"
        process.stdout.close()
        closed.set()
        assert process.stderr.read() == ""
    assert process.returncode == 141
