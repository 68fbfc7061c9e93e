"""The kind and the aspect that an element's class, id, ARIA role and style give it."""

import re
from functools import lru_cache

from wfind_index.extract.html import classes as known
from wfind_index.extract.html import roles
from wfind_index.extract.html.links import Attributes
from wfind_index.extract.html.styles import look_of

# Few elements have any of these. The others are treated by their tag and class alone.
TELLING = frozenset(
    ("id", "role", "style", "hidden", "popover", "aria-label", "aria-hidden", "data-cfemail", roles.READ_AS)
)

_CONTAINERS = frozenset(("div", "section", "aside", "ul", "ol", "table", "td", "details", "form", "p", "dl", "center"))
_INLINE = frozenset(("span", "a", "small", "i", "b", "em", "strong", "code"))
_MAY_BE_CODE = ("div", "p", "code", "samp", "section", "blockquote")
_ICON_TAGS = ("i", "span", "svg")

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
_IN_CODE = (roles.UNSEEN, roles.LINE_NUMBER, roles.SPOKEN, roles.COPY_BUTTON, roles.CONTROL, roles.TOOLTIP)
_ABOVE_HIDING = (roles.MAIN, roles.MENU, roles.UNSEEN, roles.TABS)
_APART = re.compile(
    r"(?:^|[-_ ])(?:badge|pill|chip|stab|since|where|classifier|mlabel|tab|tabs|btn|button|block|label)(?: |$)",
    re.IGNORECASE,
)
_COPIES = re.compile(r"copy(?!right)|clipboard", re.IGNORECASE)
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


@lru_cache(maxsize=1024)
def kind_and_aspect(tag: str, classes: str, role: str, in_code: bool) -> tuple[str, str]:
    names, role_names = classes.split(), role.lower().split()
    aspects = [known.ASPECTS[name] for name in names if name in known.ASPECTS]
    aspects += [_ASPECT_OF_ROLE[name] for name in role_names if name in _ASPECT_OF_ROLE]
    if _COPIES.search(f"{tag} {classes}"):
        aspects.insert(0, roles.COPY_BUTTON if tag == "button" else roles.CONTROL)
    if in_code:  # where a class is a highlighter's name for a token
        return tag, next((aspect for aspect in aspects if aspect in _IN_CODE), "") or _in_code(tag, names)
    if tag == "span" and classes == "lang":
        aspects.append(roles.LANGUAGE)
    if tag in _ICON_TAGS and _ICON.search(classes):
        aspects.append(roles.ICON)
    if tag in _INLINE and _APART.search(classes):
        aspects.append(roles.APART)
    if tag == "a" and "skip" in classes.lower():
        aspects.insert(0, roles.MENU)
    if tag in _CONTAINERS and "section" not in names and any(map(_names_a_menu, names)):
        aspects.append(roles.LIKELY_MENU)
    return _kind(tag, names, role_names), aspects[0] if aspects else ""


def _in_code(tag: str, names: list[str]) -> str:
    if tag == "button":
        return roles.UNSEEN
    if known.CODE_LINES.intersection(names):
        return next((known.CHANGED_LINES[name] for name in names if name in known.CHANGED_LINES), roles.CODE_LINE)
    return roles.CODE_LINE if tag == "code" and any("language-" in name for name in names) else ""


def _kind(tag: str, names: list[str], role_names: list[str]) -> str:
    kinds = [known.KINDS[name] for each in names for name in (each, f"{tag}.{each}") if name in known.KINDS]
    if tag in ("div", "aside"):
        kinds += [known.BLOCK_KINDS[name] for name in names if name in known.BLOCK_KINDS]
        kinds += [_KIND_OF_ROLE[name] for name in role_names if name in _KIND_OF_ROLE]
    if "checkbox" in role_names:
        kinds.append("input")
    if kinds and kinds[0] is roles.FORMULA and tag not in ("span", "div", "p", "code", "img", "math-renderer"):
        return tag
    return kinds[0] if kinds else tag


def told(tag: str, attributes: Attributes, in_code: bool) -> tuple[str, str]:
    """The kind and the aspect of an element that has a TELLING attribute."""
    kind, aspect = kind_and_aspect(tag, attributes.get("class") or "", attributes.get("role") or "", in_code)
    if "data-cfemail" in attributes:
        return roles.MASKED, ""
    if read_as := attributes.get(roles.READ_AS):
        return read_as, ""
    look = look_of(attributes.get("style") or "")
    hidden = look.hidden or "hidden" in attributes
    if in_code:
        left_out = hidden or look.unselectable or attributes.get("aria-hidden") == "true"
        return kind, roles.UNSEEN if left_out else aspect
    if "popover" in attributes or (hidden and aspect not in _ABOVE_HIDING):
        return kind, roles.NEVER_SHOWN if "popover" in attributes else roles.HIDDEN
    if look.code and kind in _MAY_BE_CODE:
        return roles.CODE_BOX, aspect
    if look.struck or (look.own_lines and not aspect):
        return kind, roles.STRUCK if look.struck else roles.OWN_LINES
    return kind, roles.ICON if tag in _ICON_TAGS and "aria-label" in attributes and not aspect else aspect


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
    words = [word.lower() for word in _NAME_PARTS.findall(name)]
    if _MENU_PHRASES.search("".join(words)):
        return True
    return any(map(_MENU_WORDS.fullmatch, words)) and not _NOT_MENU_WORDS.intersection(words)
