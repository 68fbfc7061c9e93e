"""Secrets in a URL's query, such as access_token. A start is stored and shown with HIDDEN in the place of each."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import origin, without_password

HIDDEN = "REDACTED"

PARAMETER = re.compile(r"(?<=[?&;])([\w.%\[\]-]++)=([^&#\s]++)")
_SECRET_NAME = re.compile(
    r"""(?!.*(?:page|next|prev|continu|cursor|sync|skip|delta))  # these tokens only name a place in a list
        (?: .+(?:token|secret|password|passwd|signature|credential|sessionid|sessid)
          | .*(?:api|access|auth|secret|private|subscription|license|developer|app|feed|rss|rl)key
          | secret | password | passwd | pwd | jwt | bearer | authorization | sessionid )""",
    re.VERBOSE,
)
_DOUBTFUL_NAMES = ("token", "key", "auth", "sig", "signature", "session", "sid", "pass", "hmac")
# Not all of these are secrets, but a server makes them up for each request or session.
_PASSING = re.compile(
    r"(?i)(?<=[?&;])([\w.-]{0,40}(?:[cx]srf|nonce|sesskey|sess_?id|session_?id)[\w-]{0,20}|expires|x-amz-date|_)=[^&#?]*"
)


def _is_secret(name: str, value: str) -> bool:
    name = re.sub("[^a-z]", "", unquote(name).lower())
    if name in _DOUBTFUL_NAMES:  # key=intro names a page
        return _is_distinctive(value) if name == "key" else len(value) >= 6
    return bool(_SECRET_NAME.fullmatch(name))


def _is_distinctive(value: str) -> bool:
    """Whether it is unlikely to be a word, a number or a page's name."""
    pieces = re.split("[-_.]", value)
    return any(len(one) >= 8 and not one.isdigit() and (len(one) >= 20 or not one.isalpha()) for one in pieces)


def tokens_in(url: str) -> dict[str, str]:
    """By name, both as written."""
    found = PARAMETER.findall(url.partition("#")[0]) if "?" in url and not is_local(url) else []
    return {name: value for name, value in found if value != HIDDEN and _is_secret(name, value)}


def without_tokens(text: str) -> str:
    """A URL, or any text with URLs in it."""
    if "?" not in text:
        return text
    return PARAMETER.sub(lambda found: f"{found[1]}={HIDDEN}" if _is_secret(*found.groups()) else found[0], text)


def without_passing_values(href: str) -> str:
    """What two requests for a page agree on, of a link in it."""
    return _PASSING.sub(rf"\1={HIDDEN}", without_tokens(href)) if "=" in href else href


def without_secrets(message: str) -> str:
    return without_tokens(without_password(message))


def token_needed(url: str, name: str) -> str:
    """An entry of a saved crawl's `secrets`."""
    return f"login {origin(url)}/?{name}=..."


def spellings(tokens: Mapping[str, str]) -> dict[str, str]:
    """How a site may repeat these, each with what is to stand in its place; the longest first."""
    found: dict[str, str] = {}
    for name, value in tokens.items():
        # A short or plain one could also be a word of the page.
        written = [value] if _is_distinctive(value) or len(value) >= 20 else [f"{name}={value}"]
        written += [unquote(written[0]), quote(written[0], safe=""), quote(unquote(written[0]), safe="")]
        found |= dict.fromkeys(written, HIDDEN if written[0] == value else f"{name}={HIDDEN}")
    return dict(sorted(found.items(), key=lambda item: -len(item[0])))


def hide(text: str, replacements: Mapping[str, str]) -> str:
    for secret, shown in replacements.items():
        text = text.replace(secret, shown)
    return text


def hide_in_body(body: bytes, replacements: Mapping[str, str]) -> bytes:
    """A binary file stays as it is, since its offsets and checksums would break."""
    if body.startswith(b"%PDF") or b"\0" in body[:1024]:
        return body
    for secret, shown in replacements.items():
        body = body.replace(secret.encode(), shown.encode())
    return body
