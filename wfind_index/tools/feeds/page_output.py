"""Writing a list of entries to be included in a web page or a TWiki topic."""

import re
from html import escape

from wfind_index.tools.feeds.cleaning import headline, text_of
from wfind_index.tools.feeds.dates import iso_day, iso_moment
from wfind_index.tools.feeds.model import Feed

_NOTICE = "<!-- Written by wfind-index feed. Changes made here are lost at its next run. -->"
_LABEL = re.compile(r"(?:\d{8}|undated)-\d+")
_TWIKI_SYNTAX = re.compile(r"""[%$<>&"\[\]|*_=!#\\@:~^{}]""")


def html(feed: Feed) -> bytes:
    """All ASCII, since the page that includes it may have any charset."""
    lines = [_NOTICE, '<ul class="feed">']
    for entry in feed.entries:
        label = entry.extra.get("label", "")  # what a SiteNews item's link points to
        lines.append(f'<li id="{label}">' if _LABEL.fullmatch(label) else "<li>")
        title = escape(headline(entry), quote=False)
        if entry.url:
            lines.append(f'  <a class="title" href="{escape(entry.url)}">{title}</a>')
        elif entry.title:
            lines.append(f'  <span class="title">{title}</span>')
        if entry.date is not None:
            lines.append(f'  <time datetime="{iso_moment(entry.date)}">{iso_day(entry.date)}</time>')
        if entry.author:
            lines.append(f'  <span class="author">{escape(entry.author, quote=False)}</span>')
        if entry.summary:
            lines.append(f'  <section class="summary">{entry.summary}</section>')
        lines.append("</li>")
    return "\n".join([*lines, "</ul>\n"]).encode("ascii", "xmlcharrefreplace")


def twiki(feed: Feed) -> bytes:
    lines = [_NOTICE, "<noautolink>", *([f"---++ {_twiki_text(feed.title)}"] if feed.title else [])]
    for entry in feed.entries:
        title = _twiki_text(headline(entry))
        # Not [[url][title]], in which a URL's escapes could be read as %VARIABLES%.
        link = f'<a href="{_twiki_text(entry.url)}">{title}</a>' if entry.url else title
        details = ", ".join(filter(None, (iso_day(entry.date), _twiki_text(entry.author))))
        lines.append(f"   * {link} ({details})" if details else f"   * {link}")
        if entry.title and (summary := text_of(entry.summary)):
            lines.append(f"      * {_twiki_text(summary)}")
    return "\n".join([*lines, "</noautolink>\n"]).encode("ascii", "xmlcharrefreplace")


def _twiki_text(text: str) -> str:
    return _TWIKI_SYNTAX.sub(lambda found: f"&#{ord(found[0])};", text)
