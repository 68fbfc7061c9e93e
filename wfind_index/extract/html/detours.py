"""Content that a script would put in its place: what React streams late, and what Cloudflare masks as an address."""

import re
from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from wfind_index.extract.html.dom import siblings
from wfind_index.extract.html.links import Attributes
from wfind_index.extract.html.page import DONE, Closer, Page

# $RC and $RR fill a boundary, naming it first. $RS fills a place within one, naming the content first.
_MOVE = re.compile(r"""\$R([CRS])\(["']([^"'<>]+)["'],\s*["']([^"'<>]+)["']""")
_LARGEST_PLACEHOLDER = 200  # nodes side by side
_MASKED_LINK = re.compile(r"/cdn-cgi/l/email-protection#(\w+)")


def move_streamed(root: LexborNode, markup: str) -> None:
    moves = _MOVE.findall(markup)
    named = {element.id: element for element in root.css("[id]")} if moves else {}
    for verb, first, second in moves:
        place, content = (named.pop(name, None) for name in ((second, first) if verb == "S" else (first, second)))
        if place is None or content is None or place.tag != "template" or _is_within(place, content):
            continue
        for node in [] if verb == "S" else _placeholder(place):
            node.decompose(recursive=False)
        for node in list(content.iter(include_text=True)):
            place.insert_before(node, move=True)
        place.decompose(recursive=False)


def _is_within(node: LexborNode | None, outer: LexborNode) -> bool:
    while node is not None and node.mem_id != outer.mem_id:
        node = node.parent
    return node is not None


def _placeholder(boundary: LexborNode) -> list[LexborNode]:
    """What is shown while the content is awaited. It ends at the comment /$, and may hold boundaries of its own."""
    depth = 1

    def is_inside(node: LexborNode) -> bool:
        nonlocal depth
        comment = node.comment_content or ""
        depth += comment.startswith("$") - (comment == "/$")
        return depth > 0

    found = list(takewhile(is_inside, islice(siblings(boundary), _LARGEST_PLACEHOLDER)))
    return [] if depth else found


def unmask_links(root: LexborNode) -> None:
    for link in root.css('a[href*="email-protection#"]'):
        if (masked := _MASKED_LINK.search(link.attrs.get("href") or "")) and (address := _unmasked(masked[1])):
            link.attrs["href"] = f"mailto:{address}"


def open_masked(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    text = _unmasked(attributes["data-cfemail"] or "")
    page.put(text)
    return DONE if text else None


def _unmasked(digits: str) -> str:
    """The first byte is the key, with which the others are XORed."""
    try:
        key, *masked = bytes.fromhex(digits)
        text = bytes(byte ^ key for byte in masked).decode()
    except ValueError:
        return ""
    return text if text.isprintable() else ""
