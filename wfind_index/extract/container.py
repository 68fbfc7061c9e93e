"""The zip file around an Office, OpenDocument or EPUB document, read within the limit on unpacked size."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from wfind_index.extract.source import MAX_UNPACKED, Unreadable

Element: TypeAlias = etree._Element

MAX_DEPTH = 256  # elements inside one another
_ENCRYPTED_FLAG = 1


class Container:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except zipfile.BadZipFile as error:
            raise Unreadable("damaged: its zip directory is missing or broken; the file may be cut short") from error
        self._exact = {member.filename: member for member in self._zip.infolist()}
        self._loose = {_loosely(name): member for name, member in self._exact.items()}
        self._left = MAX_UNPACKED

    def __contains__(self, name: str) -> bool:
        return _loosely(name) in self._loose

    def __iter__(self) -> Iterator[str]:
        return iter(self._exact)

    def read(self, name: str) -> bytes:
        member = self._exact.get(name) or self._loose.get(_loosely(name))
        if member is None:
            raise Unreadable(f"damaged: its part {name} is missing")
        if member.flag_bits & _ENCRYPTED_FLAG:
            raise Unreadable("encrypted: it needs a password")
        # These formats allow no other method, and zipfile would unpack the others without a bound.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable(f"damaged: its part {name} is neither stored nor deflated")
        self._left -= member.file_size
        if self._left < 0:
            raise Unreadable(f"past the limit of {MAX_UNPACKED:,} bytes unpacked")
        with self._zip.open(member) as stream:
            # Asking for the declared size keeps a member that understates it from unpacking further.
            return stream.read(member.file_size)

    def xml(self, name: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True, huge_tree=True)
        return etree.fromstring(self.read(name), parser)


def _loosely(name: str) -> str:
    """Writers disagree on letter case, slashes and percent signs in the names of parts."""
    return unquote(name).replace("\\", "/").lstrip("/").lower()


def resolve(part: str, reference: str) -> str:
    """The name of the part that `reference` in `part` points to."""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(part), reference)).lstrip("/")


def local_name(element: Element) -> str:
    """The tag without its namespace, which differs between versions of a format; "" for a comment or entity."""
    tag: object = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def attribute(element: Element | None, name: str) -> str:
    """The value of an attribute in any namespace, or ""."""
    for key, value in element.items() if element is not None else ():
        if str(key).rpartition("}")[2] == name:
            return str(value)
    return ""


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise Unreadable(f"past the limit of {MAX_DEPTH} levels of nesting")
