"""The option table. The parser, -help, -echo, the reference, the man pages and the completions all come from it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from wfind_index.arguments import values
from wfind_index.arguments.option import Option, Scope, switch
from wfind_index.language.linktags import DEFAULT_LINK_TAGS, revise_link_tags, show_link_tags
from wfind_index.language.tree import Expression
from wfind_index.version import VERSION as RELEASE


def _syntax(scope: Scope, name: str, metavar: str, help: str, *aliases: str, manual: bool = True) -> Option[None]:
    return Option(name, help, default=None, scope=scope, metavar=metavar, aliases=aliases, manual=manual)


def _limit(name: str, help: str, default: int | None, least: int, scope: Scope, manual: bool) -> Option[int | None]:
    convert = values.or_unlimited(values.positive if least else values.count)
    return Option(
        name, help, default=default, scope=scope, metavar="N", convert=convert, show=values.show_limit, manual=manual
    )


def _number(name: str, help: str, default: int, least: int = 0) -> Option[int]:
    return Option(name, help, default=default, metavar="N", convert=values.positive if least else values.count)


def _choice(name: str, help: str, default: str, *choices: str) -> Option[str]:
    return Option(name, help, default=default, metavar="|".join(choices), convert=values.choice(*choices))


def _optional(name: str, metavar: str, help: str, convert: Callable[[str], Any]) -> Option[Any]:
    return Option(name, help, default=None, metavar=metavar, convert=convert)


def _repeatable(name: str, metavar: str, help: str, convert: Callable[[str], str]) -> Option[tuple[str, ...]]:
    return Option(name, help, default=(), metavar=metavar, convert=values.each(convert), repeatable=True)


def _tags(name: str, help: str) -> Option[frozenset[str]]:
    return Option(
        name, help, default=DEFAULT_LINK_TAGS, scope="pipe", metavar="[+|-]LIST", revise=revise_link_tags,
        show=show_link_tags, manual=True,
    )  # fmt: skip


def _perl(name: str, help: str, scope: Scope) -> Option[Callable[[str], str] | None]:
    return Option(
        name, help, default=None, scope=scope, metavar="PERL", convert=values.transform, show=values.show_transform,
        manual=True,
    )  # fmt: skip


def _moment(text: str) -> str:
    from wfind_index.language.times import parse_moment

    parse_moment(text)
    return text


def _spell_test(expression: Expression) -> list[str]:
    from wfind_index.language.describe import operand_arguments

    return operand_arguments(expression)


def _test_valued(name: str, help: str) -> Option[Expression | None]:
    return Option(name, help, default=None, scope="pipe", metavar="TEST", manual=True, spell_test=_spell_test)


# fmt: off

# Operators and the options of a subexpression.
NOT = _syntax("operator", "not", "", "True if the next test is false; also written !")
AND = _syntax("operator", "and", "", "True if both sides are; implied between two tests", "a")
OR = _syntax("operator", "or", "", "True if either side is", "o")
REQUIRE = _syntax("local", "require", "N", "True if at least N of the tests in these parentheses are")
WORDNEAR = _syntax("local", "wordnear", "N", "The first and last matched words are at most N words apart")
CHARNEAR = _syntax("local", "charnear", "N", "The first and last matched characters are at most N apart")
PARAGRAPH = _syntax("local", "paragraph", "", "The matches lie in one block of text", manual=False)

# Tests.
LITERAL = _syntax("test", "literal", "TEXT", "The text holds TEXT, in which nothing is syntax", manual=False)
FUZZY = _syntax("test", "fuzzy", "TEXT", "The text holds these words, give or take a typing error", manual=False)
SOUNDEX = _syntax("test", "soundex", "TEXT", "The text holds words that sound like these", manual=False)
URL = _syntax("test", "url", "PATTERN", "The URL matches")
NAME = _syntax("test", "name", "PATTERN", "The file name, or the last part of the URL, matches")
URLGROUP = _syntax("test", "urlgroup", "NAME", "The URL is in this group from ~/.wfind/urlgroups")
TYPE = _syntax("test", "type", "PATTERN", "The MIME type that the server gave matches")
RTYPE = _syntax("test", "rtype", "PATTERN", "The MIME type of the content, once decompressed, matches")
SIZE = _syntax("test", "size", "[+|-]SIZE", "The size the server gave is at least (+), at most (-) or exactly SIZE")
RSIZE = _syntax("test", "rsize", "[+|-]SIZE", "The same for the size after download and decompression")
MODIFIED = _syntax(
    "test", "modified", "[+|-]TIME", "Last changed before (+), after (-) or at TIME: a date, or an age like 5d or 30m")
HEADER = _syntax("test", "header", "KEY VALUE", "A field of the document's metadata, such as its author, matches")
HTTPHEADER = _syntax("test", "httpheader", "KEY VALUE", "An HTTP response header matches")
EXIF = _syntax("test", "exif", "KEY VALUE", "An EXIF tag matches")
LINKSTO = _syntax("test", "linksto", "PATTERN", "The URL of one of the document's links matches")
TRUE = _syntax("test", "true", "", "Always true")
FALSE = _syntax("test", "false", "", "Always false")

# The manual's options of a pipe section.
DEPTH = _limit("depth", "Follow at most N links, or go N folders down, from a start", 2, 0, "pipe", True)
MAX = _limit("max", "Stop after N results", None, 1, "pipe", True)
FOLLOW = _tags("follow", "Follow links in these tag.attribute pairs, or all; + adds to the list, - takes away")
LINKTAGS = _tags("linktags", "The tag.attribute pairs that -linksto looks at, written as for -follow")
LINKTEXT = _test_valued("linktext", "Follow only links whose text passes TEST; put several tests in parentheses")
WHILE = _test_valued("while", "Follow links only from documents that pass TEST; put several tests in parentheses")
NOSTART = switch("nostart", "Follow the starts' links, but never report the starts", scope="pipe", manual=True)
SAMEDOMAIN: Option[bool | None] = Option(
    "samedomain", "Follow links only within a registered domain; on in the first section unless it starts at a search "
    "engine", default=None, scope="pipe", manual=True)
PLAINURLS = switch("plainurls", "Take URLs written in the text as links too", scope="pipe", manual=True)
ASPLAIN = switch("asplain", "Search the source of text formats, markup included", scope="pipe", manual=True)
SYMLINKS: Option[bool | None] = Option(
    "symlinks", "Follow symbolic links to files and folders", default=None, scope="pipe", manual=True)
UNRESTRICTED = switch("unrestricted", "Follow links from local files to the network", scope="pipe", manual=True)
TRANSFORM = _perl("transform", "Rewrite each result's URL, as in 's/a/b/'; an empty URL drops the result", "pipe")
PESSIMISTIC = switch("pessimistic", "Leave out documents for which the tests are undecided", scope="pipe", manual=True)

# The manual's global options.
GDEPTH = _limit("gdepth", "The greatest depth over all pipe sections together", 3, 0, "global", True)
PRINT: Option[frozenset[str]] = Option(
    "print", "What to print for each result: url, furl (path or URL), type, size, time, trace or all",
    default=frozenset({"furl"}), metavar="LIST", convert=values.print_fields, show=values.show_print_fields,
    manual=True)
DOWNLOAD = switch("download", "Save each result in the current folder, as it was received", manual=True)
DECOMPRESS = switch("decompress", "Save each result decompressed; implies -download", manual=True)
DOWNXFORM = _perl("downxform", "Make the saved file's name from the URL; implies -download", "global")
ECHO = switch("echo", "Show how the command line was understood, and search nothing", manual=True)
STATUS = switch("status", "List the formats that can be read on this machine", manual=True)
HOLDOFF: Option[values.Holdoff] = Option(
    "holdoff", "The pause between requests to a server; with -, Crawl-delay overrides it; with +, FTP shares it",
    default=values.Holdoff("-", 10.0), metavar="[+|-]SECONDS", convert=values.holdoff, manual=True)
MAXSIZE: Option[int | None] = Option(
    "maxsize", "Fetch at most this much of a document", default=None, metavar="SIZE",
    convert=values.or_unlimited(values.positive_size), show=values.show_size, manual=True)
REDIRECTS: Option[int] = Option(
    "redirects", "Follow at most N redirects in a row", default=7, metavar="N", convert=values.count, manual=True)
SLAVES: Option[int] = Option(
    "slaves", "Work on N documents at once; 0 takes one at a time", default=8, metavar="N", convert=values.count,
    aliases=("jobs",), manual=True)
TIMEOUT: Option[float] = Option(
    "timeout", "Give up on a server that stalls for this long", default=30.0, metavar="SECONDS",
    convert=values.positive_seconds, show=values.show_number, manual=True)
UAGENT: Option[str] = Option(
    "uagent", "The User-Agent header, and the name looked for in robots.txt", default=f"wfind-index/{RELEASE}",
    metavar="TEXT", convert=values.header_value, manual=True)
SILENT = switch("silent", "Print no warnings, progress or totals", manual=True)
VERBOSE = switch("verbose", "Say more, such as why each document failed; overrides -silent", manual=True)
VERSION = switch("version", "Print the version", manual=True)
HELP: Option[bool] = Option("help", "Print this help", default=False, aliases=("h",))

# The index.
INDEX: Option[str | None] = _optional(
    "index", "NAME|PATH", "The index to use; else $WFIND_INDEX, else the one named default", values.nonempty)
ENGINE = _choice("engine", "The positional index", "fts5", "fts5", "whoosh")
KEEP = _number("keep", "Keep N earlier versions of each document; the index remembers it", 3)
MAXAGE: Option[float] = Option(
    "maxage", "Reuse a cached copy this young without asking the server", default=86400.0, metavar="TIME",
    convert=values.seconds, show=values.show_duration)
REFRESH = switch("refresh", "Ask the server whether each cached copy is still current")
OFFLINE = switch("offline", "Use cached copies only, and never connect")
CACHESIZE: Option[int] = Option(
    "cachesize", "Evict documents from the index named cache when it grows past this", default=1 << 30, metavar="SIZE",
    convert=values.positive_size, show=values.show_size)

# Results.
IN = _repeatable(
    "in", "PREFIX", "Keep to this folder or document; if there is none, or with a closing *, to the URLs or paths that "
    "begin with PREFIX", values.nonempty)
SOURCE = _repeatable("source", "NAME", "Keep to the source NAME, or NAME@VERSION; `list` shows them", values.nonempty)
MAIN = switch("main", "Keep to the main content, without menus, banners, footers and sidebars")
LINES = switch("lines", "Print each line that holds a match, as result:line:text")
CONTEXT = _number("context", "Print N lines before and after each matching line", 0)
COUNT = switch("count", "Print only the number of results")
JSON = switch("json", "Print JSON Lines")
EXPLAIN = switch("explain", "Print the plan of the query")
SCAN = switch("scan", "Read every document instead of using the positional index; the results are the same")
RANK = switch("rank", "Put the best results first, instead of sorting by URL")
VIMGREP = switch("vimgrep", "Print file:line:column:text for each match, for an editor")
COLOR = _choice("color", "When to highlight; auto means on a terminal", "auto", "auto", "always", "never")
ASOF: Option[str | None] = _optional("asof", "DATE", "See the index as it was at this date, time or age", _moment)
SINCE: Option[str | None] = _optional("since", "DATE", "Cover every run since this date, time or age", _moment)
DIFF = switch("diff", "Show how the text changed")
RAW = switch("raw", "Print the original bytes instead of the text")
LINE: Option[int | None] = _optional("line", "N", "Show the text at line N", values.positive)
PAGE: Option[int | None] = _optional("page", "N", "Show only page N", values.positive)

# How far a crawl goes.
SCOPE = _choice(
    "scope", "Stay under each start's folder, on its host, in its registered domain, or go anywhere",
    "folder", "folder", "host", "domain", "any")
INCLUDE = _repeatable("include", "REGEX", "Take only URLs that match one of these", values.regex)
EXCLUDE = _repeatable("exclude", "REGEX", "Leave out URLs that match", values.regex)
MAXPAGES = _limit("maxpages", "Stop after N documents", None, 1, "global", False)
SITEMAP = switch("sitemap", "Also take the URLs in the site's sitemaps, llms.txt and feeds")
IMAGES = switch("images", "Also store the images that pages show, wherever they are")
GITIGNORE = switch("gitignore", "Leave out what git would ignore, installed packages and caches")
INSTALLED: Option[bool | None] = Option(
    "installed", "Take folders of installed packages and caches, unless git ignores them", default=None)
FILELINKS = switch("filelinks", "Follow symbolic links to files even if they lead out of the starts")
DFS = switch("dfs", "Crawl depth first instead of breadth first")
MAXCHAIN = _number(
    "maxchain", "Follow at most N links in a row between URLs that differ only in numbers or query values", 500, 1)
MAXVARIANTS = _number("maxvariants", "Take at most N query strings for one path", 10000, 1)
MAXREPEATS = _number("maxrepeats", "Leave out a URL whose path has one segment more than N times", 5, 1)
METAROBOTS = switch("metarobots", "Obey noindex and nofollow in robots meta tags")

RENDER = switch("render", "Run a browser on the pages that are empty without JavaScript")
RENDERALL = switch("renderall", "Run a browser on every HTML page")
BROWSER: Option[str | None] = _optional("browser", "PROGRAM", "The Chromium or Chrome to render with", values.nonempty)

# The network.
TRIES = _number("tries", "Try each request at most N times", 3, 1)
ROBOTS = switch("robots", "Obey robots.txt", default=True)
ADDHEADER: Option[tuple[tuple[str, str], ...]] = Option(
    "addheader", "Send 'Name: value' to the starts' hosts only; it is never stored", default=(), metavar="HEADER",
    convert=values.each(values.header), repeatable=True, secret=True)
COOKIES: Option[str | None] = _optional("cookies", "FILE", "Send the cookies in this Netscape cookie file", values.path)
CACERT: Option[str | None] = _optional(
    "cacert", "FILE", "Trust the certificate authorities in this PEM file", values.path)
ALLOWPRIVATE = switch("allowprivate", "Let a public site lead to loopback, private and link-local addresses")
PUBLICONLY = switch("publiconly", "Fetch only by HTTP and HTTPS from public addresses, the starts included")
NETRC = switch("netrc", "Take logins from ~/.netrc", default=True)
ENDVALIDATE = switch("endvalidate", "Make proxies check with the origin server too")
FORCE = switch("force", "Fetch unconditionally, and take what comes, even if it looks like an outage")

# Reading documents.
PDFREADER = _choice("pdfreader", "The library that reads PDF", "pdfium", "pdfium", "pdfminer")
ARCHIVES = switch(
    "archives", "Read the members of archives, the attachments of mails and the objects in Office files", default=True)
OCR = switch("ocr", "Read images, and the pages of a PDF that have no text, with Tesseract")
OCRLANG: Option[str] = Option(
    "ocrlang", "Tesseract's names for the languages to read, such as deu+eng; it implies -ocr", default="eng",
    metavar="LANGUAGES", convert=values.ocr_languages)
CHARSET: Option[str] = Option(
    "charset", "The charset of text that declares none; auto detects it", default="auto", metavar="NAME",
    convert=values.charset)
PARSETIME: Option[float] = Option(
    "parsetime", "Give up reading a document after this long", default=300.0, metavar="SECONDS",
    convert=values.positive_seconds, show=values.show_number)
PARSEMEMORY: Option[int] = Option(
    "parsememory", "Give up reading a document that needs more memory than this", default=4 << 30, metavar="SIZE",
    convert=values.positive_size, show=values.show_size)
CLUSTER: Option[str | None] = _optional(
    "cluster", "ADDRESS", "Read documents on this Dask scheduler's workers", values.nonempty)

Options = tuple[Option[Any], ...]

NETWORK: Options = (
    HOLDOFF, TIMEOUT, TRIES, REDIRECTS, MAXSIZE, SLAVES, UAGENT, ROBOTS, ADDHEADER, COOKIES, CACERT, ALLOWPRIVATE,
    PUBLICONLY, NETRC, ENDVALIDATE, FORCE)
PARSING: Options = (PDFREADER, OCR, OCRLANG, CHARSET, PARSETIME, PARSEMEMORY, CLUSTER)
STEERING: Options = (
    DEPTH, SCOPE, INCLUDE, EXCLUDE, MAXPAGES, SITEMAP, DFS, FOLLOW, LINKTAGS, LINKTEXT, WHILE, SAMEDOMAIN, PLAINURLS,
    SYMLINKS, UNRESTRICTED, PESSIMISTIC, METAROBOTS, MAXCHAIN, MAXVARIANTS, MAXREPEATS)
MESSAGES: Options = (SILENT, VERBOSE)

# fmt: on

ALL: Options = tuple(value for value in list(globals().values()) if isinstance(value, Option))
MANUAL: Options = tuple(option for option in ALL if option.manual)
PIPE: Options = tuple(option for option in ALL if option.scope == "pipe")
SYNTAX: Options = tuple(option for option in ALL if option.scope in ("operator", "local", "test"))
