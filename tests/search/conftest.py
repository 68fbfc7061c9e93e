import pytest

from tests.support.searching import FILLER
from wfind_index import Index


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    """Makes an Index of some files, and of a few more that match nothing, so that the words searched for are rare."""

    def make(files):
        root = tmp_path_factory.mktemp("search")
        for name, content in (files | {f"filler{number}.txt": f"{FILLER}{number}" for number in range(8)}).items():
            path = root / "docs" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("HOME", str(root))
            index = Index(root / "index")
            index.crawl(root / "docs", jobs=1)
        return index

    return make
