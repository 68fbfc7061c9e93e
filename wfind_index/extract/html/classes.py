"""What the classes of site generators mean, where no tag, role or attribute says it."""

from wfind_index.extract.html import roles


def _table(meanings: dict[str, str]) -> dict[str, str]:
    return {name: meaning for meaning, names in meanings.items() for name in names.split()}


ASPECTS = _table({
    roles.LINE_NUMBER: """linenos lineno linenr linenum linenodiv lnt ln line-number line-numbers-wrapper
        line-numbers-rows gutter rouge-gutter blob-num hljs-ln-numbers src-line-numbers source-line-no
        react-syntax-highlighter-line-number""",
    # Hover cards, previews, and the links beside a heading or code.
    roles.UNSEEN: """ttc notable-traits twoslash-popup-container twoslash-popup-code twoslash-completion-list
        v-popper__popper mw-editsection sl-anchor-link test-arrow MathJax_Preview""",
    roles.ICON: "material-icons material-symbols-outlined",
    roles.SPOKEN: "sr-only visually-hidden visuallyhidden screen-reader-text",
    roles.REMARK: "twoslash-error-line",
    roles.TOOLTIP: "tooltip",
    roles.STRUCK: "line-through strike strikethrough",
    roles.OWN_LINES: "whitespace-pre whitespace-pre-wrap",
    roles.TABS: "tabbed-labels nav-tabs nav-pills tabs tablist",
    roles.LINKED_HEADING: "heading-element",
    roles.MENU: "hideme out-of-band ingroups",  # the controls of a description
    roles.LIKELY_MENU: "sub-container",
    roles.RAISED: "footnote-reference footnote-ref footnoteRef noteref",
    roles.TRAILING: "rightside",
})  # fmt: skip

# Of a <div> or an <aside>.
BLOCK_KINDS = _table({
    roles.NOTE: """admonition admonitionblock callout custom-block theme-admonition starlight-aside markdown-alert alert
        note tip warning caution important notecard nextra-callout""",
    "table": "summary-table item-table",
    "tr": "item-row",
    "td": "item-left item-right",
    roles.GRID_CELL: "col-first col-second col-constructor-name col-summary-item-name",
    roles.LAST_GRID_CELL: "col-last",
    "div": "footnote footnotes footnote-list",  # which as an <aside> is still no sidebar
    roles.CODE_LINES: "fragment",
    roles.CODE_BOX: "code sourceCode programlisting",
    roles.PROTOTYPE: "memproto",
})  # fmt: skip

# Of any element, or as "tag.class" of one.
KINDS = _table({
    roles.FORMULA: """math arithmatex formulaInl formulaDsp math-inline math-display js-inline-math js-display-math
        mwe-math-fallback-image-inline mwe-math-fallback-image-display""",
    roles.DRAWN_FORMULA: """katex katex-display mwe-math-element MathJax MathJax_Display MathJax_SVG MathJax_SVG_Display
        MathJax_CHTML MJXc-display""",
    roles.NOTE: "aside.topic",
    roles.PROTOTYPE: "table.memname",
    roles.SIGNATURE: "p.func_signature",
    "h3": "span.structfield",
    "div": "details.rustdoc-toggle details.toggle",  # around each description, and so no aside from it
})  # fmt: skip

CODE_LINES = frozenset(("line", "token-line", "code-line", "highlight-line", "cm-line", "ec-line"))
HIDDEN_LINES = frozenset(("boring",))
CHANGED_LINES = _table({roles.REMOVED_LINE: "remove del", roles.ADDED_LINE: "add ins"})

# On an example, on its <code> or on its wrapper. Pages show these as a picture or a colour.
WARNINGS = _table({
    "This code does not compile.": "does_not_compile compile_fail",
    "This code panics.": "panics should_panic",
    "This code does not do what is wanted.": "not_desired_behavior",
})  # fmt: skip

# Icons that say something, where the page gives them no label.
GLYPHS = _table({
    "✓": "fa-check bi-check bi-check-lg octicon-check sd-octicon-check lucide-check",
    "✗": "fa-times fa-xmark bi-x bi-x-lg octicon-x sd-octicon-x lucide-x",
    ">": "caret",
})  # fmt: skip
TICKS = {"fa-check-square-o": True, "fa-square-o": False}

NOTE_STYLE = "--callout-color"
NO_MENUS = frozenset(("sidebar-title",))
TAB_PANELS = frozenset(("tabbed-block", "tab-pane", "tab-panel", "tabpanel"))
TAB_PANEL_HOLDERS = frozenset(("blocks",))
DISPLAYED_FORMULAS = frozenset(
    ("display", "math-display", "js-display-math", "formulaDsp", "katex-display", "mwe-math-fallback-image-display")
)
STACKED_SIGNS = ".vlist, mjx-math"  # in a drawn formula
LIST_STYLES = _table({"a": "loweralpha", "A": "upperalpha", "i": "lowerroman", "I": "upperroman"})

LINE_NUMBERS = frozenset(name for name, aspect in ASPECTS.items() if aspect is roles.LINE_NUMBER)
