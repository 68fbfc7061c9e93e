"""The routes under /api. Programs rely on the names and fields that docs/serve.md gives."""

from io import BytesIO

from flask import Blueprint, send_file
from flask.typing import ResponseReturnValue

from wfind_index import UsageError
from wfind_index.web.messages import plainly
from wfind_index.web.overview import MOST_CHANGES, Overview, overviews
from wfind_index.web.parameters import document_url, number, valid_search
from wfind_index.web.searching import answer, served_index

routes = Blueprint("api", __name__, url_prefix="/api")


@routes.get("/search")
def search() -> ResponseReturnValue:
    asked = valid_search()
    if not asked.text.strip():
        raise UsageError("q: give something to search for")
    found = answer(asked)
    skipped = [f"{name} was passed over: {cause}" for name, cause in served_index().skipped.items()]
    return {
        "total": found.total,
        "page": asked.page,
        "max": asked.page_size,
        "suggestion": found.suggestion,
        "completed": found.completed,
        "hits": [hit._asdict() for hit in found.hits],
        "question": found.question,
        "notes": list(map(plainly, [*found.notes, *skipped])),
    }


@routes.get("/document")
def document() -> ResponseReturnValue:
    asked = valid_search()
    found = served_index().matches(document_url(), asked.text, syntax=asked.syntax)
    return {**found.hit._asdict(), "text": found.text, "marks": found.marks}


@routes.get("/raw")
def raw() -> ResponseReturnValue:
    """Always a download, of no type that a browser would run."""
    original = served_index().original(document_url(), version=number("version"))
    return send_file(
        BytesIO(original.data), "application/octet-stream", as_attachment=True, download_name=original.name
    )


@routes.get("/overview")
def overview() -> ResponseReturnValue:
    return {"indexes": list(map(_fields, overviews()))}


def _fields(index: Overview) -> dict[str, object]:
    changes = [{"url": one.url, "change": one.change, "at": run.started} for run in index.runs for one in run.changes]
    return {
        **index.stats._asdict(),
        "crawls": [crawl._asdict() for crawl in index.stats.crawls],
        "sources": [source._asdict() for source in index.stats.sources],
        "prefixes": {one.prefix: one.documents for site in index.catalog.sites for one in (site, *site.folders)},
        "failure_count": index.failure_count,
        "failures": [failure._asdict() for failure in index.failures],
        "runs": [{name: value for name, value in run._asdict().items() if name != "changes"} for run in index.runs],
        "changes": changes[:MOST_CHANGES],
    }
