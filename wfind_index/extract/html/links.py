"""The URLs in the attributes of an HTML element."""

import re
from collections.abc import Iterator, Mapping

from wfind_index.language.linktags import LAZY_ATTRIBUTES, LINK_ATTRIBUTES

Attributes = Mapping[str, str | None]  # None for one without a value

# A URL may hold commas, but does not end with one. Its descriptors run to the next comma.
_SRCSET_URL = re.compile(r"([^\s,](?:\S*[^\s,])?)(?:,|[^,]*)")
_REFRESH = re.compile(r"""\s*[\d.]+\s*[;,\s]\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))""", re.IGNORECASE | re.DOTALL)


def targets(tag: str, attributes: Attributes) -> Iterator[tuple[str, str]]:
    """Each URL of an element, with its "tag.attribute"."""
    for name in LINK_ATTRIBUTES[tag]:
        if value := attributes.get(name):
            if name.endswith("srcset"):
                urls = _SRCSET_URL.findall(value)
            else:
                urls = value.replace(",", " ").split() if name == "archive" else [value]
            for url in urls:
                yield url, f"{tag}.{name}"


def image_source(attributes: Attributes) -> str:
    """A lazy image's `src` is often a placeholder."""
    for name in (*LAZY_ATTRIBUTES, "src", "srcset"):
        if value := (attributes.get(name) or "").strip():
            return next(iter(_SRCSET_URL.findall(value)), "") if name.endswith("srcset") else value
    return ""


def relation(attributes: Attributes) -> str:
    """The words of `rel`, then those of `rev` as "rev:NAME", in lower case."""
    if "rev" not in attributes:
        return " ".join(rel.lower().split()) if (rel := attributes.get("rel")) else ""
    reverse = [f"rev:{name}" for name in (attributes.get("rev") or "").split()]
    return " ".join((attributes.get("rel") or "").split() + reverse).lower()


def refresh_target(content: str) -> str:
    found = _REFRESH.match(content)
    return (found[1] or found[2] or found[3] or "").strip() if found else ""
