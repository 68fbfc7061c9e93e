"""A command with one of its options, such as `git clean -x`, asks for that option in the command's own page."""

import re

from wfind_index.search.parse.function_words import asking
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.definitions import is_term_for
from wfind_index.search.retrieve.places import anchor_for, in_menu
from wfind_index.store.content.profiles import EDGE, title_parts
from wfind_index.store.records.documents import Document
from wfind_index.text.words import words

# The command, perhaps with a subcommand; the option, perhaps with a value.
_COMMAND_LINE = re.compile(r"(\w[\w.-]*(?: \w[\w.-]*)?) (--?[A-Za-z][\w-]*)(?:[= ][^\s-]\S*)?")
_LOOKED_AT = 24
_ONLY_THE_SITE = 1000  # the title has the command only after the page's own name, where a site's name stands


def option_definitions(catalog: Catalog, text: str) -> dict[int, int]:
    """The offset of the option's definition, by content. Several pages have it only if they are equally likely."""
    pieces = text.rstrip("?").split()
    kept = [piece for piece, is_asking in zip(pieces, asking(pieces), strict=True) if not is_asking]
    if not (found := _COMMAND_LINE.fullmatch(" ".join(kept))):
        return {}
    command, option = words(found[1]), tuple(words(found[2]))
    if not command or not option:
        return {}
    titled = catalog.holders(option).intersection(*(catalog.labelled("title", [(word,)]) for word in command))
    names = {one: words(title_parts(identity.title)[0]) for one, identity in catalog.identities(titled).items()}
    lengths = {one: len(name) if command[-1] in name else _ONLY_THE_SITE for one, name in names.items()}
    if 2 * list(lengths.values()).count(_ONLY_THE_SITE) > len(lengths):  # so it is the site's name in the others too
        lengths = dict.fromkeys(lengths, _ONLY_THE_SITE)
    labelled = catalog.labelled("anchors", [(*option, EDGE)]) | catalog.labelled("headings", [(EDGE, *option)])
    entries = sorted(catalog.entries(titled), key=lambda one: (one.content_id not in labelled, lengths[one.content_id]))
    offsets, doubts = {}, {}
    for entry in entries[:_LOOKED_AT]:
        one, document = entry.content_id, catalog.document(entry)
        if (offset := _definition(document, found[2], is_own_page=names[one][: len(command)] == command)) >= 0:
            # The id of a program's own option is shorter than those of its parts: cmdoption-m, cmdoption-ast-m.
            id_length = len(anchor_for(document, offset)) if lengths[one] == _ONLY_THE_SITE else 0
            offsets[one], doubts[one] = offset, (lengths[one], one not in labelled, id_length)
    return {one: offset for one, offset in offsets.items() if doubts[one] == min(doubts.values())}


def _definition(document: Document, option: str, is_own_page: bool) -> int:
    """A term or a heading that begins with options, or -1. In the command's own page, a form of its call will do."""
    if not document.record.readable:
        return -1
    text, details = document.text, document.details
    labels = sorted((start, end) for _, start, end, *_ in (*details.definitions, *details.headings))
    starts = [start for start, end in labels if is_term_for(text[start:end], option) and not in_menu(document, start)]
    return next((start for start in starts if text[start] == "-"), starts[0] if starts and is_own_page else -1)
