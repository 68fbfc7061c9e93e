"""Where a page defines a name: by an id, or as the term of a list of functions or options."""

import re
from typing import NamedTuple

from wfind_index.store.content.profiles import title_parts
from wfind_index.store.records.documents import Document

_QUALIFIER = re.compile(r"\.|::|#|->")
_QUALIFIERS = re.compile(r"[\w/]+\.(?=[A-Z$])")
_NEGATABLE = re.compile(r"\[no-?\]")  # --[no-]verify
_LONGEST_TERM = 300


class Place(NamedTuple):
    doubt: int  # the place with the least is the definition
    offset: int
    anchor: str = ""  # if empty, whichever comes before it


ID, ID_ENDING, MEMBER, HEADING, TERM, LOOSE_ID, BLOCK = range(7)


def owner_and_member(name: str) -> tuple[list[str], str]:
    """Map, Entry and getKey for Map.Entry.getKey."""
    *owners, member = _QUALIFIER.split(name)
    return [owner for owner in owners if owner], member


def places_of(document: Document, name: str) -> list[Place]:
    owners, member = owner_and_member(name)
    # The page of zod.Text is not that of zod.
    title = _QUALIFIERS.sub("", " ".join(title_parts(document.record.title)[:2]))
    owned = bool(owners and member) and _has_token(title, owners[-1])
    endings, as_id = (f".{name}", f"-{name}"), "_" + name.lower()
    places, loose_member = [], member.lower().replace("-", "_")
    for anchor, offset in document.details.anchors:
        if member not in anchor and loose_member not in anchor.lower().replace("-", "_"):
            continue
        bare = anchor.partition("(")[0]
        if bare == name or bare.endswith(endings):
            places.append(Place(ID if bare == name else ID_ENDING, offset, anchor))
        elif owned and bare.rpartition(".")[2] == member:
            places.append(Place(MEMBER, offset, anchor))
        elif bare == member or (not name.isalnum() and bare.lower().replace("-", "_").endswith(as_id)):
            places.append(Place(LOOSE_ID, offset, anchor))
    return places + _terms(document, name, member if owned else "")


def _terms(document: Document, name: str, member: str) -> list[Place]:
    text, places = document.text, []
    needed = (member or name).lstrip("-")
    for _, start, end, _ in document.details.definitions:
        if text.find(needed, start, end) < 0:
            continue
        term = text[start : min(end, start + _LONGEST_TERM)]
        if is_term_for(term, name):
            places.append(Place(TERM, start))
        elif member and is_term_for(term, member):
            places.append(Place(MEMBER if not places else TERM, start))
    return places


def is_term_for(term: str, name: str) -> bool:
    """An option may stand among its synonyms, and a function after its type, but neither among parameters."""
    if name.lstrip("-") not in term:
        return False
    if name.startswith("-"):
        return any(_has_token(_NEGATABLE.sub(prefix, term), name) for prefix in ("", "no-"))
    head, parenthesis, _ = term.partition("(")
    tokens = head.split()
    return bool(tokens) and name in (tokens[-1].lstrip("*&") if parenthesis else tokens[0].rstrip(",:"), head.strip())


def _has_token(text: str, token: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(token)}(?![\w-])", text))


def block_defining(text: str, name: str, start: int = 0) -> int:
    """Where a block begins with the name and then its parameters or type, as an entry of a reference does; or -1."""
    found = re.compile(rf"\n\n{re.escape(name)}(?: \(|\([^\n]{{0,200}}\n\n|\t)").search(text, start)
    return found.start() + 2 if found else -1
