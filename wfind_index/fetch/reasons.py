"""Why a URL gave no document. Code decides by the reason; its wording is only for people."""

from enum import Enum
from typing import Literal

Outcome = Literal[
    "ok",  # a document; it has a body unless only its headers were asked for, or it is huge and unreadable
    "unchanged",  # the validators still hold
    "folder",  # a local or FTP directory
    "redirect",
    "gone",  # 404, 410, or a file that certainly does not exist
    "failed",
    "forbidden",  # by robots.txt
    "refused",  # by us: a public site pointed at a private address, or the scheme is not one we fetch
    "deferred",  # the server asked us to come back later than we wait
]

_NO_ROBOTS = "robots.txt could not be read, which forbids the whole site (-norobots): {}"


class Reason(Enum):
    """Indexes store the codes, so a code never changes. A wording of "{}" alone is the source's own words."""

    outcome: Outcome
    wording: str

    def __new__(cls, code: str, outcome: Outcome = "failed", wording: str = "") -> "Reason":
        reason = object.__new__(cls)
        reason._value_, reason.outcome, reason.wording = code, outcome, wording
        return reason

    def message(self, *details: object) -> str:
        return self.wording.format(*details)

    NONE = "", "ok", ""

    # The source says no.
    NOT_FOUND = "not-found", "gone", "{}"
    NO_SUCH_START = "no-such-start", "gone", "no such file or folder; a site's URL begins with http:// or https://"
    HTTP_STATUS = "http-status", "failed", "{}"
    FTP_REPLY = "ftp-reply", "failed", "{}"
    SYSTEM_ERROR = "system-error", "failed", "{}"
    LOGIN_NEEDED = "login-needed", "failed", "401 Unauthorized (log in with ~/.netrc, -addheader or -cookies){}"
    LOGIN_REFUSED = "login-refused", "failed", "{} the login as {} was refused (give one in the URL or ~/.netrc){}"
    NO_ACCESS = "no-access", "failed", "550 The server does not allow access"
    BOT_CHECK = "bot-check", "failed", "{}: a bot check, which only a browser can pass (-cookies)"
    RATE_LIMITED = "rate-limited", "deferred", "429 Too Many Requests"
    RETRY_AFTER = "retry-after", "deferred", "{}: the server asks for a pause of {} s, past the limit of {} s"

    # The connection.
    UNKNOWN_HOST = "unknown-host", "failed", "cannot find the host {}"
    NO_CONNECTION = "no-connection", "failed", "cannot connect to {}: {}"
    NO_PROXY = "no-proxy", "failed", "proxy: {}"
    BAD_PROXY = "bad-proxy", "failed", "the proxy named in the environment is not a valid http:// or https:// URL"
    HOST_SILENT = "host-silent", "failed", "not tried, as the host has stopped answering: {}"
    TIMED_OUT = "timed-out", "failed", "timed out after {} s (-timeout)"
    BROKEN_OFF = "broken-off", "failed", "the server broke off the connection"
    UNTRUSTED = "untrusted", "failed", "the TLS certificate is not trusted: {} (-cacert)"
    TLS_FAILED = "tls-failed", "failed", "TLS failed: {}"
    NO_TLS = "no-tls", "failed", "the server does not offer FTP over TLS"
    CLOSED = "closed", "failed", "the fetcher was closed"
    UNEXPECTED = "unexpected", "failed", "unexpected {}"

    # An answer that is damaged, or past a limit.
    NOT_HTTP = "not-http", "failed", "the answer is not valid HTTP ({})"
    HEADERS_CUT = "headers-cut", "failed", "the connection closed in the middle of the headers"
    BODY_CUT = "body-cut", "failed", "the body was cut short, or its length is misstated"
    FILE_CUT = "file-cut", "failed", "the file was cut short: {} of {} bytes"
    CODING_CUT = "coding-cut", "failed", "the {} body was cut short"
    WRONG_CODING = "wrong-coding", "failed", "the body is not the {} data that Content-Encoding says it is"
    UNASKED_CODING = "unasked-coding", "failed", "the server used a Content-Encoding that was not asked for: {}"
    CODING_BOMB = "coding-bomb", "failed", "the {} body is past the limit of its size or of {} members"
    TOO_LARGE = "too-large", "failed", "larger than the limit of {} MiB (-maxsize keeps the beginning)"
    FLOOD = "flood", "failed", "the {} is larger than the limit of {} MiB"
    ENDLESS = "endless", "failed", "no end after the limit of {} s (-maxsize keeps the beginning)"
    BAD_RECORD = "bad-record", "failed", "{}"  # of a WARC file

    # Redirects.
    NO_LOCATION = "no-location", "failed", "{} without a valid Location"
    TOO_MANY_REDIRECTS = "too-many-redirects", "failed", "more than {} redirects (-redirects)"
    REDIRECT_LOOP = "redirect-loop", "failed", "a redirect loop, or more than {} redirects: the limit (-redirects)"
    OTHER_ENGINE = "other-engine", "failed", "it redirects to {}, which is not an engine that you named"
    REDIRECT_SCHEME = "redirect-scheme", "refused", "a redirect to a {}: URL is never followed"

    # What a site asks of robots.
    ROBOTS_RULE = "robots-rule", "forbidden", "robots.txt says {} (-norobots)"
    ROBOTS_UNREADABLE = "robots-unreadable", "forbidden", _NO_ROBOTS
    ROBOTS_UNANSWERED = "robots-unanswered", "forbidden", _NO_ROBOTS  # so the whole host is as good as dead
    NOINDEX = "noindex", "forbidden", "it asks not to be indexed (-metarobots)"
    CRAWL_DELAY = (
        "crawl-delay",
        "deferred",
        "robots.txt asks for a Crawl-delay of {0} s, past the limit of {1} s (-holdoff {0} waits that long)",
    )

    # Our own rules.
    PRIVATE_ADDRESS = "private-address", "refused", "a public site points at {}, a private address (-allowprivate)"
    NOT_PUBLIC = "not-public", "refused", "{} is not on the public web (-publiconly)"
    SCHEME = "scheme", "refused", "{}: URLs cannot be fetched"
    BLACKLISTED = "blacklisted", "refused", "in the URL group blacklist"
    CREDENTIAL = "credential", "refused", "it is a credential"
    WEB_TO_FILE = "web-to-file", "refused", "a web page never leads to a local file"
    OTHER_MACHINE = "other-machine", "refused", "the file is on another machine"
    LINE_BREAK = "line-break", "refused", "an FTP name or login cannot hold a line break"

    # Local files.
    DEAD_SYMLINK = "dead-symlink", "failed", "dead symbolic link"
    SPECIAL_FILE = "special-file", "failed", "not a regular file"
    FOLDER_MISSING = "folder-missing", "failed", "its folder is missing; is the disk mounted?"
    UNMOUNTED = "unmounted", "failed", "the disk of {} seems not to be mounted (-force takes the folder as it is)"

    # The browser. A page that it could not draw is stored as it came, with one of these for a warning.
    PAGE_HANGS = "page-hangs", "failed", "it hangs in the browser (-timeout, -parsetime)"
    PAGE_CRASHED = "page-crashed", "failed", "it crashed in the browser: {}"
    NOTHING_DRAWN = "nothing-drawn", "failed", "the browser drew no text: {}"
    DRAWN_IN_PART = "drawn-in-part", "failed", "the browser drew it without {}: {}"
    NEEDS_BROWSER = "needs-browser", "failed", "it is empty without a browser (-render)"

    # An answer that may not replace the stored copy.
    UNREADABLE_COPY = "unreadable-copy", "failed", "the new copy: {}"
    WALL = "wall", "failed", "many URLs of the site now give one and the same page (-force takes it)"
    EMPTIED = "emptied", "failed", "the page is now empty (-force takes it)"
    CUT_PAGE = "cut-page", "failed", "only the first part of the page came (-force takes it)"
    LOGIN_PAGE = "login-page", "failed", "a login came in place of the page (-cookies, -addheader; -force takes it)"
    DATA_DENIED = "data-denied", "failed", "the page's data now needs a login (-cookies, -addheader; -force takes it)"
    OUTAGE_PAGE = "outage-page", "failed", "a notice of an outage came in place of the page (-force takes it)"
    BOT_PAGE = "bot-page", "failed", "a bot check came in place of the page (-force takes it)"
    NO_DOCUMENT = "no-document", "failed", "the server sent no document ({}; -force takes that)"
    NO_COPY = "no-copy", "failed", "the server says 304 Not Modified, but we have no copy"
