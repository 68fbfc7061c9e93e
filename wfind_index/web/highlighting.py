"""Colours for code that names its language."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse

from pygments import token
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name

from wfind_index.structure.nodes import CodeBlock, Inline, Node, Sign

LONGEST_BLOCK = 5000  # characters
MOST_CHARACTERS = 150_000  # on one page

# A lexer cannot be stopped, so a document may choose only among those that are widely used.
_LANGUAGES = {
    "bash": ("sh", "shell"),
    "c": (),
    "console": ("shell-session",),
    "cpp": ("c++",),
    "csharp": ("cs",),
    "css": (),
    "go": ("golang",),
    "html": (),
    "ini": (),
    "java": (),
    "javascript": ("js", "mjs", "cjs"),
    "json": (),
    "kotlin": (),
    "python": ("py", "python3"),
    "pycon": (),
    "ruby": ("rb",),
    "rust": ("rs",),
    "sql": (),
    "toml": (),
    "typescript": ("ts",),
    "xml": (),
    "yaml": ("yml",),
}
_LEXER_NAMES = {alias: name for name, aliases in _LANGUAGES.items() for alias in (name, *aliases)}
_KINDS = {
    token.Comment.Preproc: "keyword",
    token.Comment: "comment",
    token.Generic.Prompt: "comment",
    token.Keyword: "keyword",
    token.Operator.Word: "keyword",
    token.Name.Tag: "keyword",
    token.String: "string",
    token.Number: "number",
}


@dataclass
class Token(Inline):
    kind: str = ""


class Highlighter:
    """For one page."""

    def __init__(self, text: str) -> None:
        self._text, self._allowance = text, MOST_CHARACTERS

    def coloured(self, block: CodeBlock) -> CodeBlock:
        """With Tokens among its children. A block that has links or emphasis of its own stays as it is."""
        name, size = _LEXER_NAMES.get(block.language.lower()), block.end - block.start
        plain = all(isinstance(child, Sign) for child in block.children)
        if not name or not plain or size > min(LONGEST_BLOCK, self._allowance):
            return block
        self._allowance -= size
        children = sorted([*block.children, *self._tokens(block, name)], key=lambda node: (node.start, node.end))
        return CodeBlock(block.start, block.end, children, block.language)

    def _tokens(self, block: CodeBlock, name: str) -> Iterator[Node]:
        hidden = {at for sign in block.children for at in range(sign.start, sign.end)}
        offsets = list(filterfalse(hidden.__contains__, range(block.start, block.end)))
        code = "".join(map(self._text.__getitem__, offsets))
        if name == "python" and code.startswith(">>>"):
            name = "pycon"
        done = 0  # the offsets that some lexers give are not those of the text, so count
        for _, token_type, piece in _lexer(name).get_tokens_unprocessed(code + "\n"):
            places = offsets[done : done + len(piece)]
            done += len(piece)
            kind = _kind_of(token_type)
            if kind and places and places[-1] - places[0] < len(places):  # no Sign stands within it
                yield Token(places[0], places[-1] + 1, kind=kind)


@cache
def _kind_of(token_type: "token._TokenType") -> str | None:
    return next((_KINDS[each] for each in reversed(token_type.split()) if each in _KINDS), None)


@cache
def _lexer(name: str) -> Lexer:
    return get_lexer_by_name(name)
