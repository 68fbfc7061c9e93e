import pytest


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    """Gives each test its own home and working folder, and returns a writer of files in ~/.wfind."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("WFIND_INDEX", raising=False)
    monkeypatch.chdir(tmp_path)

    def write(name, text, encoding="utf-8"):
        path = tmp_path / "home/.wfind" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))

    return write
