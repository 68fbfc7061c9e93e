"""Stable views for people's own SQL. They need nothing but a plain sqlite3 shell. docs/reports.md describes them."""


def _header(name: str) -> str:
    return (
        "(SELECT group_concat(json_extract(value, '$[1]'), ', ') FROM json_each(headers)"
        f" WHERE lower(json_extract(value, '$[0]')) = '{name}')"
    )


def _before_semicolon(text: str) -> str:
    return f"nullif(trim(substr({text}, 1, instr({text} || ';', ';') - 1), ' \"'), '')"


_CONTENT_TYPE = f"lower({_header('content-type')})"
_SERVED_CHARSET = _before_semicolon(f"substr({_CONTENT_TYPE}, nullif(instr({_CONTENT_TYPE}, 'charset='), 0) + 8)")

# The visits to one URL in the latest pass of each crawl.
_VISITS = "crawls CROSS JOIN visits ON crawl_id = crawls.id AND url_id = urls.id AND visits.pass = crawls.pass"

_URIS = f"""
SELECT id, url AS uri, (SELECT min(depth) FROM {_VISITS}) AS depth,
       (SELECT CASE WHEN min(state = 'skipped') THEN min(reason) END FROM {_VISITS}) AS rejected
FROM urls
"""

_REQUESTS = """
SELECT url_id AS id, url AS uri, method, nullif(status, 0) AS status, outcome, cause, nullif(location, '') AS location,
       size, datetime(at, 'unixepoch') AS time
FROM fetches JOIN urls ON urls.id = url_id
"""

_RESOURCES = f"""
SELECT url_id AS id, url AS uri, stored, title, coalesce({_before_semicolon(_CONTENT_TYPE)}, rtype) AS type, rtype,
       coalesce(nullif(charset, ''), {_SERVED_CHARSET}) AS charset, size, rsize,
       {_header("content-encoding")} AS encoding, {_header("content-language")} AS language,
       {_header("etag")} AS etag, {_header("expires")} AS expires, datetime(modified, 'unixepoch') AS modified,
       datetime(fetched, 'unixepoch') AS fetched, headers, readable, problem, stale, truncated
FROM (
    SELECT url_id, 1 AS stored, title, type AS rtype, charset, declared_size AS size, size AS rsize, modified, fetched,
           headers, readable, problem, stale, truncated
    FROM documents JOIN contents ON contents.id = content_id
    UNION ALL
    SELECT url_id, 0, '', NULL, '', size, NULL, modified, at, coalesce(nullif(headers, ''), '[]'), 0, '', '', 0
    FROM fetches WHERE method = 'HEAD' AND outcome = 'ok' AND url_id NOT IN (SELECT url_id FROM documents)
) JOIN urls ON urls.id = url_id
"""

# For our own queries only.
_EDGES = "SELECT source_id, value AS target_id, kind_id FROM outlinks, json_each(targets)"

_LINKS = """
SELECT source_id, sources.url AS source, target_id, targets.url AS target, tag, rel
FROM edges JOIN urls AS sources ON sources.id = source_id JOIN link_kinds ON link_kinds.id = kind_id
CROSS JOIN urls AS targets ON targets.id = target_id
"""

VIEWS = {"uris": _URIS, "requests": _REQUESTS, "resources": _RESOURCES, "edges": _EDGES, "links": _LINKS}
