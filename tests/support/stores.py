"""Indexes made straight from texts, with no crawl."""

from wfind_index.extract.model import Extracted
from wfind_index.language.commands.query import QUERY
from wfind_index.language.parser import parse
from wfind_index.query.results import Account
from wfind_index.query.stored import run_query
from wfind_index.store.content.prepared import prepare
from wfind_index.store.database import Store
from wfind_index.store.writing import Receipt, Writer

SITE = "http://docs.test/"


def fill(folder, documents):
    """`documents` maps a name to a text or an Extracted."""
    with Store(str(folder), "write", create=True) as store:
        writer = Writer(store, "test", keep=1)
        for name, document in documents.items():
            if isinstance(document, str):
                document = Extracted("text/plain", len(document), document)
            writer.save(SITE + name, prepare(SITE + name, repr(document).encode(), document, "1"), Receipt(0.0))
        writer.finish()
    return str(folder)


def names(store, argv):
    return [result.url.removeprefix(SITE) for result in run_query([store], parse(QUERY, argv).sections, Account())]
