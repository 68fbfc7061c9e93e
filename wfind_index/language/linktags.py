"""The HTML attributes that hold URLs, and the lists of them that -follow and -linktags take."""

from wfind_index.arguments.values import keywords, split_sign, suggestion
from wfind_index.errors import UsageError

# Those of Perl's HTML::Tagset, which wfind uses, and the media attributes that HTML has gained since.
ALL_LINK_TAGS = frozenset({
    "a.href", "applet.archive", "applet.code", "applet.codebase", "area.href", "audio.src", "base.href",
    "bgsound.src", "blockquote.cite", "body.background", "del.cite", "embed.pluginspage", "embed.src", "form.action",
    "frame.longdesc", "frame.src", "head.profile", "iframe.longdesc", "iframe.src", "ilayer.background", "ilayer.src",
    "img.longdesc", "img.lowsrc", "img.src", "img.srcset", "img.usemap", "input.src", "input.usemap", "ins.cite",
    "isindex.action", "layer.background", "layer.src", "link.href", "meta.content", "object.archive",
    "object.classid", "object.codebase", "object.data", "object.usemap", "q.cite", "script.for", "script.src",
    "source.src", "source.srcset", "table.background", "td.background", "th.background", "tr.background",
    "track.src", "video.poster", "video.src", "xmp.href",
})  # fmt: skip
DEFAULT_LINK_TAGS = frozenset(
    {"a.href", "area.href", "frame.src", "iframe.src", "layer.src", "ilayer.src", "meta.content"}
)


def revise_link_tags(current: frozenset[str], text: str) -> frozenset[str]:
    """`+list` adds to the current ones, `-list` takes away, and a plain list replaces them."""
    sign, rest = split_sign(text.strip())
    named = frozenset(pair for word in keywords(rest) for pair in _pairs(word))
    return {"+": current | named, "-": current - named, "": named}[sign]


def show_link_tags(pairs: frozenset[str]) -> str:
    return ",".join(sorted(pairs))


def _pairs(word: str) -> frozenset[str]:
    """A tag without an attribute stands for all of its attributes."""
    pairs = frozenset(pair for pair in ALL_LINK_TAGS if word in ("all", pair, pair.partition(".")[0]))
    if not pairs:
        hint = suggestion(word, ALL_LINK_TAGS) or "; `wfind -echo -follow all` lists them"
        raise UsageError(f"'{word}' is not a tag.attribute that holds a URL{hint}")
    return pairs
