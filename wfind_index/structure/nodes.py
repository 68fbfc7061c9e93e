"""The tree that every format's reader yields.

Nodes hold no text. Each spans `Extracted.text[start:end]`, so a match, a line, a passage or a section is a pair of
offsets that means the same in the text and in every view of it. Children are in order, lie within their parent and do
not overlap. Text of a node that no child covers is plain text of that node. A node may be empty, as a cell or an image.
"""

from dataclasses import dataclass, field


@dataclass
class Node:
    start: int
    end: int
    children: list["Node"] = field(default_factory=list)


@dataclass
class Heading(Node):
    level: int = 1


class Paragraph(Node):
    """A line feed in it is a line break."""


class Lines(Node):
    """Text that keeps its own lines and spaces but is not known to be code, as in a text file."""


@dataclass
class CodeBlock(Node):
    language: str = ""


class Quote(Node):
    """A quotation."""


@dataclass
class Panel(Node):
    """Blocks that hold only under their Title, which is the first child if there is one. Any part shows it."""

    kind: str = "note"  # or "fold" or "tab"


class Title(Node):
    """Of a Panel: one line. A title that is not in the text is the `shown` of a Sign."""


@dataclass
class ItemList(Node):
    """Its children are Items. Their bullets and numbers are not in the text."""

    first: int | None = None  # the number of the first item; None for bullets


@dataclass
class Item(Node):
    # Such as "b." or "7.", where counting from `first` would not give it. If the text has it too, it is a Sign there.
    label: str = ""


class Definitions(Node):
    """Its children are Terms and Descriptions."""


class Term(Node):
    pass


class Description(Node):
    pass


class Table(Node):
    """Its children are Rows, and perhaps a Caption."""


class Row(Node):
    """Its children are Cells. As in HTML, a place that a spanning cell covers has no Cell of its own."""


@dataclass
class Cell(Node):
    header: bool = False
    columns: int = 1
    rows: int = 1


class Figure(Node):
    """Images or other blocks, and perhaps a Caption."""


class Caption(Node):
    pass


class Inline(Node):
    """The base of what stands within a line of text. Every other node is a block."""


@dataclass
class Hyperlink(Inline):
    href: str = ""  # as written in the document


@dataclass
class Image(Inline):
    source: str = ""  # as written; empty if the image has no address, as in a Word file
    alt: str = ""


class Code(Inline):
    pass


class Emphasis(Inline):
    pass


class Strong(Inline):
    pass


class Superscript(Inline):
    pass


class Subscript(Inline):
    pass


class Struck(Inline):
    """Struck out. In the text it stands between two `notation.STRUCK`, which are Signs within it."""


@dataclass
class Formula(Inline):
    """Its text is `notation.formula_text`, or a source file's own spelling. Views show `tex` in place of that."""

    tex: str = ""  # without $ around it
    displayed: bool = False  # on a line of its own


@dataclass
class Tick(Inline):
    """A box to tick. Its text is `notation.tick_text`."""

    checked: bool = False


@dataclass
class Directed(Inline):
    """Text that runs in its own direction. The text keeps the order in which it was typed, and gains no characters."""

    direction: str = "auto"  # or "ltr" or "rtl"
    forced: bool = False  # letter by letter, as in <bdo>


@dataclass
class Sign(Inline):
    """Text that only stands in for formatting, such as the ^ of 2^31 or the ** of a Markdown file.

    A view that has the formatting puts `shown` in its place, as plain text.
    """

    shown: str = ""  # "&" for "&amp;", " " for a line break that only wraps a paragraph, and mostly nothing
