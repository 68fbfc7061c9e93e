import threading

import pytest
from lxml import html
from werkzeug.serving import make_server

from tests.support.pdfs import lines, make_pdf
from wfind_index.web.app import create_app

HOSTILE = "<img src=x onerror=alert(1)><script>alert(2)</script> {{7*7}} \"'&amp;"


class Client:
    def __init__(self, index):
        self.get = create_app(str(index)).test_client().get

    def answer(self, path, status=200, **parameters):
        response = self.get(path, query_string=parameters or None)
        assert response.status_code == status, response.text
        return response

    def page(self, path, status=200, **parameters):
        return html.document_fromstring(self.answer(path, status, **parameters).text)

    def follow(self, link):
        """The page that a link leads to, and the element that it lands on."""
        address, _, fragment = link.get("href").partition("#")
        page = self.page(address)
        return page, page.get_element_by_id(fragment) if fragment else None

    def json(self, path, status=200, **parameters):
        return self.answer(path, status, **parameters).json


@pytest.fixture
def hostile():
    return HOSTILE


@pytest.fixture
def docs(cli):
    """A crawled folder."""
    escaped = HOSTILE.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")
    filler = "<p>Other words fill this page.</p>" * 60
    folder = cli.folder({
        "net/socket.html": f"<title>Socket</title><h1>Socket</h1><p>How bytes travel.</p>{filler}"
        f"<h2 id='waiting'>Waiting</h2><p>Set a timeout first.</p>{filler}<p>Then the timeout ends it.</p>",
        "net/pipe.txt": "Pipes\n\nhave no timeout.\n",
        "misc/<b onclick=x>#%.html": f"<title>{escaped}</title><h2 id=\"{escaped}\">{escaped}</h2>"
        f"<p id=find>trap {escaped}<script>alert(3)</script><img src='pixel.png'>"
        f"<a href='javascript:alert(4)'>go</a><pre> a\n {escaped}</pre>",
        "misc/manual.pdf": make_pdf(lines("first page"), lines("the walrus is here")),
        **{f"many/{number:02}.txt": f"common note {number}" for number in range(23)},
    })  # fmt: skip
    cli("crawl", folder)
    return folder


@pytest.fixture
def client_of():
    return Client


@pytest.fixture
def web(cli, docs):
    return Client(cli.index)


@pytest.fixture
def server(cli):
    """The address of the test's index, which may be crawled later."""
    server = make_server("127.0.0.1", 0, create_app(str(cli.index)), threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
