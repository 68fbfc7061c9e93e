"""The pictures of a document, for its tree. Each is its own address, so it is the one of that very version."""

from base64 import b64encode

from wfind_index.extract import sniff
from wfind_index.extract.container import Container

MAX_PICTURES = 24 << 20  # bytes of all, each as often as it is shown
_SHOWN_BY_BROWSERS = ("image/png", "image/jpeg", "image/gif", "image/webp")


class Pictures:
    def __init__(self, container: Container, wanted: bool) -> None:
        self._container = container
        self._room = MAX_PICTURES if wanted else 0

    def address(self, part: str) -> str:
        """Empty for a picture that cannot be shown."""
        if self._room <= 0 or part not in self._container:
            return ""
        data = self._container.read(part)
        self._room -= len(data)
        kind = sniff.image(data)
        return f"data:{kind};base64,{b64encode(data).decode()}" if kind in _SHOWN_BY_BROWSERS and self._room > 0 else ""
