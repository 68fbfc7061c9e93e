"""Writing a feed through the user's Jinja2 template."""

import os
from collections.abc import Callable

import jinja2
from markupsafe import Markup

from wfind_index.errors import UsageError
from wfind_index.extract.source import Source, decode
from wfind_index.tools.feeds.cleaning import text_of
from wfind_index.tools.feeds.dates import moment
from wfind_index.tools.feeds.model import Entry, Feed

_PLAIN_TEXT = (".txt", ".txt.j2", ".txt.jinja")


def load_template(path: str) -> Callable[[Feed], bytes]:
    """Values are escaped for HTML and XML, unless the template's name says that it is plain text."""

    def source(name: str) -> str:
        with open(os.path.join(os.path.dirname(path), name), "rb") as file:
            return decode(Source(file.read()))[1]

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(source),
        autoescape=not path.lower().endswith(_PLAIN_TEXT),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
    )
    environment.filters["text"] = lambda markup: text_of(str(markup))
    try:
        template = environment.get_template(os.path.basename(path))
    except jinja2.TemplateSyntaxError as error:
        raise UsageError(f"{path}, line {error.lineno}: {error.message}") from None

    def write(feed: Feed) -> bytes:
        head = {"title": feed.title, "url": feed.url, "description": feed.description, "categories": feed.categories}
        try:
            return template.render(feed=head, entries=list(map(_variables, feed.entries))).encode()
        except Exception as error:  # a template is a program, and can raise anything
            raise UsageError(f"the template {path} failed: {error}") from error

    return write


def _variables(entry: Entry) -> dict[str, object]:
    times = {"date": entry.date, "updated": entry.updated, "expires": entry.expires}
    return {
        **entry.extra,
        **entry._asdict(),
        **{name: None if seconds is None else moment(seconds) for name, seconds in times.items()},
        "summary": Markup(entry.summary),
        "content": Markup(entry.content),
    }
