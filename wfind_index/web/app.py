"""The application: its routes, and what becomes of errors."""

from flask import Flask, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from wfind_index.errors import MissingDocumentError, MissingIndexError, StoreError, WfindError
from wfind_index.web import display, json_api, pages, search_page
from wfind_index.web.choices import folder_choices, source_choices, type_choices
from wfind_index.web.guard import guard
from wfind_index.web.links import link_attributes
from wfind_index.web.messages import plainly
from wfind_index.web.parameters import address


def create_app(index_name: str) -> Flask:
    app = Flask(__name__)
    app.config["INDEX"] = index_name
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.filters.update(display.FILTERS, link_attributes=link_attributes, plainly=plainly)
    app.jinja_env.globals.update(
        address=address, source_choices=source_choices, folder_choices=folder_choices, type_choices=type_choices
    )
    guard(app)
    app.register_blueprint(search_page.routes)
    app.register_blueprint(pages.routes)
    app.register_blueprint(json_api.routes)
    app.register_error_handler(WfindError, _own_failure)
    app.register_error_handler(HTTPException, _http_failure)
    return app


def _own_failure(error: WfindError) -> ResponseReturnValue:
    if isinstance(error, MissingIndexError) and request.blueprint != json_api.routes.name:
        return redirect(address("/"))  # which says how to make one
    return _failure(str(error), _status_of(error))


def _status_of(error: WfindError) -> int:
    if isinstance(error, MissingDocumentError):
        return 404
    return 503 if isinstance(error, StoreError) else 400


def _http_failure(error: HTTPException) -> ResponseReturnValue:
    messages = {
        404: "there is no such page",
        405: "this server only reads: use GET",
        500: "wfind-index has a fault; the details are where `wfind-index serve` runs",
    }
    status = error.code or 500
    return _failure(messages.get(status, error.name), status)


def _failure(message: str, status: int) -> ResponseReturnValue:
    headers = {"Allow": "GET, HEAD"} if status == 405 else {}
    if request.path.startswith("/api/"):
        return jsonify(error=plainly(message)), status, headers
    return render_template("failure.html", error=message), status, headers
