"""The tools that read: each takes an Index, and gives the text of its reply."""

import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial

from wfind_index import (
    Folder,
    Hit,
    Index,
    Line,
    MissingDocumentError,
    NamedSource,
    OutlineEntry,
    Passage,
    Shown,
    UsageError,
)
from wfind_index.mcp.replies import reply, untrusted
from wfind_index.mcp.shelf import narrowed, passed_over
from wfind_index.text.figures import counted

MOST_LINES = 60  # that grep gives
_MOST_LINES_OF_A_PAGE = 8  # while other pages have some too
_LINE_WIDTH = 200
_LINES_BEFORE = 3  # the one that `read` is asked to begin at
_MOST_LISTED = 150  # of an index's sources


def search(index: Index, query: str, budget: int, within: str) -> str:
    part, prefixes, source = narrowed(index, within)
    passages = part.passages(query, budget=budget, in_=prefixes, source=source)
    notes = [*passages.notes, *_stale(passages), *passed_over(index)]
    if not passages:
        advice = f"Did you mean: {passages.suggestion}" if passages.suggestion else "Try fewer or other words, or grep."
        return reply(f"Nothing found. {advice}", notes=notes)
    return reply(
        untrusted("\n\n---\n\n".join(map(_passage, passages))),
        "For the whole section of a passage, `read` its link.",
        notes=notes,
    )


def _passage(passage: Passage) -> str:
    remarks = [f"this page lacks: {', '.join(passage.missing)}"] if passage.missing else []
    source, _, text = passage.markdown().partition("\n")
    return f"{source} ({'; '.join(remarks)})\n{text}" if remarks else f"{source}\n{text}"


def read(index: Index, url: str, offset: int, budget: int, line: int | None) -> str:
    shown = _shown(index, url.strip(), line)
    if shown.problem:
        raise MissingDocumentError(f"the document has no text: {shown.problem}")
    text = shown.text
    if offset and offset >= len(text):
        raise UsageError(f"offset: the text ends at {len(text)}")
    end = _break_before(text, offset, offset + budget)
    version = f" of {shown.hit.source} {shown.hit.version}" if shown.hit.version else ""
    heading = f"{shown.hit.url}{version}, fetched {_age(shown.hit.fetched)}."
    notes = [*shown.notes, *_stale([shown.hit]), *passed_over(index)]
    if end == len(text):
        return reply(heading, untrusted(text[offset:]), "That is the end." if offset else "", notes=notes)
    onward = f"Characters {offset} to {end} of {len(text)}. To continue, repeat the call with offset={end}."
    if not (offset or line) and (anchors := _contents(shown.sections, budget // 4)):
        onward += f" Or read one section, by its #anchor:\n{untrusted(anchors)}"
    return reply(heading, untrusted(text[offset:end]), onward, notes=notes)


def _shown(index: Index, url: str, line: int | None) -> Shown:
    address, mark, fragment = url.partition("#")
    if "://" not in address:  # a file's name may have a # of its own
        fragment = url.rpartition("#")[2] if mark and not index.why(url).stored else ""
    elif not index.why(address).stored and index.why(f"{address}/").stored:
        url = f"{address}/{mark}{fragment}"  # a server would have redirected
    is_anchor = bool(fragment) and not fragment.startswith(("page=", "/", "!/"))  # not a PDF's page, nor an app's route
    try:
        if line:
            index.show(url, line=line, context=0)  # so that an error names the very line that was asked for
            return index.show(url, markdown=True, line=max(line - _LINES_BEFORE, 1))
        return index.show(url, markdown=True, section=is_anchor)
    except MissingDocumentError as error:
        advice = "Only stored pages and their sections can be read: take a link from `search` or `grep`"
        raise MissingDocumentError(f"{error}. {advice}") from error


def _break_before(text: str, start: int, limit: int) -> int:
    """Between paragraphs if that wastes at most half of the room; else between lines, or words."""
    if limit >= len(text):
        return len(text)
    for gap in ("\n\n", "\n", " "):
        if (at := text.rfind(gap, (start + limit) // 2, limit)) >= 0:
            return at + len(gap)
    return limit


def _contents(sections: Sequence[OutlineEntry], room: int) -> str:
    """As many levels of the outline as fit, or else the beginning of its first level with a choice in it."""
    levels = [[one for one in sections if one.depth <= depth] for depth in sorted({one.depth for one in sections})]
    listings = ["\n".join(map(_entry, level)) for level in levels if len(level) > 1]
    if fitting := [listing for listing in listings if len(listing) <= room]:
        return fitting[-1]
    return listings[0][:room].rpartition("\n")[0] + "\n..." if listings else ""


def _entry(section: OutlineEntry) -> str:
    """The heading is left out where the anchor says as much."""
    anchor, heading = ("".join(filter(str.isalnum, text.lower())) for text in (section.anchor, section.heading))
    telling = anchor.endswith(heading) or (section.definition and not section.anchor[-1:].isdigit())
    return f"#{section.anchor}" if telling else f"#{section.anchor} {section.heading[:60]}"


def grep(index: Index, pattern: str, within: str, ignore_case: bool) -> str:
    part, prefixes, source = narrowed(index, within)
    find = partial(part.grep, pattern, in_=prefixes, source=source, ignore_case=ignore_case, max_count=MOST_LINES + 1)
    pages, finished = _first_pages(find(main=True))
    if not pages:  # menus repeat on every page, so they count only as a last resort
        pages, finished = _first_pages(hits := find())
    if not pages:
        advice = "" if ignore_case else " The pattern is case-sensitive; `search` forgives more."
        return reply(f"No line matches.{advice}", notes=[*hits.hints, *passed_over(index)])
    share = next(
        (most for most in range(MOST_LINES, _MOST_LINES_OF_A_PAGE, -1) if _total(pages, most) <= MOST_LINES),
        _MOST_LINES_OF_A_PAGE,
    )
    listed = untrusted("\n".join(_listed(pages, share)))
    more = "" if finished else "More pages match, in order of URL; narrow the pattern, or give `within`. "
    return reply(
        listed,
        f"{more}To see a line in its place, `read` its URL with `line`.",
        notes=[*_stale(pages.values()), *passed_over(index)],
    )


def _first_pages(hits: Iterable[Hit]) -> tuple[dict[str, Hit], bool]:
    """Enough to fill a reply, and whether those are all."""
    pages: dict[str, Hit] = {}
    for hit in hits:
        if _total(pages, _MOST_LINES_OF_A_PAGE) >= MOST_LINES:
            return pages, False
        pages[hit.url] = hit
    return pages, True


def _total(pages: dict[str, Hit], share: int) -> int:
    return sum(min(len(hit.lines), share) for hit in pages.values())


def _listed(pages: dict[str, Hit], share: int) -> Iterator[str]:
    room = MOST_LINES
    for url, hit in pages.items():
        taken = hit.lines[: min(share, room)]
        room -= len(taken)
        yield f"{url} (stale)" if hit.stale else url
        yield from (f"  {line.number}: {_around_match(line)}" for line in taken)
        if len(taken) < len(hit.lines):
            yield "  (more lines match; give this URL as `within`)" if len(pages) > 1 else "  (more lines match)"


def _around_match(line: Line) -> str:
    first = line.marks[0][0] if line.marks else 0
    start = max(min(first - _LINE_WIDTH // 3, len(line.text) - _LINE_WIDTH), 0)
    end = start + _LINE_WIDTH
    return f"{'…' if start else ''}{line.text[start:end]}{'…' if end < len(line.text) else ''}"


def sources(index: Index) -> str:
    listed = ["\n".join(_described(one)) for one in index.each()]
    usage = "Give the name of a source or of an index, or the beginning of its URLs, as `within`."
    return reply(untrusted("\n\n".join(listed)), usage, notes=passed_over(index))


def _described(index: Index) -> Iterator[str]:
    stats = index.stats()
    troubles = [f", {count:,} {name}" for name in ("stale", "failed", "unreadable") if (count := getattr(stats, name))]
    held = counted(stats.documents, "document") + "".join(troubles)
    yield f"Index {index.name}: {held}; updated {_age(stats.updated)}"
    catalog = index.catalog()
    yield from _at_most([_source(source, catalog.roots.get(source.prefixes[0])) for source in stats.sources])
    yield from _at_most([f"  {site.documents:,} under {site.prefix}{_folders(site)}" for site in catalog.unnamed])
    yield from _at_most([f"  unfinished: the crawl of {one.starts[0]}" for one in stats.crawls if not one.finished])


def _source(source: NamedSource, site: Folder | None) -> str:
    described = f"  {source.label} ({source.kind}): {counted(source.documents, 'document')}"
    if source.kind == "package":  # its name is all that one needs
        return described
    return f"{described} under {os.path.commonprefix(source.prefixes)}{_folders(site) if site else ''}"


def _folders(site: Folder) -> str:
    large = [folder for folder in site.folders if folder.documents > 1]
    folders = [f"{folder.prefix.removeprefix(site.prefix)} ({folder.documents:,})" for folder in large]
    return f", in {', '.join(folders)}" if folders else ""


def _at_most(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LISTED
    return [*lines[:_MOST_LISTED], f"  and {more:,} more"] if more > 0 else lines


def _stale(shown: Iterable[Hit | Passage]) -> list[str]:
    advice = "a stale copy is from a file that has since changed or gone, or could not be fetched again; try `refresh`"
    return [advice] if any(one.stale for one in shown) else []


def _age(iso: str | None) -> str:
    if iso is None:
        return "never"
    days = (datetime.now(UTC) - datetime.fromisoformat(iso)).days
    return f"{iso[:10]} ({counted(days, 'day')} ago)" if days > 0 else f"{iso[:10]} (within a day)"
