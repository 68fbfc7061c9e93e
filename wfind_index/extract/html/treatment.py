"""The kind and the aspects that an element's tag, class, id, ARIA role and style give it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wfind_index.extract.html import classes as known
from wfind_index.extract.html import roles
from wfind_index.extract.html.links import Attributes
from wfind_index.extract.html.styles import look_of

# Few elements have any of these. The others are treated by their tag and class alone.
TELLING = frozenset(
    ("id", "role", "style", "hidden", "popover", "aria-label", "aria-hidden", "data-cfemail", roles.READ_AS)
)

REGIONS = frozenset((roles.MAIN, roles.CONTENT, roles.MENU, roles.LIKELY_MENU, roles.LANDMARK))

_CONTAINERS = frozenset(("div", "section", "aside", "ul", "ol", "table", "td", "details", "form", "p", "dl", "center"))
_INLINE = frozenset(("span", "a", "small", "i", "b", "em", "strong", "code"))
_MAY_BE_CODE = ("div", "p", "code", "samp", "section", "blockquote")
_MAY_BE_FORMULA = ("span", "div", "p", "code", "img", "math-renderer")
_ICON_TAGS = ("i", "span", "svg")

_ASPECT_OF_TAG = {
    **dict.fromkeys(("rt", "rp", "datalist", "audio", "video"), roles.UNSEEN),
    **dict.fromkeys(("iframe", "noembed", "dialog", "template"), roles.NEVER_SHOWN),
    **dict.fromkeys(("del", "s", "strike"), roles.STRUCK),
    **dict.fromkeys(("header", "footer", "aside"), roles.LANDMARK),
    "noscript": roles.WITHOUT_SCRIPTS,
    "button": roles.CONTROL,
    "svg": roles.ICON,
    "nav": roles.MENU,
    "main": roles.MAIN,
    "sup": roles.RAISED,
}
_ASPECT_OF_ROLE = {
    **dict.fromkeys(("navigation", "banner", "contentinfo", "search", "menubar", "doc-toc"), roles.MENU),
    **dict.fromkeys(("complementary", "toolbar", "menu", "dialog"), roles.LIKELY_MENU),
    "tab": roles.APART,
    "button": roles.CONTROL,
    "tablist": roles.TABS,
    "tooltip": roles.UNSEEN,
    "img": roles.ICON,
    "deletion": roles.STRUCK,
    "main": roles.MAIN,
    "doc-noteref": roles.RAISED,
}
_KIND_OF_ROLE = {
    "heading": "h2", "table": "table", "row": "tr", "cell": "td", "columnheader": "th", "rowheader": "th",
    "note": roles.NOTE,
}  # fmt: skip
_IN_CODE = (
    roles.UNSEEN,
    roles.LINE_NUMBER,
    roles.SPOKEN,
    roles.COPY_BUTTON,
    roles.CONTROL,
    roles.TOOLTIP,
    roles.REMARK,
)
_APART = re.compile(
    r"(?:^|[-_ ])(?:badge|pill|chip|stab|since|where|classifier|mlabel|tab|tabs|btn|button|block|label)(?: |$)",
    re.IGNORECASE,
)
_GAPS = re.compile(r"(?:^| )(?:(?:gap|gap-x|space-x)-[1-9]|justify-(?:content-)?between)")  # as utility classes
_COPIES = re.compile(r"copy(?!right)|clipboard", re.IGNORECASE)
_CODE_BLOCK = re.compile(r"code[-_]?(?:block|snippet|sample|listing)$", re.IGNORECASE)
_NAMES_CODE = re.compile(r"code|mono", re.IGNORECASE)
_ICON = re.compile(r"icon|emoji|\bfa-|\bbi-")
_MENU_WORDS = re.compile(
    r"nav(?:igation|bar|box|header|footer|path|links)?|(?:side|top|menu|tool|foot)bar|sphinxsidebar|(?:main|sub|search)?menu"
    r"|(?:side|top|sub)nav|breadcrumbs?|toc|footer|masthead|banner|pagination|pager|cookies?|skip|catlinks|printfooter"
    r"|announcement|feedback"
)
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+")
# With one of these, a name tells of the element's surroundings: has-sidebar, nav-content.
_NOT_MENU_WORDS = frozenset(("has", "with", "no", "content", "tabs", "section", "layout", "level"))
_MENU_PHRASES = re.compile(
    r"(?:site|page|global|top)header|edit(?:this)?(?:page|link)|lastupdated|tableofcontents|onthispage"
)
_CONTENT_ID = re.compile(r"(?:main|docs?|api|page|primary|body)[-_]?content|main", re.IGNORECASE)


class Reading(NamedTuple):
    kind: str
    aspects: tuple[str, ...] = ()  # from the outermost


@lru_cache(maxsize=1024)
def by_names(tag: str, classes: str, role: str, in_code: bool) -> Reading:
    """Of the aspects that its names give it, the first that makes it a region counts, and the first other."""
    names, role_names = classes.split(), role.lower().split()
    aspects = [known.ASPECTS[name] for name in names if name in known.ASPECTS]
    aspects += [_ASPECT_OF_ROLE[name] for name in role_names if name in _ASPECT_OF_ROLE]
    if _COPIES.search(f"{tag} {classes}"):
        aspects.insert(0, roles.COPY_BUTTON if tag == "button" else roles.CONTROL)
    if in_code:  # where a class is a highlighter's name for a token
        aspect = next((aspect for aspect in aspects if aspect in _IN_CODE), "") or _in_code(tag, names)
        return Reading(tag, _distinct(aspect or _ASPECT_OF_TAG.get(tag, "")))
    kind = _kind(tag, names, role_names)
    if roles.OWN_LINES in aspects and kind in _MAY_BE_CODE and _NAMES_CODE.search(classes):
        return Reading(roles.CODE_BOX)
    aspects += _hinted(tag, classes)
    of_tag = _ASPECT_OF_TAG.get(kind, "")
    region = next((aspect for aspect in aspects if aspect in REGIONS), "")
    if of_tag in REGIONS:
        region, of_tag = of_tag if region in ("", roles.LIKELY_MENU) else region, ""
    return Reading(kind, _distinct(region, next((aspect for aspect in aspects if aspect not in REGIONS), ""), of_tag))


def _distinct(*aspects: str) -> tuple[str, ...]:
    return tuple(filter(None, dict.fromkeys(aspects)))


def _hinted(tag: str, classes: str) -> Iterator[str]:
    """By words that many generators use in their classes."""
    if tag == "span" and classes == "lang":
        yield roles.LANGUAGE
    if tag in _ICON_TAGS and _ICON.search(classes):
        yield roles.ICON
    if tag in _INLINE and _APART.search(classes):
        yield roles.APART
    if tag == "a" and "skip" in classes.lower():
        yield roles.MENU
    if tag in _CONTAINERS and "section" not in (names := classes.split()) and any(map(_names_a_menu, names)):
        yield roles.LIKELY_MENU
    if _GAPS.search(classes):
        yield roles.SPACED


def _in_code(tag: str, names: list[str]) -> str:
    if tag in ("button", "summary") or known.HIDDEN_LINES.intersection(names):
        return roles.UNSEEN
    if known.CODE_LINES.intersection(names):
        return next((known.CHANGED_LINES[name] for name in names if name in known.CHANGED_LINES), roles.CODE_LINE)
    return roles.CODE_LINE if tag == "code" and any("language-" in name for name in names) else ""


def _kind(tag: str, names: list[str], role_names: list[str]) -> str:
    kinds = [known.KINDS[name] for each in names for name in (each, f"{tag}.{each}") if name in known.KINDS]
    if tag in ("div", "aside"):
        kinds += [known.BLOCK_KINDS[name] for name in names if name in known.BLOCK_KINDS]
        kinds += [_KIND_OF_ROLE[name] for name in role_names if name in _KIND_OF_ROLE]
    if tag in _MAY_BE_CODE and any(map(_CODE_BLOCK.search, names)):
        kinds.append(roles.CODE_BOX)
    if "checkbox" in role_names:
        kinds.append("input")
    fitting = (kind for kind in kinds if kind not in (roles.FORMULA, roles.DRAWN_FORMULA) or tag in _MAY_BE_FORMULA)
    return next(fitting, tag)


def by_attributes(tag: str, attributes: Attributes, in_code: bool) -> Reading:
    """For an element that has a TELLING attribute."""
    classes = attributes.get("class") or ""
    if "data-cfemail" in attributes:
        return Reading(roles.MASKED)
    if read_as := attributes.get(roles.READ_AS):
        return Reading(read_as)
    usual, look = by_names(tag, classes, attributes.get("role") or "", in_code), look_of(attributes.get("style") or "")
    hidden = look.hidden or "hidden" in attributes
    if in_code:
        left_out = hidden or look.unselectable or attributes.get("aria-hidden") == "true"
        return Reading(tag, (roles.UNSEEN,)) if left_out else usual
    if "popover" in attributes or hidden:
        aspect = roles.NEVER_SHOWN if "popover" in attributes else roles.HIDDEN
    elif look.own_lines and usual.kind in _MAY_BE_CODE and (look.code or _NAMES_CODE.search(classes)):
        return Reading(roles.CODE_BOX, usual.aspects)
    elif look.struck or look.own_lines:
        aspect = roles.STRUCK if look.struck else roles.OWN_LINES
    elif tag in _ICON_TAGS and "aria-label" in attributes:
        aspect = roles.ICON
    elif tag == "div" and known.NOTE_STYLE in (attributes.get("style") or ""):
        return Reading(roles.NOTE, usual.aspects)
    else:
        return usual
    return Reading(usual.kind, _distinct(aspect, *usual.aspects))


def aspect_of_id(tag: str, name: str, classes: str) -> str:
    """The id of a section is no signal: it is made from the heading."""
    if tag not in _CONTAINERS:
        return ""
    if _CONTENT_ID.fullmatch(name):
        return roles.CONTENT
    is_section = tag == "section" or "sect" in classes
    return roles.LIKELY_MENU if not is_section and (name == "header" or _names_a_menu(name)) else ""


@lru_cache(maxsize=4096)
def _names_a_menu(name: str) -> bool:
    if name in known.NO_MENUS:
        return False
    words = [word.lower() for word in _NAME_PARTS.findall(name)]
    if _MENU_PHRASES.search("".join(words)):
        return True
    return any(map(_MENU_WORDS.fullmatch, words)) and not _NOT_MENU_WORDS.intersection(words)
