"""The addresses of other documents and of images, as the reader gives them."""

from wfind_index import Target
from wfind_index.urls.files import is_local
from wfind_index.web.display import outside
from wfind_index.web.markup import Attributes
from wfind_index.web.parameters import address, reader_fragment


def link_attributes(target: Target) -> Attributes:
    """Empty where there is nothing to lead to or to tell."""
    if target.type:
        page = address("/read", url=target.url, version=target.version, at=target.fragment, linked=1)
        return {"href": f"{page}#{reader_fragment(target.fragment)}" if target.fragment else page}
    whole = f"{target.url}#{target.fragment}" if target.fragment else target.url
    if outside(whole) or whole.startswith("mailto:"):
        return {"class": "leaves", "href": whole, "rel": "noreferrer", "title": f"Leaves the index: {whole}"}
    return {"class": "unstored", "title": f"Not in the index: {whole}"} if is_local(whole) else {}


def image_address(target: Target) -> str | None:
    is_image = (target.type or "").startswith("image/")
    return address("/image", url=target.url, version=target.version) if is_image else None
