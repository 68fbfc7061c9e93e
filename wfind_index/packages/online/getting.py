"""Single requests, whose bodies are not stored."""

from collections.abc import Iterator
from contextlib import contextmanager

from wfind_index.arguments.option import Settings
from wfind_index.crawl.retriever import Retriever
from wfind_index.errors import FetchError
from wfind_index.fetch.model import Request
from wfind_index.language import options
from wfind_index.packages.model import Get
from wfind_index.store.writing import Writer
from wfind_index.urls.normalize import normalize, origin, without_password


def web_url(url: str) -> str:
    """Normalised. What a package or a registry names is never a local file."""
    normalised = normalize(url) or ""
    if not normalised.startswith(("http:", "https:")):
        raise FetchError(f"'{without_password(url)}' is no http or https URL")
    return normalised


@contextmanager
def getting(writer: Writer, settings: Settings, start: str) -> Iterator[Get]:
    """Only the host of `start` gets its login and the added headers."""
    home = web_url(start)

    def get(url: str) -> tuple[str, bytes] | None:
        url = web_url(url)
        request = Request(url, referrer="" if origin(url) == origin(home) else home, robots=settings[options.ROBOTS])
        [(_, got)] = retriever.retrieve([request], store=False)
        response = got.response
        if response.outcome == "gone":
            return None
        if response.truncated:
            raise FetchError(f"{url}: larger than the limit of {(settings[options.MAXSIZE] or 0) >> 20} MiB")
        if response.outcome != "ok":
            raise FetchError(f"{url}: {response.cause or response.outcome}")
        return response.url, response.body or b""

    with Retriever(writer, settings, keep_unreadable=True) as retriever:
        retriever.trust(start)
        yield get
