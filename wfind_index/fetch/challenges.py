"""Bot checks: pages that stand before the real one until a browser has run their script."""

import html
import re
from collections.abc import Mapping

STATUSES = frozenset({403, 405, 429, 503})  # with which one is sent, if not as a success

# Headers by which firewalls announce one: those of Cloudflare, Vercel, AWS and SiteGround.
_ANNOUNCING = ("cf-mitigated", "x-vercel-mitigated", "x-amzn-waf-action", "sg-captcha")
_TITLE = re.compile(rb"<title[^<>]{0,200}>([^<]{0,200})", re.IGNORECASE)
_TITLES = re.compile(
    r"(just a moment|one moment, please|attention required! \| cloudflare|checking (your browser|if the site).*"
    r"|making sure you.re not a bot|client challenge|vercel security checkpoint|ddos-guard|pardon our interruption"
    r"|(ro)?bot (check|verification)|are you a (robot|human)|human verification|verify(ing)? (that )?you are human"
    r"|sucuri website firewall.*)[\s.…!?]*",
    re.IGNORECASE,
)


def is_announced(status: int, fields: Mapping[str, str]) -> bool:
    """`fields` are the response's headers, with names in lower case."""
    if any(fields.get(name, "").lower() in ("challenge", "captcha") for name in _ANNOUNCING):
        return True
    return status in STATUSES and "x-datadome" in fields


def is_challenge_title(title: str) -> bool:
    return bool(_TITLES.fullmatch(title.strip()))


def is_challenge_page(beginning: bytes) -> bool:
    found = _TITLE.search(beginning)
    return bool(found and is_challenge_title(html.unescape(found[1].decode(errors="replace"))))
