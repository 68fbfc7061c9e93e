"""The tools that write. A page may have misled the model, so they keep to the user's crawls and the public web."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from wfind_index import CrawlSummary, FetchError, Index, MissingIndexError, Progress, Refreshed, UsageError
from wfind_index.mcp.replies import reply, untrusted
from wfind_index.mcp.shelf import narrowed, passed_over
from wfind_index.text.figures import counted
from wfind_index.urls.normalize import normalize
from wfind_index.urls.tokens import without_tokens

Watch = Callable[[Progress], None]


def crawl(index: Index, url: str, pages: int, watch: Watch) -> str:
    start = normalize(url.strip()) or ""
    if not start.startswith(("http://", "https://")):
        raise UsageError("only public http:// and https:// URLs can be crawled")
    if _is_the_users_own(index, start):
        raise UsageError("the user has crawled this URL already, with options of their own; use `refresh`")
    # Brackets and braces in a start would expand, as in curl. Those around an IPv6 address stay.
    scheme, _, site, path = start.split("/", 3)
    literal = f"{scheme}//{site}/{path.translate({ord(sign): f'%{ord(sign):02X}' for sign in '[]{}'})}"
    summary = index.crawl(literal, progress=watch, maxpages=pages, publiconly=True, netrc=False)
    outcome = f"The index {index.name} has {_outcome(summary)} from this crawl."
    if summary.kept_out.get("maxpages"):
        outcome += f" It stopped at the limit of {counted(pages, 'page')}; start lower in the site, or raise `pages`."
    troubles = "\n".join(_troubles(summary))
    return reply(outcome, troubles and untrusted(troubles))


def _is_the_users_own(index: Index, start: str) -> bool:
    """A crawl with the same start would replace the options that were saved with it."""
    try:
        crawls = index.stats().crawls
    except MissingIndexError:
        return False
    return any(
        one.command == "crawl" and one.starts == [without_tokens(start)] and "-nonetrc" not in one.options
        for one in crawls
    )


def refresh(index: Index, within: str, sites: bool, watch: Watch) -> str:
    """The user's own folders, and with `sites` those on the public web."""
    part, prefixes, source = narrowed(index, within)
    done: list[Refreshed] = []
    repeat = partial(part.refresh, progress=watch, on_crawl=done.append, in_=list(prefixes), source=list(source))
    with suppress(FetchError):  # each crawl's line says why
        repeat(local=True)
    folders = [one.starts for one in done]
    if sites and any(one.kind in ("site", "feed") for one in part.sources(*source)):
        with suppress(FetchError):
            repeat(publiconly=True)
    done[len(folders) :] = [one for one in done[len(folders) :] if one.starts not in folders]
    lines = []
    for one in done:
        lines.append(f"{one.starts[0]}: {_outcome(one.summary) if one.summary else f'not refreshed: {one.problem}'}")
        lines += _troubles(one.summary) if one.summary else ()
    nothing = (
        "There is no crawl to repeat." if sites else "There is no folder to refresh; only the user refreshes sites."
    )
    return reply(untrusted("\n".join(lines)) if lines else nothing, notes=passed_over(index))


def _outcome(summary: CrawlSummary) -> str:
    kinds = ("added", "changed", "unchanged", "removed", "stale")
    counts = ", ".join(f"{count:,} {kind}" for kind in kinds if (count := getattr(summary, kind)))
    return counted(summary.documents, "document") + (f" ({counts})" if counts else "")


def _troubles(summary: CrawlSummary) -> Iterator[str]:
    if summary.erased:
        yield f"  {counted(len(summary.erased), 'credential')} erased from the index and its history"
    for kind, count in summary.notices.items():
        examples = [f"{notice.url}: {notice.cause}" for notice in summary.examples if notice.kind == kind]
        yield f"  {count:,} {kind}" + (f", such as {examples[0]}" if examples else "")
