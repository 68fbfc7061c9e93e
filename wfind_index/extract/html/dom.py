"""Short questions about an element and its neighbours."""

from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborNode


def class_names(element: LexborNode | None) -> list[str]:
    return [] if element is None or not element.is_element_node else (element.attrs.get("class") or "").split()


def words_of(element: LexborNode) -> str:
    return " ".join(element.text().split())


def ancestors(node: LexborNode, most: int) -> Iterator[LexborNode]:
    """From its parent outwards."""
    for _ in range(most):
        if (parent := node.parent) is None or not parent.is_element_node:
            return
        yield (node := parent)


def siblings(node: LexborNode, backwards: bool = False) -> Iterator[LexborNode]:
    """The nodes after it, or before it, nearest first."""
    while (other := node.prev if backwards else node.next) is not None:
        yield (node := other)


def neighbour(node: LexborNode, backwards: bool = False) -> LexborNode | None:
    """The element next to it, unless text stands between them."""
    found = next(filter(_has_substance, islice(siblings(node, backwards), 8)), None)
    return found if found is not None and found.is_element_node else None


def first_content(element: LexborNode) -> LexborNode | None:
    """The first child that is an element, or text other than white space."""
    return next(filter(_has_substance, element.iter(include_text=True)), None)


def stands_alone(node: LexborNode) -> bool:
    """No text stands beside it in its parent."""
    beside = (*islice(siblings(node), 8), *islice(siblings(node, backwards=True), 8))
    return not any(other.text().strip() for other in beside if not other.is_comment_node)


def _has_substance(node: LexborNode) -> bool:
    return node.is_element_node or bool((node.text_content or "").strip())
