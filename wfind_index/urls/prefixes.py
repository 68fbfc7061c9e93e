"""What a prefix such as that of -in holds.

One that ends in * holds every URL that begins so. Any other is a whole folder or document, so `tax` spares `taxi.txt`.
`store/records/prefixes.py` adds the * to one that names nothing.
"""

import os
from collections.abc import Sequence

from wfind_index.urls.files import display, file_url

_INSIDE = ("/", "!/", "%21/", "#")  # what leads to a folder's documents, an archive's members and a page's routes
_LAST = "\U0010ffff"


def as_stored(url_or_path: str) -> str:
    """The form in which the store would hold something that the user typed."""
    if "://" not in url_or_path:
        if "@" in url_or_path and not os.path.lexists(url_or_path):
            from wfind_index.urls.normalize import without_bare_password

            url_or_path = without_bare_password(url_or_path)
        url = file_url(url_or_path)
        return url + "/" if url_or_path.endswith("/") and not url.endswith("/") else url
    from wfind_index.urls.normalize import normalize

    return normalize(url_or_path) or url_or_path


def as_prefix(typed: str) -> str:
    """Spelled as the URLs that it is compared with."""
    if "#" in typed and "://" in typed:
        from wfind_index.urls.routes import split_route

        page, _, fragment = typed.partition("#")
        route = split_route(fragment.removesuffix("*"))[0]
        return as_stored(page) + route + ("*" if route and typed.endswith("*") else "")
    if typed.endswith("*") and not os.path.lexists(typed):
        url = as_stored(typed[:-1] + "x")  # the letter stands for the rest, lest a host or a dot be taken for whole
        return url[: url.rindex("x")] + "*"
    return as_stored(typed)


def stem(prefix: str) -> str:
    """That with which all its URLs begin."""
    return prefix.removesuffix("*")


def shown(prefix: str) -> str:
    return display(stem(prefix))


def ranges(prefixes: Sequence[str]) -> list[tuple[str, str]]:
    """The URLs that the prefixes hold, each range from its first up to, but without, its second."""
    found = []
    for prefix in prefixes:
        if prefix.endswith(("*", "/")):
            found.append((stem(prefix), stem(prefix) + _LAST))
        else:
            found += [(prefix, prefix + "\x01"), *((prefix + sign, prefix + sign + _LAST) for sign in _INSIDE)]
    return found


def holds(prefixes: Sequence[str], url: str) -> bool:
    """No prefixes at all hold everything."""
    near = [prefix for prefix in prefixes if url.startswith(stem(prefix))]
    return not prefixes or any(first <= url < end for first, end in ranges(near))
