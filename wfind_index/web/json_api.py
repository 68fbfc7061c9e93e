"""The routes under /api. docs/serve.md promises their names and fields, so these only ever grow."""

from io import BytesIO

from flask import Blueprint, send_file
from flask.typing import ResponseReturnValue

from wfind_index.api.hits import describe, iso_time, optional_time
from wfind_index.api.reading import find_document
from wfind_index.errors import MissingDocumentError, UsageError
from wfind_index.query.lines import shown
from wfind_index.query.subject import Subject
from wfind_index.web.asking import answer, asked, document_url, matches_in, reading
from wfind_index.web.display import last_name
from wfind_index.web.overview import Overview, overview

routes = Blueprint("api", __name__, url_prefix="/api")


@routes.get("/search")
def search() -> ResponseReturnValue:
    question = asked()
    if not question.text.strip():
        raise UsageError("q: give something to search for")
    with reading() as stores:
        found = answer(stores, question)
    return {
        "total": found.total,
        "page": question.page,
        "max": question.most,
        "suggestion": found.suggestion,
        "completed": found.completed,
        "hits": [hit._asdict() for hit in found.hits],
    }


@routes.get("/document")
def document() -> ResponseReturnValue:
    with reading() as stores:
        found = find_document(stores, document_url())
        return {
            **describe(Subject(found.url, document=found))._asdict(),
            "text": shown(found.text, found.details.paged),
            "marks": matches_in(stores, found, asked()),
        }


@routes.get("/raw")
def raw() -> ResponseReturnValue:
    """Always a download, of no type that a browser would run."""
    with reading() as stores:
        found = find_document(stores, document_url())
        original = found.original()
    if original is None:
        raise MissingDocumentError("this file was listed but not read, so the index has none of its bytes")
    name = last_name(found.url.partition("?")[0])
    return send_file(BytesIO(original), "application/octet-stream", as_attachment=True, download_name=name)


@routes.get("/overview")
def overviews() -> ResponseReturnValue:
    with reading() as stores:
        return {"indexes": [_fields(overview(store)) for store in stores]}


def _fields(index: Overview) -> dict[str, object]:
    return {
        "path": index.path,
        **index.figures._asdict(),
        "updated": optional_time(index.figures.updated),
        "prefixes": {place.prefix: place.documents for site in index.sites for place in (site, *site.folders)},
        "failure_count": index.failure_count,
        "failures": [{"url": url, "cause": cause} for url, cause in index.failures],
        "runs": [
            {**run._asdict(), "started": iso_time(run.started), "finished": optional_time(run.finished)}
            for run in index.runs
        ],
        "changes": [{**change._asdict(), "at": iso_time(change.at)} for change in index.changes],
    }
