"""The questions that site reports ask of an index. Each keeps to some prefixes, and leaves out stale copies."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from wfind_index.store.database import Store
from wfind_index.store.records.prefixes import condition

Row = tuple[Any, ...]

_LINKS = "links JOIN documents ON documents.url_id = source_id AND stale = '' AND source_id != target_id"
_PARENTS = (
    "crawls CROSS JOIN visits ON crawl_id = crawls.id AND visits.pass = crawls.pass"
    " LEFT JOIN urls AS parents ON parents.id = parent_id"
)


class SiteFacts:
    """Times are in UTC, written as 2026-01-31 12:00:00."""

    def __init__(self, store: Store, prefixes: Sequence[str] = ()) -> None:
        self.store, self.prefixes = store, prefixes
        store.begin()

    def _rows(self, sql: str, column: str, *parameters: object) -> Iterator[Row]:
        """In `sql`, {} stands for the test that `column` has one of the prefixes."""
        within, bounds = condition(column, self.prefixes)
        return self.store.db.execute(sql.format(within), (*parameters, *bounds))

    def links(self) -> Iterator[Row]:
        """Source and target."""
        return self._rows(f"SELECT DISTINCT source, target FROM {_LINKS} WHERE {{}} ORDER BY 1, 2", "source")

    def count_links(self) -> int:
        pairs = f"SELECT DISTINCT source_id, target_id FROM {_LINKS} WHERE {{}}"
        return int(next(self._rows(f"SELECT count(*) FROM ({pairs})", "source"))[0])

    def links_that_failed(self, outcomes: Sequence[str]) -> Iterator[Row]:
        """Source, target and the URL that failed, of the links that end so, at once or after redirects.

        A link that the graph lacks, such as a stylesheet's, has the source by which that run first reached it.
        """
        return self._rows(
            f"""WITH RECURSIVE failed (id, end_url) AS (
                SELECT id, uri FROM requests WHERE outcome IN (SELECT value FROM json_each(?))
                UNION SELECT hops.id, end_url FROM failed JOIN hops ON hops.location_id = failed.id
            ), hops AS (
                SELECT url_id AS id, urls.id AS location_id FROM fetches JOIN urls ON url = location
                WHERE outcome = 'redirect' LIMIT -1 -- which makes SQLite work this out once
            ), sources (source, id) AS (
                SELECT source, target_id FROM {_LINKS} WHERE target_id IN (SELECT id FROM failed)
                UNION SELECT parents.url, visits.url_id FROM {_PARENTS}
                JOIN fetches ON fetches.url_id = visits.url_id
                LEFT JOIN fetches AS of_parent ON of_parent.url_id = parent_id
                WHERE visits.url_id IN (SELECT id FROM failed) AND redirects = 0 AND state != 'skipped'
                AND (role = 'start' OR role IN ('page', 'probe') AND of_parent.run_id = fetches.run_id
                     AND of_parent.outcome IN ('ok', 'unchanged'))
            )
            SELECT source, url, end_url FROM sources JOIN failed USING (id) JOIN urls USING (id)
            WHERE {{}} ORDER BY 2, 1""",
            "coalesce(source, url)",
            json.dumps(outcomes),
        )

    def requests(self) -> Iterator[Row]:
        """Time, method, URL, status and size of those that were sent, oldest first."""
        return self._rows(
            "SELECT time, method, uri, status, size FROM requests"
            " WHERE (status OR outcome NOT IN ('forbidden', 'refused', 'deferred')) AND {}"
            " ORDER BY (SELECT at FROM fetches WHERE url_id = id)",
            "uri",
        )

    def answer_counts(self) -> Iterator[Row]:
        """Status, outcome and count. The outcome tells apart those without a status."""
        return self._rows(
            "SELECT status, outcome, count(*) FROM requests WHERE {} GROUP BY coalesce(status, outcome)"
            " ORDER BY coalesce(status, outcome)",
            "uri",
        )

    def redirects(self) -> Iterator[Row]:
        """URL, status and location."""
        return self._rows(
            "SELECT uri, status, location FROM requests WHERE outcome = 'redirect' AND {} ORDER BY 1", "uri"
        )

    def rejected(self) -> Iterator[Row]:
        """The first source, the URL, and the name of the rule or else the fetcher's objection."""
        return self._rows(
            f"SELECT min(parents.url), uri, coalesce(rejected, cause) FROM {_PARENTS}"
            " JOIN uris ON uris.id = visits.url_id"
            " LEFT JOIN fetches ON fetches.url_id = uris.id AND outcome IN ('forbidden', 'refused')"
            " WHERE (state = 'skipped' AND rejected NOT NULL OR state = 'failed' AND cause NOT NULL) AND {}"
            " GROUP BY uri ORDER BY uri",
            "coalesce(parents.url, uri)",
        )

    def pages_with(self, tag: str) -> list[str]:
        rows = self._rows(f"SELECT DISTINCT source FROM {_LINKS} WHERE tag = ? AND {{}} ORDER BY 1", "source", tag)
        return [url for (url,) in rows]

    def relations(self) -> Iterator[Row]:
        """The rel, source and target of each <link> that has a rel."""
        return self._rows(
            "SELECT rel, source, target FROM links JOIN documents ON url_id = source_id"
            " WHERE stale = '' AND tag = 'link.href' AND rel != '' AND {} ORDER BY 2, 3, 1",
            "source",
        )

    def types(self) -> dict[str, str | None]:
        """Of every resource, whatever its prefix."""
        return dict(self.store.db.execute("SELECT uri, type FROM resources"))

    def hit_counts(self) -> Iterator[Row]:
        """How many other pages link to it, and the URL. The most linked come first."""
        return self._rows(
            f"SELECT count(DISTINCT source_id), target FROM {_LINKS} WHERE {{}}"
            " AND (target GLOB 'http*:/*' OR target GLOB 'ftp*:/*' OR target GLOB 'file:*')"
            " GROUP BY target_id ORDER BY 1 DESC, 2",
            "source",
        )

    def _resources(self, columns: str, condition: str, order: str) -> Iterator[Row]:
        return self._rows(f"SELECT {columns} FROM resources WHERE stale = '' AND {condition} AND {{}} {order}", "uri")

    def type_counts(self) -> Iterator[Row]:
        return self._resources("count(*), coalesce(type, 'unknown')", "1", "GROUP BY 2 ORDER BY 1 DESC, 2")

    def charset_counts(self) -> Iterator[Row]:
        return self._resources("count(*), charset", "charset NOT NULL", "GROUP BY 2 ORDER BY 1 DESC, 2")

    def modification_times(self) -> Iterator[Row]:
        return self._resources("modified, uri", "modified NOT NULL", "ORDER BY 1 DESC, 2")

    def titles(self) -> Iterator[Row]:
        """Title and URL, with every HTML page that has no title."""
        return self._resources("title, uri", "(title != '' OR rtype = 'text/html')", "ORDER BY 1 COLLATE NOCASE, 2")

    def headers(self) -> Iterator[tuple[str, list[list[str]]]]:
        return ((url, json.loads(text)) for url, text in self._resources("uri, headers", "1", "ORDER BY 1"))

    def totals(self) -> Row:
        """Resources, HTML pages among them, and bytes."""
        columns = "count(*), count(CASE rtype WHEN 'text/html' THEN 1 END), total(coalesce(size, rsize))"
        return next(self._resources(columns, "1", ""))

    def depth_counts(self) -> Iterator[Row]:
        """Depth, and how many HTML pages lie at it."""
        return self._rows(
            "SELECT depth, count(*) FROM uris JOIN documents ON url_id = uris.id"
            " JOIN contents ON contents.id = content_id"
            " WHERE depth NOT NULL AND type = 'text/html' AND stale = '' AND {} GROUP BY 1 ORDER BY 1",
            "uri",
        )
