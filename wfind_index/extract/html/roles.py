"""The ways in which an element can be read.

A kind takes the place of the element's tag: a <div class="fragment"> is read as a <pre>. An aspect is added to it.
"""

# Aspects.
UNSEEN = "unseen"  # no part of the text
HIDDEN = "hidden"  # unless a click shows it, a block is no main content, and anything less is unseen
NEVER_SHOWN = "never shown"  # the same, whatever is clicked, unless it says that it is open
SPOKEN = "spoken"  # for screen readers alone; hidden, unless it labels an icon
LINE_NUMBER = "line number"  # unseen, if it is one
CONTROL = "control"  # unseen, if it copies code
COPY_BUTTON = "copy button"
TOOLTIP = "tooltip"  # unseen, if it is only a sign to point at
LANGUAGE = "language"  # unseen, if it labels code
ICON = "icon"  # its label is text, if it has no other
STRUCK = "struck"
OWN_LINES = "own lines"  # text whose line breaks and spaces are shown
APART = "apart"  # inline, but set apart from the words beside it
WITHOUT_SCRIPTS = "without scripts"  # hidden, if it only asks for them
LANDMARK = "landmark"  # a menu, if it is the whole page's
MAIN = "main"
CONTENT = "content"  # named like the main content, which counts if nothing is marked as that
MENU = "menu"
LIKELY_MENU = "likely menu"  # named like a menu, which its text must bear out
RAISED = "raised"  # a footnote mark
TRAILING = "trailing"  # written before a heading, but shown after it
CODE_LINE = "code line"
REMOVED_LINE, ADDED_LINE = "removed line", "added line"
REMARK = "remark"  # a compiler's, between the lines of code
SPACED = "spaced"  # its style puts gaps between its children
LINKED_HEADING = "linked heading"  # whose anchor is the link after it
TABS = "tabs"  # a row of labels, whose panels follow

# Kinds that are no tags.
CODE_LINES = "code lines"  # code, if it is a box of boxes, one for each line
CODE_BOX = "code box"  # code, unless it only wraps a <pre>
PROTOTYPE = "prototype"  # one line of code, however many tables lay it out
SIGNATURE = "signature"  # of a function, in a table of them
FORMULA = "formula"  # holds one, as TeX, as MathML or as a picture
DRAWN_FORMULA = "drawn formula"  # what a library made of one, perhaps beside its source
MASKED = "masked"
NOTE = "note"
TAB = "tab"  # its panel
FOLD = "fold"  # what a button opens
PANEL_TITLE = "panel title"
GRID_CELL = "grid cell"
LAST_GRID_CELL = "last grid cell"

# What one element learns of a later one is left on that, under names that no markup can spell.
READ_AS = "read as"  # a kind
LABEL = "read with"  # of a tab's or a fold's panel, or of an item
