"""The routes that a person sees, other than the search page."""

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from wfind_index import LimitError, MissingDocumentError, UsageError, View
from wfind_index.web.differences import hunks
from wfind_index.web.guard import IMAGE_POLICY
from wfind_index.web.overview import overviews, source_values
from wfind_index.web.parameters import (
    DocumentRequest,
    address,
    document_url,
    number,
    requested_document,
    requested_search,
)
from wfind_index.web.reader import Reader
from wfind_index.web.searching import completion, served_index

routes = Blueprint("pages", __name__)

MOST_RUNS = 30
MOST_CHANGES = 300  # of each run
MOST_DIFF_LINES = 10_000
_GZIP = b"\x1f\x8b"


@routes.get("/read")
def read() -> ResponseReturnValue:
    search, problems = requested_search()
    asked = requested_document(search)
    versions = served_index().versions(asked.url)
    shown = next((version for version in versions if version.id == asked.version), versions[0])
    if shown.until and not asked.version:  # it has gone from its site
        asked = asked._replace(version=shown.id)
    try:
        view = _view(asked, completion(search.text) if asked.completed else search.text)
    except (UsageError, LimitError) as error:
        problems.append(str(error))
        view = _view(asked, "")
    reader = Reader(view, asked)
    page = render_template(
        "reader.html", asked=asked, view=view, reader=reader, versions=versions, shown=shown, problems=problems
    )
    return page, 400 if problems else 200


def _view(asked: DocumentRequest, text: str) -> View:
    return served_index().view(
        asked.url,
        search=text,
        syntax=asked.search.syntax,
        find=asked.find,
        lazy=True,
        line=asked.line,
        version=asked.version,
    )


@routes.get("/browse")
def browse() -> ResponseReturnValue:
    source = request.args.get("source", "")
    first = served_index().first_page(source)
    return redirect(address("/read", url=first) if first else address("/", source=source))


@routes.get("/image")
def image() -> ResponseReturnValue:
    original = served_index().original(document_url(), version=number("version"))
    if not original.type.startswith("image/"):
        raise MissingDocumentError("this document is not an image")
    response = Response(original.data, content_type=original.type, headers={"Content-Security-Policy": IMAGE_POLICY})
    if original.data.startswith(_GZIP):  # .svgz
        response.content_encoding = "gzip"
    return response


@routes.get("/changes")
def changes() -> ResponseReturnValue:
    return render_template("changes.html", runs=served_index().runs(max=MOST_RUNS, max_changes=MOST_CHANGES))


@routes.get("/diff")
def differences() -> ResponseReturnValue:
    url, index, ids = document_url(), served_index(), (number("before"), number("after"))
    if not all(ids):
        raise UsageError("before, after: give the ids of two versions")
    if ids[0] == ids[1]:
        return redirect(address("/read", url=url, version=ids[0]))
    kept = {version.id: version for version in index.versions(url)}
    lines = index.diff(url, *ids, context=4).split("\n")
    return render_template(
        "diff.html",
        url=url,
        before=kept[ids[0]],
        after=kept[ids[1]],
        hunks=hunks("\n".join(lines[:MOST_DIFF_LINES])),
        left_out=len(lines[MOST_DIFF_LINES:]),
        links=index.changed_links(url, *ids),
    )


@routes.get("/overview")
def overview_page() -> ResponseReturnValue:
    return render_template("overview.html", overviews=overviews(), source_values=source_values())
