"""A document's tree in a form that a test can spell out."""

from dataclasses import fields

from wfind_index.extract.document import extract
from wfind_index.extract.source import Source
from wfind_index.structure import nodes

_CHILDREN = {
    nodes.ItemList: nodes.Item,
    nodes.Row: nodes.Cell,
    nodes.Table: (nodes.Row, nodes.Caption),
    nodes.Definitions: (nodes.Term, nodes.Description),
}


def structured(content, name=""):
    """The document with its tree, which must be well formed and change nothing that is stored."""
    data = content.encode() if isinstance(content, str) else content
    document = extract(Source(data, structured=True, url=f"file:///{name}"))
    assert document.readable, document.problem
    assert document._replace(blocks=()) == extract(Source(data, url=f"file:///{name}"))
    check(nodes.Node(0, len(document.text), list(document.blocks)))
    return document


def check(node):
    place = node.start
    for child in node.children:
        assert place <= child.start <= child.end <= node.end, (type(node), type(child), child.start)
        assert isinstance(
            child, _CHILDREN.get(type(node), nodes.Inline if isinstance(node, nodes.Inline) else nodes.Node)
        )
        check(child)
        place = child.end


def tree(content, name=""):
    """For each block, a line such as `Heading=2(The Code(tool))`. A paragraph is just its text, in brackets."""
    document = structured(content, name)
    return [line for block in document.blocks if (line := spelled(block, document.text))]


def spelled(node, text):
    if isinstance(node, nodes.Sign):
        return node.shown
    place, inside = node.start, ""
    for child in node.children:
        between = text[place : child.start]
        inside += (between if isinstance(child, nodes.Inline) else between.strip()) + spelled(child, text)
        place = child.end
    inside = (inside + text[place : node.end]).strip()
    if type(node) is nodes.Paragraph:
        return f"[{inside}]" if inside else ""
    values = [getattr(node, field.name) for field in fields(node)[3:] if getattr(node, field.name) != field.default]
    return f"{type(node).__name__}{''.join(f'={value}' for value in values)}({inside})"


def anchored(document):
    """Each anchor with the rest of the line at which it points."""
    return [(name, document.text[offset:].partition("\n")[0]) for name, offset in document.anchors]
