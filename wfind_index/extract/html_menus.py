"""Menus that the markup does not name as such: the short lines of links with which a page begins or ends."""

from collections.abc import Sequence, Set

from wfind_index.extract.model import Link

_REACH = 400  # characters from either end
_LONGEST_LABEL = 30
_LONGEST_SLOGAN = 50
_FEWEST_LINKS = 3
_BAR_BREAKS = str.maketrans(dict.fromkeys("|·•«»[]", "\t"))


def unmarked_menus(
    text: str, body: int, links: Sequence[Link], headings: Sequence[tuple[int, int, int]]
) -> list[tuple[int, int]]:
    """`body` is where the text after the title begins. A menu lies before the first heading, or after the last."""
    labels = {link.text for link in links[:60]} | {link.text for link in links[-60:]}
    menus = []
    head = text[body : min(headings[0][1], body + _REACH) if headings else body + _REACH]
    if length := _menu_length(head.split("\n\n")[:-1], labels, stacked=bool(headings)):
        menus.append((body, body + length))
    end = len(text.rstrip())
    tail = text[max(headings[-1][2] if headings else body, body + length, end - _REACH) : end]
    # At the end of a page, links one under another are as likely to be its last list.
    if length := _menu_length(tail.split("\n\n")[:0:-1], labels, stacked=False):
        menus.append((end - length, end))
    return menus


def _menu_length(blocks: list[str], labels: Set[str], stacked: bool) -> int:
    """From the edge of the page to the last block of links that comes before any sentence."""
    length = done = count = 0
    for block in blocks:
        done += len(block) + 2
        cells = [cell.strip() for cell in block.translate(_BAR_BREAKS).split("\t") if cell.strip()]
        linked = sum(cell in labels and len(cell) <= _LONGEST_LABEL for cell in cells)
        if linked and (stacked or len(cells) > 1):
            count += linked
            if stacked or 2 * linked > len(cells):
                length = done - 2
        elif len(block) > 120 or (block.endswith((".", ":")) and (count or len(block) > _LONGEST_SLOGAN)):
            break
    return length if count >= _FEWEST_LINKS else 0
