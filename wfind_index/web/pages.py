"""The routes that a person sees."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from wfind_index.api.reading import find_document
from wfind_index.errors import LimitError, UsageError
from wfind_index.web import reader
from wfind_index.web.asking import Question, answer, asked, document_url, matches_in, number, reading
from wfind_index.web.holdings import holdings
from wfind_index.web.overview import overview

routes = Blueprint("pages", __name__)


@routes.get("/")
def search_page() -> ResponseReturnValue:
    return _search("search.html")


@routes.get("/results")
def results() -> ResponseReturnValue:
    """The part of the search page that its script replaces."""
    return _search("results.html")


def _search(template: str) -> ResponseReturnValue:
    question, found, problem = asked(), None, None
    with reading() as stores:
        try:
            found = answer(stores, question) if question.text.strip() else None
        except (UsageError, LimitError) as error:
            problem = str(error)
        held = holdings(stores)
    page = render_template(template, question=question, answer=found, error=problem, holdings=held)
    return page, 400 if problem else 200


@routes.get("/read")
def read() -> ResponseReturnValue:
    question, matches, problem = asked(), [], None
    with reading() as stores:
        document = find_document(stores, document_url())
        try:
            matches = matches_in(stores, document, question)
        except (UsageError, LimitError) as error:
            problem = str(error)
        view = reader.view(document, matches, number("line", 0), number("part", 0))
    page = render_template(
        "reader.html", question=question, record=document.record, view=view, error=problem, most_marks=reader.MOST_MARKS
    )
    return page, 400 if problem else 200


@routes.get("/overview")
def overview_page() -> ResponseReturnValue:
    with reading() as stores:
        return render_template("overview.html", overviews=list(map(overview, stores)), blank=Question())
