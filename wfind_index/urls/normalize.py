"""One spelling for each URL: parsed as browsers do (WHATWG), then with RFC 3986's escapes."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from wfind_index.urls.files import is_local, quote_path, unquote_bytes

_CACHED_FOLDERS = 64
_CACHED_LINKS = 8192  # for each folder
_CACHED_LENGTH = 300  # longer links, such as data: URLs, are not worth their memory

_SPACE = "".join(map(chr, range(0x21)))
_BREAKS = {9: None, 10: None, 13: None}
_UNRESERVED = frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-~")
_ESCAPE_OR_ILLEGAL = re.compile(r"%[0-9A-Fa-f]{2}|[^A-Za-z0-9_.~!$&'()*+,;=:@/?-]")
_CLEAN_FILE = re.compile(r"file://(?:/[A-Za-z0-9_.~-]+)*/?")
_PLAIN_PATH = re.compile(r"((?:\.\./)*+)((?:[\w~-][\w.~-]*+(?:/|\Z))++)", re.ASCII)
_SURROGATE = re.compile("[\udc80-\udcff]")
_NOT_ASCII = re.compile("[^\0-\x7f\ud800-\udfff]+")
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")
_NO_PATH = re.compile(r"(?:[A-Za-z]+:)?(?:\?|\Z)")
_LOGIN = re.compile(r"(\s*((?i:https?|ftps?)):[/\\]*)([^/\\?#]*)@")
_PASSWORD = re.compile(
    r"""((?:://|\b(?i:https?|ftps?):)[/\\]*+[^\s:/?\#\[]*+):
        (?: [^\s/?\#]{0,1024}@
          # No port follows the colon, so this is a password typed without its escapes.
          | (?!\d*(?:[\s/?\#]|[:,;.)'"]+(?:\s|$)|$)) [^\n@]{0,1024}@ (?:[^\s/@]*@)* )""",
    re.VERBOSE,
)
_IN_TEXT = re.compile(r"""(?<![A-Za-z0-9])(?i:https?|ftps?)://[^\s\x00-\x1f<>"`“”‘’«»、。，；：！？（）「」]+""")
_OPENERS = {")": "(", "]": "[", "}": "{"}


def normalize(url: str) -> str | None:
    """The URL's one spelling, without fragment or password; None if it is malformed or relative."""
    return resolve("about:blank", url) if _SCHEME.match(_trimmed(url)) else None


def resolve(base: str, href: str) -> str | None:
    """Where a link in the document at `base` leads, normalised; None if it is malformed."""
    href = _trimmed(href)
    if not href.isascii():
        href = _SURROGATE.sub(lambda byte: f"%{ord(byte[0]) & 0xFF:02X}", href)
    # Browsers know no ftps, so it is parsed as ftp, whose syntax and default port it shares.
    ftps = href[:5].lower() == "ftps:" or (base.startswith("ftps:") and not _SCHEME.match(href))
    if base.startswith("ftps:"):
        base = "ftp" + base[4:]
    try:
        url = _join()(base, "ftp" + href[4:] if href[:5].lower() == "ftps:" else href).partition("#")[0]
    except ValueError:
        return None
    if is_local(url):
        return _file(url)
    if not url.startswith(("http:", "https:", "ftp:")):
        return _other(url)
    path = url.index("/", url.index(":") + 3)
    site = url[:path]
    if "@" in site:
        site = split_login(site)[0]
    url = site + _ESCAPE_OR_ILLEGAL.sub(_escape, url[path:])
    return "ftps" + url[3:] if ftps else url


def resolve_all(page_url: str, base_href: str | None, hrefs: Iterable[str], charset: str = "") -> list[str | None]:
    """`resolve` for each link of a page. The pages of a folder share most links, so answers are kept by folder."""
    if charset and not charset.startswith("utf"):
        hrefs = [href if href.isascii() else _query_in(charset, href) for href in hrefs]
    base = resolve(page_url, base_href) if base_href else None
    if base is None or not base.partition(":")[2].startswith("//"):
        base = page_url
    known = _links_of(base[: base.partition("?")[0].rfind("/") + 1] or base)
    own: dict[str, str | None] = {}
    return [known.get(href) or _resolve_once(base, href, known, own) for href in hrefs]


def _query_in(charset: str, href: str) -> str:
    """Browsers send a link's path in UTF-8, but its query in the charset of its page."""
    target, hash_mark, anchor = href.partition("#")
    path, mark, query = target.partition("?")
    query = _NOT_ASCII.sub(lambda run: _escaped(run[0].encode(charset, "xmlcharrefreplace")), query)
    return path + mark + query + hash_mark + anchor


def _escaped(data: bytes) -> str:
    return "".join(f"%{byte:02X}" for byte in data)


def _resolve_once(base: str, href: str, known: dict[str, str], own: dict[str, str | None]) -> str | None:
    """`known` holds the answers that are the same for the whole folder, and `own` those for "" and "#..." alone."""
    target = href.partition("#")[0]
    if url := known.get(target) or own.get(href[:1]):
        return url
    # Most links are some steps up and then plain names, which need no parser.
    plain = _PLAIN_PATH.fullmatch(target)
    folder = plain and _resolve_once(base, plain[1] or "./", known, own)
    url = folder + plain[2] if plain and folder else resolve(base, href)
    shared = plain or (target[-1:] > " " and not _NO_PATH.match(_trimmed(target)))
    if url and shared and len(target) <= _CACHED_LENGTH:
        if len(known) >= _CACHED_LINKS:
            known.clear()
        known[target] = url
    elif not target:
        own[href[:1]] = url
    return url


def fragment(href: str) -> str:
    """What follows the #, as written: escapes are not decoded."""
    return _trimmed(href).partition("#")[2] if "#" in href else ""


def split_login(url: str) -> tuple[str, tuple[str, str] | None]:
    """The URL as typed less its login (FTP keeps the user name), and the decoded user name and password."""
    found = _LOGIN.match(url)
    if not found:
        return url, None
    user, _, password = found[3].partition(":")
    name, secret = (unquote_bytes(part).decode("utf-8", "surrogateescape") for part in (user, password))
    kept = ""
    if user and found[2].lower().startswith("ftp"):
        kept = quote_path(unquote_bytes(user)).replace("/", "%2F") + "@"
    return found[1] + kept + url[found.end() :], (name, secret) if user or password else None


def without_password(text: str) -> str:
    """Any text, less the password of each URL in it, well formed or not."""
    return _PASSWORD.sub(r"\1@", text) if "@" in text else text


def without_bare_password(argument: str) -> str:
    """An argument less its password, if it is a URL with a login whose scheme was left out or mistyped."""
    if "@" not in argument or "://" in argument:
        return argument
    return re.sub(r"\A((?:\w+:/|//)?[\w%][\w.%+@-]*):[^/]+@(?=[\w\[])", r"\1@", argument)


def origin(url: str) -> str:
    """scheme://host:port of a normalised URL, which leaves out a default port; "file://" for files."""
    if is_local(url):
        return "file://"
    start = url.find(":") + 1
    if not url.startswith("//", start):
        return url[:start]
    end = url.find("/", start + 2)
    site = url if end < 0 else url[:end]
    return site[: start + 2] + site.rpartition("@")[2] if "@" in site else site


def host(url: str) -> str:
    """The host of a normalised URL (an IPv6 address without its brackets); "" if it has none."""
    site = origin(url).partition("://")[2]
    return site[1:].partition("]")[0] if site.startswith("[") else site.partition(":")[0]


def plain_urls(text: str) -> list[str]:
    """The http(s) and ftp(s) URLs in running text, as written, less the punctuation that follows them."""
    urls = []
    for url in _IN_TEXT.findall(text):
        unopened = {closer: url.count(closer) - url.count(opener) for closer, opener in _OPENERS.items()}
        end = len(url)
        while (last := url[end - 1]) in ".,;:!?'*…" or unopened.get(last, 0) > 0:
            unopened[last] = unopened.get(last, 0) - 1
            end -= 1
        if end > url.index("://") + 3:
            urls.append(url[:end])
    return urls


@cache
def _join() -> Callable[[str, str], str]:
    from ada_url import join_url  # slow to import, and slicing a stored URL does not need it

    return join_url


@lru_cache(maxsize=_CACHED_FOLDERS)
def _links_of(folder: str) -> dict[str, str]:
    return {}


def _trimmed(href: str) -> str:
    href = href.strip(_SPACE)
    return href if href.isprintable() else href.translate(_BREAKS)


def _escape(found: re.Match[str]) -> str:
    if len(found[0]) == 1:
        return f"%{ord(found[0]):02X}"
    character = chr(int(found[0][1:], 16))
    return character if character in _UNRESERVED else found[0].upper()


def _file(url: str) -> str | None:
    if _CLEAN_FILE.fullmatch(url):
        return url
    machine, _, escaped = url[7:].partition("?")[0].partition("/")
    path = b"/" + unquote_bytes(escaped).lstrip(b"/")
    if b"\0" in path:
        return None
    plain = posixpath.normpath(path)  # a decoded %2F can make new dot segments
    closing = "/" if path.endswith(b"/") and plain != b"/" else ""
    return f"file://{machine}{quote_path(plain)}{closing}"


def _other(url: str) -> str:
    return re.sub(r"\A([^:]*://)[^/?]*@", r"\1", url).rstrip(" ")
