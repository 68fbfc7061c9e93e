"""What a site's robots.txt allows, by RFC 9309."""

import re
from collections.abc import Callable

from wfind_index.fetch.attempt import Attempt, printable
from wfind_index.fetch.model import Request, Response, failure
from wfind_index.fetch.reasons import Reason

MAX_ROBOTS = 512 * 1024
MAX_ROBOTS_REDIRECTS = 5

_AGENT = re.compile(r"\s*user[- ]?agent\b\s*:?\s*(\*(?!\S)|[\w.-]*)", re.IGNORECASE)
_RULE = re.compile(r"\s*(?:allow|di[sa]+l+[oa]w)\b", re.IGNORECASE)  # with the misspellings that Protego takes
_PRODUCT = re.compile(r"(?<![^\s(;,])[\w.-]+")


class Robots:
    def __init__(self, answer: Response, uagent: str) -> None:
        self._answer = answer
        self._rules = None
        self.delay: float | None = None
        # RFC 9309 calls a 4xx or too many redirects "unavailable", which allows everything.
        self._unreadable = answer.outcome not in ("ok", "redirect") and not 300 <= answer.status < 500
        if answer.body:
            from protego import Protego
            from w3lib.encoding import read_bom

            encoding, mark = read_bom(answer.body)
            text = answer.body[len(mark or b"") :].decode(encoding or "utf-8", "replace")
            # Half a rule would mean something else.
            lines = text.splitlines()[: -1 if answer.truncated else None]
            self._rules = Protego.parse("\n".join(["User-agent: *", *_lines_for(uagent, lines)]))
            self.delay = self._rules.crawl_delay("*")

    def objection(self, url: str) -> Response | None:
        """The answer to a request that may not be made."""
        if self._unreadable:
            answer = self._answer
            answered = answer.status or answer.reason in (Reason.PRIVATE_ADDRESS, Reason.NOT_PUBLIC)
            reason = Reason.ROBOTS_UNREADABLE if answered else Reason.ROBOTS_UNANSWERED
            return failure(url, reason, answer.cause)._replace(unreachable=answer.unreachable)
        if self._rules is None or self._rules.can_fetch(url, "*"):
            return None
        return failure(url, Reason.ROBOTS_RULE, self._rule(url))

    def _rule(self, url: str) -> str:
        """Protego does not say which rule decided, so this asks its internals, and can do without."""
        try:
            from protego._utils import _quote_path

            path = _quote_path(url)
            rules = self._rules._get_matching_rule_set("*")._rules  # type: ignore[union-attr]
            return next(f'"Disallow: {printable(rule.value._pattern)}"' for rule in rules if rule.value.match(path))
        except (ImportError, AttributeError, StopIteration):
            return "Disallow"


def _lines_for(uagent: str, lines: list[str]) -> list[str]:
    """The lines of the groups that apply. Protego would match part of a product's name, and end a group at any line."""
    products = {"*", *_PRODUCT.findall(uagent.lower())}
    by_agent: dict[str, list[str]] = {}
    group: set[str] = set()
    has_rules = False
    for line in lines:
        if agent := _AGENT.match(line.partition("#")[0]):
            if has_rules:
                group, has_rules = set(), False
            if (name := agent[1].lower()) in products:
                group.add(name)
                by_agent.setdefault(name, [])
        else:
            has_rules = has_rules or bool(_RULE.match(line))
            for name in group:
                by_agent[name].append(line)
    return by_agent[max(by_agent, key=len)] if by_agent else []


def fetch_robots(request: Request, fetch: Callable[[Request, int], Attempt]) -> Attempt:
    """Fetch robots.txt through its redirects."""
    attempt = fetch(request, MAX_ROBOTS)
    for _ in range(MAX_ROBOTS_REDIRECTS):
        if attempt.response.outcome != "redirect":
            break
        attempt = fetch(Request(attempt.response.location, referrer=attempt.response.url), MAX_ROBOTS)
    return attempt
