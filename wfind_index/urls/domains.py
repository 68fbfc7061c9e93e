"""Who owns a host, by the public suffix list."""

from collections.abc import Callable
from functools import cache, lru_cache

from wfind_index.urls.normalize import host as host_of

# These search under many country suffixes, and have other sites below the same domain.
_ENGINE_NAMES = frozenset({"google", "yahoo", "yandex", "bing", "baidu", "ask", "aol", "brave", "naver", "seznam"})
_ENGINE_LABELS = frozenset({"", "www", "m", "cn", "search", "scholar"})
_ENGINE_DOMAINS = frozenset(
    {
        *("duckduckgo.com", "startpage.com", "ecosia.org", "qwant.com", "mojeek.com", "kagi.com", "swisscows.com"),
        *("dogpile.com", "metacrawler.com", "webcrawler.com", "yippy.com", "clusty.com", "lycos.com", "sogou.com"),
        *("metager.de", "metager.org", "marginalia-search.com", "ya.ru"),
    }
)


@lru_cache(maxsize=4096)
def registered_domain(host: str) -> str:
    """bbc.co.uk for news.bbc.co.uk. An IP address, a single label or a public suffix is itself."""
    host = host.lower().removesuffix(".")
    if "." not in host or ":" in host or host.rpartition(".")[2].isdigit():
        return host
    return _private_suffix()(host) or host


def is_search_engine(url: str) -> bool:
    """Whether a normalised URL is on a well-known web search site."""
    host = host_of(url).removesuffix(".")
    if _ENGINE_NAMES.isdisjoint(host.split(".")):  # spares most runs the suffix list
        return ".".join(host.split(".")[-2:]) in _ENGINE_DOMAINS
    domain = registered_domain(host)
    label = host.removesuffix(domain).removesuffix(".").rpartition(".")[2]
    return domain.partition(".")[0] in _ENGINE_NAMES and label in _ENGINE_LABELS


@cache
def _private_suffix() -> Callable[[str], str | None]:
    from publicsuffixlist import PublicSuffixList

    lookup: Callable[[str], str | None] = PublicSuffixList().privatesuffix
    return lookup
