from wfind_index import Index
from wfind_index.store.database import Store


def test_postings_are_written_by_the_transaction_and_not_by_the_document(tmp_path, monkeypatch):
    statements, connect = [], Store._connect

    def traced(store, how):
        connection = connect(store, how)
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(Store, "_connect", traced)
    (tmp_path / "pages").mkdir()
    for number in range(200):
        (tmp_path / "pages" / f"{number}.html").write_text(f'<p>word{number} <a href="{number + 1}.html">next</a>')
    with Index(tmp_path / "index") as index:
        index.crawl(tmp_path / "pages")
    segments = sum("INSERT INTO" in statement and "postings_idx" in statement for statement in statements)
    assert 0 < segments <= 2 * statements.count("COMMIT")
