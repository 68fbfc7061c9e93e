"""The HTML attributes that hold URLs, and the lists of them that -follow and -linktags take."""

from wfind_index.arguments.values import keywords, split_sign, suggestion
from wfind_index.errors import UsageError

# Where a page keeps an image's URL until a script moves it to `src` or `srcset`, best first.
LAZY_ATTRIBUTES = ("data-src", "data-lazy-src", "data-original", "data-srcset", "data-lazy-srcset")

# Those of Perl's HTML::Tagset, which wfind uses, then the media elements that came after it.
LINK_ATTRIBUTES: dict[str, tuple[str, ...]] = {
    "a": ("href",),
    "applet": ("archive", "codebase", "code"),
    "area": ("href",),
    "base": ("href",),
    "bgsound": ("src",),
    "blockquote": ("cite",),
    "body": ("background",),
    "del": ("cite",),
    "embed": ("pluginspage", "src"),
    "form": ("action",),
    "frame": ("src", "longdesc"),
    "head": ("profile",),
    "iframe": ("src", "longdesc"),
    "ilayer": ("background", "src"),
    "img": ("src", "lowsrc", "longdesc", "usemap", "srcset", *LAZY_ATTRIBUTES),
    "input": ("src", "usemap"),
    "ins": ("cite",),
    "isindex": ("action",),
    "layer": ("background", "src"),
    "link": ("href",),
    "object": ("classid", "codebase", "data", "archive", "usemap"),
    "q": ("cite",),
    "script": ("src", "for"),
    "table": ("background",),
    "td": ("background",),
    "th": ("background",),
    "tr": ("background",),
    "xmp": ("href",),
    "audio": ("src",),
    "source": ("src", "srcset", "data-src", "data-srcset"),
    "track": ("src",),
    "video": ("src", "poster"),
}
# The `content` of <meta> is a link only in a refresh.
ALL_LINK_TAGS = frozenset(f"{tag}.{name}" for tag, names in LINK_ATTRIBUTES.items() for name in names) | {
    "meta.content"
}
# The pictures that a page shows. A <source> of a video or a sound has `src`, and that of a picture `srcset`.
IMAGE_TAGS = frozenset(f"img.{name}" for name in ("src", "srcset", *LAZY_ATTRIBUTES)) | {
    "source.srcset",
    "source.data-srcset",
    "video.poster",
}
OBJECT_TAGS = ("object.data", "embed.src")  # a picture, or as well a film or a page
_PICTURE_SUFFIXES = (".svg", ".svgz", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif")
DEFAULT_LINK_TAGS = frozenset(
    {"a.href", "area.href", "frame.src", "iframe.src", "layer.src", "ilayer.src", "meta.content"}
)


def is_picture(url: str) -> bool:
    return url.partition("#")[0].partition("?")[0].lower().endswith(_PICTURE_SUFFIXES)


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
