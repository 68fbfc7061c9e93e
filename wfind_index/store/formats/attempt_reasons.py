"""Format 1 kept only the wording of a failure. Its wordings can no longer change, so they give the reason codes."""

from wfind_index.store.base.connection import Connection

_NO_ROBOTS = "robots.txt could not be read, which forbids the whole site (-norobots): "

# The first pattern that matches wins, so a wording that quotes another comes before it.
_CODES = {
    "the new copy: *": "unreadable-copy",
    "robots.txt says *": "robots-rule",
    f"{_NO_ROBOTS}[0-9][0-9][0-9]*": "robots-unreadable",
    f"{_NO_ROBOTS}*(-allowprivate)": "robots-unreadable",
    f"{_NO_ROBOTS}*": "robots-unanswered",
    "robots.txt asks for *": "crawl-delay",
    "not tried, *": "host-silent",
    "proxy: *": "no-proxy",
    "*: the server asks for a pause *": "retry-after",
    "401 Unauthorized (log in *": "login-needed",
    "* the login as * was refused *": "login-refused",
    "429 Too Many Requests": "rate-limited",
    "550 The server does not allow access": "no-access",
    "* without a valid Location": "no-location",
    "cannot find the host *": "unknown-host",
    "cannot connect to *": "no-connection",
    "the proxy named *": "bad-proxy",
    "timed out after *": "timed-out",
    "the server broke off *": "broken-off",
    "the TLS certificate *": "untrusted",
    "TLS failed: *": "tls-failed",
    "the server does not offer *": "no-tls",
    "the fetcher was closed": "closed",
    "unexpected *": "unexpected",
    "the answer is not valid HTTP *": "not-http",
    "the connection closed in *": "headers-cut",
    "the body was cut short, *": "body-cut",
    "the file was cut short: *": "file-cut",
    "the * body was cut short": "coding-cut",
    "the body is not the *": "wrong-coding",
    "the server used a Content-Encoding *": "unasked-coding",
    "the * body is past the limit *": "coding-bomb",
    "larger than the limit *": "too-large",
    "the * is larger than the limit *": "flood",
    "no end after *": "endless",
    "a redirect loop, *": "redirect-loop",
    "a redirect to a *": "redirect-scheme",
    "it asks not to be indexed *": "noindex",
    "a public site points at *": "private-address",
    "*: URLs cannot be fetched": "scheme",
    "in the URL group blacklist": "blacklisted",
    "a web page never leads *": "web-to-file",
    "the file is on another machine": "other-machine",
    "an FTP name or login *": "line-break",
    "dead symbolic link": "dead-symlink",
    "not a regular file": "special-file",
    "its folder is missing; *": "folder-missing",
    "the folder is empty; *": "unmounted",
    "the server sent no document *": "no-document",
    "the server says 304 *": "no-copy",
}


def add_reason_codes(store: Connection) -> None:
    worded = " ".join("WHEN cause GLOB ? THEN ?" for _ in _CODES)
    store.write(
        f"UPDATE fetches SET reason = CASE WHEN outcome = 'gone' THEN 'not-found' {worded}"
        " WHEN status THEN 'http-status' WHEN cause GLOB '[0-9][0-9][0-9]*' THEN 'ftp-reply' ELSE 'system-error' END"
        " WHERE cause != ''",
        *(value for pair in _CODES.items() for value in pair),
    )
    store.write(
        "UPDATE fetches SET details = json_array(substr(cause, ?)) WHERE cause GLOB ?",
        len(_NO_ROBOTS) + 1,
        f"{_NO_ROBOTS}*",
    )
