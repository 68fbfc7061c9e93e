"""The tables of a new index. docs/store.md explains them; `migration` brings an older index to the same."""

SCHEMA = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

CREATE TABLE urls (id INTEGER PRIMARY KEY, url TEXT NOT NULL UNIQUE);

-- Bytes as fetched. Contents, texts, edges and the tables in `derived.TABLES` can be rebuilt from them.
CREATE TABLE originals (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, size INTEGER NOT NULL, data BLOB NOT NULL);
-- The original of a mail box has no `data`. It is its pieces in order, which it shares with the box's other versions.
CREATE TABLE pieces (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, data BLOB NOT NULL);
CREATE TABLE original_pieces (
    original_id INTEGER NOT NULL REFERENCES originals,
    place INTEGER NOT NULL,
    piece_id INTEGER NOT NULL REFERENCES pieces,
    PRIMARY KEY (original_id, place)
) WITHOUT ROWID;
CREATE INDEX originals_by_piece ON original_pieces (piece_id);

-- One reading of one original. Ids only grow and are never reused: they are the row ids of the postings, and the
-- sequence from which Whoosh catches up.
CREATE TABLE contents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key BLOB NOT NULL UNIQUE,
    original_id INTEGER REFERENCES originals,
    reader TEXT NOT NULL,
    type TEXT NOT NULL,
    size INTEGER NOT NULL,
    title TEXT NOT NULL,
    charset TEXT NOT NULL,
    readable INTEGER NOT NULL,
    problem TEXT NOT NULL,
    words INTEGER NOT NULL,
    hyphenated INTEGER NOT NULL,
    long_words INTEGER NOT NULL
);
CREATE INDEX contents_by_original ON contents (original_id);
CREATE INDEX contents_with_long_words ON contents (id) WHERE long_words;

-- `flat` and `links` are packed with the unpacked `text` as their zstd dictionary. `links` is all the hrefs, then the
-- tags, texts and rels, with a NUL between any two.
CREATE TABLE texts (
    content_id INTEGER PRIMARY KEY REFERENCES contents,
    text BLOB NOT NULL,
    details BLOB NOT NULL,
    flat BLOB NOT NULL,
    links BLOB NOT NULL,
    paged INTEGER NOT NULL DEFAULT 0
);

CREATE VIRTUAL TABLE postings USING fts5 (words, hyphenated, content = '', tokenize = 'ascii');

-- For ranking: the words of titles, headings and ids, and a few facts of each content.
CREATE VIRTUAL TABLE labels USING fts5 (
    title, summary, headings, anchors, terms, parts, content = '', columnsize = 0, tokenize = 'ascii'
);
CREATE TABLE profiles (
    content_id INTEGER PRIMARY KEY REFERENCES contents,
    link_share INTEGER NOT NULL,
    words INTEGER NOT NULL,
    language TEXT NOT NULL,
    title_key INTEGER NOT NULL,
    digest INTEGER NOT NULL,
    canonical TEXT NOT NULL,
    sketch BLOB NOT NULL,
    symbols BLOB NOT NULL
);
CREATE INDEX profiles_by_language ON profiles (language, words);

-- The words of each document's file name, under the id of its URL.
CREATE VIRTUAL TABLE file_names USING fts5 (words, columnsize = 0, tokenize = 'ascii');
CREATE TRIGGER forget_file_name AFTER DELETE ON urls BEGIN DELETE FROM file_names WHERE rowid = old.id; END;

-- What a document shares with its copies, as of the content that it last had.
CREATE TABLE copy_keys (
    url_id INTEGER PRIMARY KEY,
    content_id INTEGER NOT NULL,
    text INTEGER NOT NULL,
    page INTEGER NOT NULL,
    canonical INTEGER NOT NULL
);
CREATE TRIGGER forget_copy_keys AFTER DELETE ON urls BEGIN DELETE FROM copy_keys WHERE url_id = old.id; END;

-- For `embed`: a content's passages, each as its start, end and key, and one vector for each distinct key.
CREATE TABLE embedded (content_id INTEGER PRIMARY KEY REFERENCES contents, passages BLOB NOT NULL);
CREATE TABLE vectors (key INTEGER PRIMARY KEY, vector BLOB NOT NULL);

-- Pages of words, each with the range that they lie in.
CREATE TABLE vocabulary (first TEXT NOT NULL, last TEXT NOT NULL, size INTEGER NOT NULL, words TEXT NOT NULL);
CREATE INDEX vocabulary_by_range ON vocabulary (last, first, size);

CREATE TABLE documents (
    url_id INTEGER PRIMARY KEY REFERENCES urls,
    content_id INTEGER NOT NULL REFERENCES contents,
    declared_size INTEGER,
    modified REAL,
    fetched REAL NOT NULL,
    truncated INTEGER NOT NULL,
    headers TEXT NOT NULL,
    checked REAL NOT NULL,
    etag TEXT NOT NULL,
    last_modified TEXT NOT NULL,
    stale TEXT NOT NULL,
    since REAL NOT NULL DEFAULT 0
);
CREATE INDEX documents_by_content ON documents (content_id);
CREATE INDEX truncated_documents ON documents (url_id) WHERE truncated;

-- A URL's versions are in the order of their ids, whatever the clock said. Each was current from `since` to `replaced`.
-- `lost` says whether the next copy lost most of its words, and is NULL until that matters.
CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    url_id INTEGER NOT NULL REFERENCES urls,
    content_id INTEGER NOT NULL REFERENCES contents,
    declared_size INTEGER,
    modified REAL,
    fetched REAL NOT NULL,
    truncated INTEGER NOT NULL,
    headers TEXT NOT NULL,
    replaced REAL NOT NULL,
    since REAL NOT NULL DEFAULT 0,
    lost INTEGER
);
CREATE INDEX versions_by_url ON versions (url_id);
CREATE INDEX versions_by_content ON versions (content_id);

-- What is left of the versions that were pruned: the time that they covered.
CREATE TABLE history_gaps (url_id INTEGER PRIMARY KEY REFERENCES urls, since REAL NOT NULL, until REAL NOT NULL);
-- Until `at`, the document was at `former_id`.
CREATE TABLE moves (
    id INTEGER PRIMARY KEY,
    url_id INTEGER NOT NULL REFERENCES urls,
    former_id INTEGER NOT NULL REFERENCES urls,
    at REAL NOT NULL
);
CREATE INDEX moves_to ON moves (url_id);
CREATE INDEX moves_from ON moves (former_id);
-- What the user removed, so that a merge does not bring it back.
CREATE TABLE erasures (url_id INTEGER PRIMARY KEY REFERENCES urls, at REAL NOT NULL);

-- Documents that came out of an archive, a mail or an Office file, each with its outermost container.
CREATE TABLE members (url_id INTEGER PRIMARY KEY REFERENCES urls, container_id INTEGER NOT NULL REFERENCES urls);
CREATE INDEX members_by_container ON members (container_id);

CREATE TABLE link_kinds (id INTEGER PRIMARY KEY, tag TEXT NOT NULL, rel TEXT NOT NULL, UNIQUE (tag, rel));
-- `targets` is a JSON array of URL ids, since a row for each link would be most of the cost of saving a page.
CREATE TABLE outlinks (
    source_id INTEGER NOT NULL REFERENCES urls,
    kind_id INTEGER NOT NULL REFERENCES link_kinds,
    targets TEXT NOT NULL
);
CREATE INDEX outlinks_by_source ON outlinks (source_id);

-- The latest attempt at each URL.
CREATE TABLE fetches (
    url_id INTEGER PRIMARY KEY REFERENCES urls,
    run_id INTEGER NOT NULL,
    at REAL NOT NULL,
    method TEXT NOT NULL,
    outcome TEXT NOT NULL,
    status INTEGER NOT NULL,
    cause TEXT NOT NULL,
    location TEXT NOT NULL,
    size INTEGER,
    modified REAL,
    headers TEXT NOT NULL,
    entries TEXT NOT NULL,
    reason TEXT NOT NULL DEFAULT '',
    details TEXT NOT NULL DEFAULT ''
);

-- What `refresh` repeats.
CREATE TABLE crawls (
    id INTEGER PRIMARY KEY,
    command TEXT NOT NULL,
    starts TEXT NOT NULL,
    arguments TEXT NOT NULL,
    secrets TEXT NOT NULL,
    pass INTEGER NOT NULL,
    finished_in INTEGER, -- the run that ended the pass, or NULL while it is under way
    UNIQUE (command, starts)
);

-- A document belongs to the source with the longest prefix that holds it.
CREATE TABLE sources (
    prefix TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    version TEXT NOT NULL,
    confirmed INTEGER NOT NULL
) WITHOUT ROWID;

-- The frontier, and afterwards the record of how each URL was reached or why it was left out.
CREATE TABLE visits (
    crawl_id INTEGER NOT NULL REFERENCES crawls,
    url_id INTEGER NOT NULL REFERENCES urls,
    pass INTEGER NOT NULL,
    state TEXT NOT NULL,
    origin TEXT NOT NULL,
    role TEXT NOT NULL,
    depth INTEGER NOT NULL,
    chain INTEGER NOT NULL,
    redirects INTEGER NOT NULL,
    parent_id INTEGER REFERENCES urls,
    reason TEXT NOT NULL,
    PRIMARY KEY (crawl_id, url_id)
) WITHOUT ROWID;
CREATE INDEX waiting_visits ON visits (crawl_id, origin, depth, url_id) WHERE state = 'waiting';

CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, command TEXT NOT NULL, started REAL NOT NULL, finished REAL);
CREATE TABLE changes (
    run_id INTEGER NOT NULL REFERENCES runs,
    url_id INTEGER NOT NULL REFERENCES urls,
    change TEXT NOT NULL,
    before_id INTEGER,
    after_id INTEGER,
    at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (run_id, url_id)
) WITHOUT ROWID;
CREATE INDEX changes_by_url ON changes (url_id);
"""
