"""What shows, from one new copy and the stored one alone, that the new one is not the page."""

import re
from collections import Counter
from urllib.parse import parse_qsl, unquote, urlsplit

from wfind_index.crawl.good_copies.pages import Page
from wfind_index.fetch.reasons import Reason
from wfind_index.store.content.profiles import title_parts
from wfind_index.store.history.survival import MOST_COMPARED, kept_share
from wfind_index.text.words import words

LONGEST_NOTICE = 200  # words

_CLOSED = re.compile(rb"(?i)</(?:body|html)\s*>")
_PASSWORD_FIELD = re.compile(rb"""(?i)<input\b[^<>]{0,500}\btype\s*=\s*["']?password""")
_LOGIN_ADDRESS = re.compile(
    r"(?i)[/._](?:log[-_]?[io]n|sign[-_]?[io]n|sso|saml2?|oauth2?|authorize|sessions?/new)(?:[/.;]|$)"
)
# These three see folded words with a space between them.
_LOGIN_TITLE = re.compile(
    r"(?:(?:log|sign) ?[io]n|anmeld(?:en|ung)|connexion|se connecter|iniciar sesion|accedi|inloggen|вход"
    r"|ロ グ イ ン|登 录|로그인)(?: to .*| required)?|access denied|unauthori[sz]ed|authentication required"
)
_LOGIN_TEXT = re.compile(
    r"please (?:log|sign) ?in|(?:log|sign) ?in to (?:continue|view|read|see|access)"
    r"|(?:must|need to) be (?:logged|signed) in|your session (?:has )?(?:expired|timed out)"
)
_OUTAGE_TEXT = re.compile(
    r"(?:down for|under|undergoing) (?:scheduled )?maintenance|(?:service|temporarily) unavailable"
    r"|error establishing a database connection"
)


def breakage(old: Page, new: Page) -> Reason | None:
    """What is wrong with the new copy, however many words it keeps."""
    return Reason.EMPTIED if _has_emptied(old, new) else Reason.CUT_PAGE if _is_cut(old, new) else None


def _has_emptied(old: Page, new: Page) -> bool:
    if not new.facts.size:
        return old.facts.size > 0
    had_body = old.facts.words > 0 and not _is_only_title(old)
    return had_body and new.facts.readable and (not new.facts.words or _is_only_title(new)) and not new.onward


def _is_only_title(page: Page) -> bool:
    return page.facts.type == "text/html" and page.text.split() == page.facts.title.split()


def _is_cut(old: Page, new: Page) -> bool:
    """A page that its author shortened still ends as it did: with its closing tags, or with a whole line."""
    if new.facts.words >= old.facts.words or new.facts.size >= old.facts.size or new.onward:
        return False
    is_html = old.facts.type == "text/html"
    if is_html and _CLOSED.search(old.data):
        breaks_off = not _CLOSED.search(new.data)
    else:
        mid_line = old.data.endswith(b"\n") and not new.data.endswith(b"\n")
        breaks_off = mid_line or 2 * new.facts.words <= old.facts.words
    return breaks_off and (old.data.startswith(new.data) or (is_html and _reads_like_the_beginning(old, new)))


def _reads_like_the_beginning(old: Page, new: Page) -> bool:
    """For a page whose bytes differ each time, or that ends in the message of the script that died."""
    ending, length = new.text.rstrip()[-40:], min(len(new.text), MOST_COMPARED)
    stops_early = ending in old.text or new.facts.words < 0.9 * old.facts.words
    if not stops_early or old.text.rstrip().endswith(ending):
        return False  # closing tags are optional, and a minifier drops them
    return kept_share(Counter(words(new.text[:length])), Counter(words(old.text[:length]))) > 0.7


def notice(old: Page, new: Page, furniture: Counter[str]) -> Reason | None:
    """What a copy that is no edit plainly is instead. A sign that the old copy had too means nothing."""
    if (new.tally - furniture).total() > LONGEST_NOTICE:
        return None
    if _login_signs(new, old.url) - _login_signs(old, old.url):
        return Reason.LOGIN_PAGE
    is_down, was_down = (_OUTAGE_TEXT.search(" ".join(page.words)) for page in (new, old))
    return Reason.OUTAGE_PAGE if is_down and not was_down else None


def _login_signs(page: Page, wanted: str) -> set[str]:
    titles = [*title_parts(page.facts.title), *(page.text[start:end] for _, start, end in page.details.headings[:1])]
    addresses = [urlsplit(url) for url in (page.url, *page.onward)]
    given = {unquote(value).partition("?")[0] for address in addresses for _, value in parse_qsl(address.query)}
    signs = {
        "field": _PASSWORD_FIELD.search(page.data),
        "title": any(_LOGIN_TITLE.fullmatch(" ".join(words(title))) for title in titles),
        "text": _LOGIN_TEXT.search(" ".join(page.words)),
        "address": any(_LOGIN_ADDRESS.search(f"/{address.netloc}{address.path}") for address in addresses),
        "return address": given & {unquote(wanted.partition("?")[0]), unquote(urlsplit(wanted).path)},
    }
    return {name for name, found in signs.items() if found}
