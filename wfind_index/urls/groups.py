"""URL groups: sets of URLs given by prefixes and domains."""

from collections.abc import Iterable

from wfind_index.urls.normalize import host, normalize, split_login


class UrlGroup:
    """An entry with a scheme is a prefix, less any closing asterisks. Any other is a domain, with its subdomains."""

    def __init__(self, entries: Iterable[str]) -> None:
        prefixes = []
        self._domains: set[str] = set()
        for entry in filter(None, map(str.strip, entries)):
            if "://" in entry or entry.lower().startswith(("file:", "mailto:")):
                prefixes.append(_prefix(entry.rstrip("*")))
            else:
                name = entry.lstrip("*.").rstrip("*/")
                if "/" in name:  # a domain with a path: its scheme was left out
                    prefixes += [_prefix(f"{scheme}://{entry.rstrip('*')}") for scheme in ("http", "https")]
                else:
                    self._domains.add(host(normalize(f"http://{name}") or f"http://{name}").removesuffix("."))
        self._prefixes = tuple(prefixes)
        self._domains.discard("")

    def __contains__(self, url: str) -> bool:
        if _without_user(url).startswith(self._prefixes):
            return True
        name = host(url).removesuffix(".") if self._domains else ""
        while name and name not in self._domains:
            name = name.partition(".")[2]
        return bool(name)


def _prefix(entry: str) -> str:
    """Spelled as the URLs it is compared with. A prefix may end anywhere, even inside the host."""
    scheme, _, rest = entry.partition("://")
    if rest and "/" not in rest and (rest.isascii() and ":" not in rest):
        return _without_user(f"{scheme}://{rest}".lower())
    whole = normalize(entry + "x") if "/" in rest else None  # the letter keeps a closing dot from being a segment
    return _without_user(whole[:-1] if whole else normalize(entry) or entry.lower())


def _without_user(url: str) -> str:
    if "@" not in url or not split_login(url)[1]:
        return url
    return url.partition("//")[0] + "//" + url.partition("@")[2]
