"""The way in: bytes of any kind become an Extracted."""

import re
from importlib import import_module
from itertools import chain
from typing import NamedTuple

from wfind_index.extract import registry, sniff
from wfind_index.extract.compression import COMPRESSIONS, compression_of, unpack, unpack_start
from wfind_index.extract.model import Extracted, Link
from wfind_index.extract.source import Source, Unreadable, decode

__all__ = [
    "Capability",
    "as_plain",
    "capabilities",
    "cause_of",
    "extract",
    "sniff_type",
    "unpack",
    "worth_reading",
]

_SURROGATE = re.compile("[\ud800-\udfff]")


class Capability(NamedTuple):
    name: str
    works: bool
    via: str
    hint: str = ""  # what to install


def extract(source: Source) -> Extracted:
    """Read a document. One that cannot be read comes back with `readable=False`, and the cause in `problem`."""
    packed = compression_of(source.data)
    kind, size = packed.type if packed else sniff.BINARY, len(source.data)
    try:
        data = unpack(source.data, source.truncated)
        size = len(data)
        kind, reader = registry.identify(data, source.url)
        if reader is None:
            return Extracted(kind, size, readable=False)
        document: Extracted = import_module(reader.module).read(source._replace(data=data))
        document = document._replace(size=size)
        return document if reader is registry.HTML else _storable(document)  # whose parser gives only clean text
    except BaseException as error:
        # A panic in a library written in Rust is no Exception, and its class cannot be imported.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        return Extracted(kind, size, readable=False, problem=cause_of(error))


def cause_of(error: BaseException) -> str:
    """What stopped a reader, worded for the user."""
    match error:
        case Unreadable():
            return _clean(str(error))
        case MemoryError():
            return "past the limit on memory for one document"
        case RecursionError():
            return "past the limit on nesting"
        case ModuleNotFoundError():
            return f"needs the Python package {_package(error.name or '')}"
    return _clean(f"damaged: {str(error)[:200] or type(error).__name__}")


def _is_clean(text: str) -> bool:
    if not text.isascii():
        try:
            text.encode("utf-16-le")  # much quicker than searching for a surrogate
        except UnicodeEncodeError:
            return False
    return "\0" not in text


def _clean(text: str) -> str:
    """Without NUL or lone surrogates, which SQLite and UTF-8 cannot hold. Offsets stay right."""
    return text if _is_clean(text) else _SURROGATE.sub("\ufffd", text.replace("\0", " "))


def _storable(document: Extracted) -> Extracted:
    labels = chain(
        (document.title, document.base, document.problem),
        chain.from_iterable(chain(document.headers, document.exif, document.links)),
        [name for name, _ in document.anchors],
    )
    if _is_clean(document.text) and _is_clean("".join(labels)):
        return document
    return document._replace(
        text=_clean(document.text),
        title=_clean(document.title),
        base=_clean(document.base),
        problem=_clean(document.problem),
        headers=[(_clean(key), _clean(value)) for key, value in document.headers],
        exif=[(_clean(key), _clean(value)) for key, value in document.exif],
        links=[Link(*map(_clean, link)) for link in document.links],
        anchors=[(_clean(name), offset) for name, offset in document.anchors],
    )


def sniff_type(first_bytes: bytes, url: str = "") -> str:
    """The MIME type, after unpacking, as far as a document's first 8 KB show it."""
    start = unpack_start(first_bytes)
    packed = compression_of(start)
    return packed.type if packed else registry.identify(start, url)[0]


def worth_reading(first_bytes: bytes, archives: bool = False) -> bool:
    """False if a document's first 8 KB show that there is nothing to get from the rest."""
    start = unpack_start(first_bytes)
    if archives and sniff.opaque(start) in (sniff.ZIP, sniff.TAR):
        return True
    return bool(compression_of(start) or registry.identify(start)[1] or sniff.may_be_zipped_document(start))


def as_plain(source: Source) -> str | None:
    """A document's own characters, markup and all. None if it is binary or does not unpack."""
    try:
        data = unpack(source.data, source.truncated)
    except Unreadable:
        return None
    reader = registry.identify(data, source.url)[1]
    if not reader or not reader.textual:
        return None
    text = decode(source._replace(data=data), markup=reader in (registry.HTML, registry.XML))[1]
    return _clean(text.replace("\r\n", "\n").replace("\r", "\n"))


def capabilities() -> list[Capability]:
    """What this machine can read, and what to install for the rest."""
    from wfind_index.extract.ocr import tesseract
    from wfind_index.extract.pdf.postscript import ghostscript

    added, broken = registry.plugins()
    found = [_format_capability(entry) for entry in (*registry.TEXT_FORMATS, *registry.BINARY_FORMATS, *added)]
    program = ghostscript()
    found.append(Capability("PostScript, exactly", bool(program), program or "gs", "" if program else "Ghostscript"))
    program = tesseract()
    found.append(Capability("OCR, for -ocr", bool(program), program or "tesseract", "" if program else "Tesseract"))
    found += [_capability(kind.name, kind.module, (kind.module,)) for kind in COMPRESSIONS]
    return found + [Capability(name, False, "a plug-in", fault) for name, fault in broken]


def _format_capability(entry: registry.Format) -> Capability:
    try:
        needs = tuple(getattr(import_module(entry.module), "MODULES", ()))
    except ImportError as error:
        needs = (error.name or entry.module,)
    return _capability(entry.name, entry.via or ", ".join(map(_package, needs)) or "built in", needs)


def _capability(name: str, via: str, needs: tuple[str, ...]) -> Capability:
    missing = []
    for module in needs:
        try:
            import_module(module)
        except ImportError:
            missing.append(_package(module))
    return Capability(name, not missing, via, "pip install " + " ".join(missing) if missing else "")


def _package(module: str) -> str:
    return module.partition(".")[0]
