"""query -rank: the results of a wfind expression, best first."""

from collections.abc import Iterator, Sequence

from wfind_index.language import options
from wfind_index.language.parser import Section
from wfind_index.query.results import Account, Result
from wfind_index.query.search.lookup import Lookup
from wfind_index.query.search.ranking import rank
from wfind_index.query.search.request import request_for
from wfind_index.query.stored import run_query
from wfind_index.store import documents
from wfind_index.store.database import Store


def run_ranked(stores: Sequence[Store], sections: Sequence[Section], account: Account) -> Iterator[Result]:
    """The last section's tests rank, and its -max keeps the best. Results that are not stored come last."""
    last = sections[-1]
    unlimited = last._replace(settings=last.settings.replace(options.MAX, None))
    results = list(run_query(stores, [*sections[:-1], unlimited], account))
    request = request_for(last.expression)
    stored = [result.subject.document.record for result in results if result.subject.document]
    content_ids, unplaced = {record.content_id for record in stored}, {record.url for record in stored}
    places: dict[str, tuple[float, int, int]] = {}
    for number, store in enumerate(stores):
        held = [record for record in documents.records(store, content_ids) if record.url in unplaced]
        urls = {record.url_id: record.url for record in held}
        unplaced.difference_update(urls.values())
        lookup = Lookup(store)
        entries = [one for one in lookup.entries(content_ids) if one.url_id in urls]
        places |= {urls[url_id]: (-score, number, url_id) for score, url_id in rank(lookup, request, entries).order}
    results.sort(key=lambda result: places.get(result.subject.url, (1.0, 0, 0)))
    return iter(results[: last.settings[options.MAX]])
