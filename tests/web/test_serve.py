import signal
import socket

import pytest
import requests


@pytest.fixture
def server(cli, docs):
    """The real command, with its address as `url`."""
    # A test run that was started in the background would hand down an ignored SIGINT.
    with cli.start("serve", "-port", 0, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        try:
            process.url = process.stdout.readline().strip()
            assert process.url, process.stderr.read()
            yield process
        finally:
            process.kill()


def test_abandoned_searches_stop(server, cli):
    """Left to run, these would hold every thread of the server until their time limit."""
    cli("crawl", cli.folder({f"{number}.txt": f"{'a' * 60}! {number}" for number in range(3)}, "slow"))
    for _ in range(5):
        with pytest.raises(requests.ReadTimeout):
            requests.get(server.url + "api/search", {"q": r"'/(a|aa)+\1$/'", "syntax": "wfind"}, timeout=(30, 0.2))
    assert requests.get(server.url + "api/search?q=walrus", timeout=8).json()["total"] == 1


def test_serves_until_ctrl_c(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert requests.get(server.url + "api/search?q=walrus", timeout=30).json()["total"] == 1
    assert requests.get(server.url, headers={"Host": "other.example"}, timeout=30).status_code == 403
    server.send_signal(signal.SIGINT)
    assert server.communicate(timeout=30) == ("", "serving the index default; Ctrl-C stops\n")
    assert server.returncode == 0


@pytest.mark.parametrize("name", ["default", "*", "@deps"])
def test_starts_with_no_index(cli, name):
    with cli.start("serve", "-port", 0, "-index", name) as process:
        try:
            assert "Nothing to search yet" in requests.get(process.stdout.readline().strip(), timeout=30).text
        finally:
            process.kill()


def test_port_in_use(cli, docs):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        error = cli("serve", "-port", port, ok=(2,)).err
    assert f"port {port}: address already in use" in error
    assert "-port 0" in error


@pytest.mark.parametrize(("port", "cause"), [("65536", "0 to 65535"), ("http", "whole number")])
def test_refuses_to_start(cli, port, cause):
    assert cause in cli("serve", "-port", port, ok=(2,)).err
