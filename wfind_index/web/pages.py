"""The routes that a person sees."""

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from wfind_index import LimitError, MissingDocumentError, UsageError, View
from wfind_index.web.guard import IMAGE_POLICY
from wfind_index.web.overview import overviews
from wfind_index.web.parameters import DocumentRequest, document_url, number, requested_document, requested_search
from wfind_index.web.reader import Reader
from wfind_index.web.searching import answer, completion, listed, served_index

routes = Blueprint("pages", __name__)

_GZIP = b"\x1f\x8b"


@routes.get("/")
def search_page() -> ResponseReturnValue:
    (search, problems), found = requested_search(), None
    try:
        if search.text.strip():
            found = answer(search)
        elif search.prefixes or search.types:
            found = listed(search)
    except (UsageError, LimitError) as error:
        problems.append(str(error))
    catalog = served_index().catalog()
    page = render_template("search.html", search=search, answer=found, problems=problems, catalog=catalog)
    return page, 400 if problems else 200


@routes.get("/read")
def read() -> ResponseReturnValue:
    search, problems = requested_search()
    asked = requested_document(search)
    try:
        view = _view(asked, completion(search.text) if asked.completed else search.text)
    except (UsageError, LimitError) as error:
        problems.append(str(error))
        view = _view(asked, "")
    page = render_template("reader.html", asked=asked, view=view, reader=Reader(view, asked), problems=problems)
    return page, 400 if problems else 200


def _view(asked: DocumentRequest, text: str) -> View:
    return served_index().view(
        asked.url, search=text, syntax=asked.search.syntax, find=asked.find, line=asked.line, version=asked.version
    )


@routes.get("/image")
def image() -> ResponseReturnValue:
    original = served_index().original(document_url(), version=number("version"))
    if not original.type.startswith("image/"):
        raise MissingDocumentError("this document is not an image")
    response = Response(original.data, content_type=original.type, headers={"Content-Security-Policy": IMAGE_POLICY})
    if original.data.startswith(_GZIP):  # .svgz
        response.content_encoding = "gzip"
    return response


@routes.get("/overview")
def overview_page() -> ResponseReturnValue:
    return render_template("overview.html", overviews=overviews())
