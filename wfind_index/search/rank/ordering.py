"""query -rank: the results of a wfind expression, best first."""

from collections.abc import Iterator, Sequence

from wfind_index.language import options
from wfind_index.language.parser import Section
from wfind_index.query.results import Account, Result
from wfind_index.query.stored import run_query
from wfind_index.search.rank.pipeline import Ranking
from wfind_index.search.request import request_for
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.matches import GivenMatches
from wfind_index.store.database import Store


def run_ranked(stores: Sequence[Store], sections: Sequence[Section], account: Account) -> Iterator[Result]:
    """The last section's tests rank, and its -max keeps the best. Results that are not stored come last."""
    last = sections[-1]
    unlimited = last._replace(settings=last.settings.replace(options.MAX, None))
    results = list(run_query(stores, [*sections[:-1], unlimited], account))
    catalog = Catalog(stores)
    bases = {lookup.store: lookup.base for lookup in catalog.lookups}
    documents = (result.subject.document for result in results)
    contents = {one.record.content_id + bases.get(one.store, 0) for one in documents if one}
    ranking = Ranking(GivenMatches(catalog, request_for(last.expression), contents), each_copy=True, meaning=None)
    places = {group.entry.url: place for place, group in enumerate(ranking.hits + ranking.further_hits())}
    results.sort(key=lambda result: places.get(result.subject.url, len(places)))
    return iter(results[: last.settings[options.MAX]])
