"""Stable views for people's own SQL. They need nothing but a plain sqlite3 shell."""

VIEWS = """
CREATE VIEW uris AS SELECT id, url AS uri FROM urls;

CREATE VIEW requests AS
SELECT url AS uri, method, nullif(status, 0) AS status, outcome, cause, nullif(location, '') AS location, size,
       datetime(at, 'unixepoch') AS time
FROM fetches JOIN urls ON urls.id = url_id;

CREATE VIEW resources AS
SELECT url AS uri, title, type, charset, contents.size, datetime(modified, 'unixepoch') AS modified,
       datetime(fetched, 'unixepoch') AS fetched, headers, readable, problem, stale, truncated
FROM documents JOIN urls ON urls.id = url_id JOIN contents ON contents.id = content_id;

CREATE VIEW links AS
SELECT sources.url AS source, targets.url AS target, tag, rel
FROM edges JOIN urls AS sources ON sources.id = source_id JOIN urls AS targets ON targets.id = target_id
JOIN link_kinds ON link_kinds.id = kind_id;
"""
