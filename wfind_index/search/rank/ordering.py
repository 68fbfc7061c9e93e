"""query -rank: the results of a wfind expression, best first."""

from collections.abc import Iterator, Sequence

from wfind_index.language import options
from wfind_index.language.parser import Section
from wfind_index.query.results import Account, Result
from wfind_index.query.stored import run_query
from wfind_index.search.rank.ranking import rank
from wfind_index.search.request import request_for
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.concepts import concepts_of
from wfind_index.store.database import Store


def run_ranked(stores: Sequence[Store], sections: Sequence[Section], account: Account) -> Iterator[Result]:
    """The last section's tests rank, and its -max keeps the best. Results that are not stored come last."""
    last = sections[-1]
    unlimited = last._replace(settings=last.settings.replace(options.MAX, None))
    results = list(run_query(stores, [*sections[:-1], unlimited], account))
    request = request_for(last.expression)
    catalog, urls = Catalog(stores), {result.subject.url for result in results}
    content_ids = {result.subject.document.record.content_id for result in results if result.subject.document}
    candidates = catalog.entries({one + lookup.base for one in content_ids for lookup in catalog.lookups})
    entries = [entry for entry in candidates if entry.url in urls]
    ranked = rank(catalog, request, concepts_of(catalog, request.sought), entries, each_copy=True)
    places = {group.entry.url: place for place, group in enumerate(ranked)}
    results.sort(key=lambda result: places.get(result.subject.url, len(places)))
    return iter(results[: last.settings[options.MAX]])
