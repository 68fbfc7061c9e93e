"""The search page."""

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from wfind_index import LimitError, MissingIndexError, UsageError
from wfind_index.api.catalog import Catalog
from wfind_index.web.parameters import requested_search
from wfind_index.web.searching import answer, listed, served_index
from wfind_index.web.welcome import welcome

routes = Blueprint("search", __name__)


@routes.get("/")
def search_page() -> ResponseReturnValue:
    (search, problems), catalog, found = requested_search(), _catalog(), None
    try:
        if catalog.documents and search.text.strip():
            found = answer(search)
        elif catalog.documents and search.filtered:
            found = listed(search)
    except (UsageError, LimitError) as error:
        problems.append(str(error))
    page = render_template(
        "search.html",
        search=search,
        answer=found,
        problems=problems,
        catalog=catalog,
        welcome=None if catalog.documents else welcome(current_app.config["INDEX"]),
        skipped=served_index().skipped if catalog.documents else {},
        several_indexes=found and served_index().several,
    )
    return page, 400 if problems else 200


def _catalog() -> Catalog:
    try:
        return served_index().catalog()
    except MissingIndexError:
        return Catalog(0, [], {})
