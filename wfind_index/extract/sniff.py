"""Telling a document's type from its content. Each sniffer returns a MIME type, or "" for another format.

A sniffer gets the whole document or just its first bytes, and needs no third-party package.
"""

import re
from collections.abc import Callable

from wfind_index.extract.model import MARKDOWN
from wfind_index.extract.source import SNIFF_SIZE, UTF32_MARKS

Sniffer = Callable[[bytes], str]

ZIP = "application/zip"
TAR = "application/x-tar"
MAIL = "message/rfc822"
MBOX = "application/mbox"
BINARY = "application/octet-stream"
_OFFICE = "application/vnd.openxmlformats-officedocument."
_OFFICE_FOLDERS = {
    "word": _OFFICE + "wordprocessingml.document",
    "xl": _OFFICE + "spreadsheetml.sheet",
    "ppt": _OFFICE + "presentationml.presentation",
}
_OFFICE_PARTS = (
    "word/document.xml",
    "xl/workbook.",
    "xl/worksheets/",
    "xl/theme/",
    "ppt/presentation.xml",
    "ppt/slides/",
)
_FIRST_MEMBERS = 8
_WIDE_MARKS = (*UTF32_MARKS, b"\xff\xfe", b"\xfe\xff")


def never(data: bytes) -> str:
    """For a format that only its suffix tells."""
    return ""


def by_magic(types: dict[bytes, str]) -> Sniffer:
    """A sniffer from patterns for the first bytes. The first that matches wins."""
    pattern = re.compile(b"|".join(b"(" + magic + b")" for magic in types), re.DOTALL)
    names = list(types.values())

    def sniff(data: bytes) -> str:
        found = pattern.match(data)
        return names[found.lastindex - 1] if found and found.lastindex else ""

    return sniff


image = by_magic(
    {
        rb"\xff\xd8\xff": "image/jpeg",
        rb"\x89PNG\r\n\x1a\n": "image/png",
        rb"GIF8[79]a(?=.{0,800}[\x00-\x08])": "image/gif",
        rb"II\*\x00|MM\x00\*": "image/tiff",
        rb"RIFF....WEBP": "image/webp",
        rb"\x00...ftyp(?:hei[cxms]|m[is]f1)": "image/heic",
        rb"\x00...ftypavi[fs]": "image/avif",
    }
)
audio = by_magic(
    {
        rb"ID3[\x02-\x04]\x00|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]": "audio/mpeg",
        rb"fLaC[\x00\x80]": "audio/flac",
        rb"OggS\x00.{22,277}?(?:\x01vorbis|OpusHead|\x7fFLAC|Speex   )": "audio/ogg",
        rb"RIFF....WAVE": "audio/wav",
        rb"FORM....AIF[FC]": "audio/aiff",
        rb"\x00...ftypM4[ABP] ": "audio/mp4",
    }
)
# Types with no text to read.
opaque = by_magic(
    {
        rb"PK(?:\x03\x04|\x05\x06)": ZIP,
        rb"\x00...ftypqt": "video/quicktime",
        rb"\x00...ftyp": "video/mp4",
        rb"\x1a\x45\xdf\xa3.{0,60}webm": "video/webm",
        rb"\x1a\x45\xdf\xa3": "video/x-matroska",
        rb"RIFF....AVI ": "video/x-msvideo",
        rb"\x00\x00\x01[\xb3\xba]": "video/mpeg",
        rb"OggS\x00": "video/ogg",
        rb"FLV\x01": "video/x-flv",
        rb"\x30\x26\xb2\x75\x8e\x66\xcf\x11": "video/x-ms-asf",
        rb"BM....\x00\x00\x00\x00": "image/bmp",
        rb"\x00\x00\x01\x00[^\x00]\x00": "image/vnd.microsoft.icon",
        rb"wOFF[\x00Ot]": "font/woff",
        rb"wOF2[\x00Ot]": "font/woff2",
        rb"\x00\x01\x00\x00\x00": "font/ttf",
        rb"OTTO\x00": "font/otf",
        rb"\x7fELF": "application/x-executable",
        rb"\x00asm": "application/wasm",
        rb"7z\xbc\xaf\x27\x1c": "application/x-7z-compressed",
        rb"Rar!\x1a\x07": "application/vnd.rar",
        rb"!<arch>\n": "application/x-archive",
        rb"SQLite format 3\x00": "application/vnd.sqlite3",
        rb"QFI\xfb": "application/x-qemu-disk",
        rb".{257}ustar(?:\x00|  \x00)": TAR,
    }
)
ole = by_magic({rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": "application/x-ole-storage"})
rtf = by_magic({rb"(?:\xef\xbb\xbf)?\s{0,64}\{\\rtf": "application/rtf"})
postscript = by_magic(
    {rb"\x04?%!(?:PS|\s)|\xc5\xd0\xd3\xc6|\x1b%-12345X.{0,2000}?\n%!PS": "application/postscript"},
)

# Readers accept junk before a PDF's header, but a text that quotes a header is no PDF: it starts a line, and then
# comes the comment that marks the file as binary.
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-\d|.{0,1024}?%PDF-\d\.\d\s+%[\x80-\xff]{4}", re.DOTALL)


def pdf(data: bytes) -> str:
    if data.find(b"%PDF-", 0, 1100) < 0 or not _PDF.match(data):
        return ""
    # What comes before the header is no junk if it begins a file that holds the PDF.
    return "" if opaque(data) or ole(data) or mail(data) else "application/pdf"


_MBOX = re.compile(rb"From \S.{0,300} \d\d?:\d\d[ :].{0,40}\n(?=[!-9;-~]+:)")
_MAIL_HEADERS = re.compile(rb"(?:[A-Za-z][!-9;-~]*:.*\n(?:[ \t].*\n)*+)++")
# Settings in YAML and notes may have "from" and "to", but not with an address, or the headers of a mail's transport.
_MAIL_SIGNS = [
    [re.compile(b"^" + sign, re.MULTILINE) for sign in signs]
    for signs in (
        (rb"(?i:From):", rb"(?:(?:To|TO):.*@|(?i:Message-ID|MIME-Version|Received|Return-Path):)"),
        (rb"(?i:MIME-Version):", rb"(?i:Content-Type):"),
        (rb"To:.*@", rb"Subject:"),
    )
]
_GIT_PATCH = re.compile(rb"From [0-9a-f]{40,64} Mon Sep 17 00:00:00 2001")


def mail(data: bytes) -> str:
    """A patch that git wrote as a mail stays text, so that its lines keep their numbers."""
    start = data[:_PROLOGUE_SIZE].removeprefix(b"\xef\xbb\xbf")
    if _MBOX.match(start):
        return "" if _GIT_PATCH.match(start) else MBOX
    headers = _MAIL_HEADERS.match(start)
    return MAIL if headers and any(all(sign.search(headers[0]) for sign in signs) for signs in _MAIL_SIGNS) else ""


def named_box(data: bytes) -> str:
    """A file that is called a box need not have a date in its first line."""
    return MBOX if data[:256].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"From ") else ""


def _zip_type(data: bytes) -> str:
    """What a zip file holds, from its members' names and its member "mimetype"."""
    if not data.startswith(b"PK\x03\x04"):
        return ""
    import io
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            declared = b""
            if "mimetype" in names:
                with archive.open("mimetype") as member:
                    declared = member.read(100)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError):
        # Only the first bytes, or a damaged file: go by the headers in front of the members.
        headers = re.finditer(rb"PK\x03\x04.{22}(.)\x00..", data, re.DOTALL)
        names = [data[found.end() : found.end() + found[1][0]].decode("latin-1") for found in headers]
        first = re.match(rb".{30}mimetype(application/[a-z.+-]+)", data, re.DOTALL)
        declared = first[1] if first else b""
        if any(name.startswith(_OFFICE_PARTS) for name in names[:_FIRST_MEMBERS]):  # the list of types may come last
            names.append("[Content_Types].xml")
    if declared.startswith(b"application/"):
        return declared.strip().decode("latin-1")
    if "META-INF/container.xml" in names:
        return "application/epub+zip"
    if "[Content_Types].xml" in names or "_rels/.rels" in names:
        folders = (name.partition("/")[0] for name in names)
        return next((_OFFICE_FOLDERS[folder] for folder in folders if folder in _OFFICE_FOLDERS), ZIP)
    return ZIP


def in_zip(*prefixes: str) -> Sniffer:
    def sniff(data: bytes) -> str:
        found = _zip_type(data)
        return found if found.startswith(prefixes) else ""

    return sniff


ooxml = in_zip(_OFFICE)
opendocument = in_zip("application/vnd.oasis.opendocument.", "application/vnd.sun.xml.")
epub = in_zip("application/epub+zip")

_DOCUMENT_MEMBER = re.compile(
    rb"PK\x03\x04.{26}(?:\[Content_Types|_rels/|docProps/|customXml/|word/|xl/|ppt/|mimetype|(?:content|styles|meta"
    rb"|settings)\.xml|Configurations2/|Pictures/|Thumbnails/|META-INF/(?:container|manifest\.xml)|OEBPS/|OPS/|EPUB/)",
    re.DOTALL,
)


def may_be_zipped_document(first_bytes: bytes) -> bool:
    """The members that settle a zip file's type may come last."""
    return first_bytes.startswith(b"PK\x03\x04") and bool(_DOCUMENT_MEMBER.search(first_bytes))


def _start(data: bytes, size: int = SNIFF_SIZE) -> bytes:
    """The first bytes, with no byte-order mark and with ASCII as ASCII."""
    if data.startswith(_WIDE_MARKS):
        return data[:size].decode("utf-32" if data[:4] in UTF32_MARKS else "utf-16", "replace").encode()
    return data[:size].removeprefix(b"\xef\xbb\xbf")


_CONTROLS = bytes([*range(7), *range(14, 26), *range(28, 32)])


def text(data: bytes) -> str:
    """Text may hold a stray control character, where binary data has one in every ten bytes."""
    start = _start(data)
    if data[:4] in UTF32_MARKS and "\ufffd".encode() in start[:-3]:  # a file of integers may begin so
        return ""
    controls = len(start) - len(start.translate(None, _CONTROLS))
    return "text/plain" if controls <= len(start) // 100 + (len(start) > 8) else ""


NOTEBOOK = "application/x-ipynb+json"
OPENAPI = "application/openapi"

_NOTEBOOK_START = re.compile(rb'\s*\{\s*"(?:cells"\s*:\s*\[|metadata"\s*:\s*\{|nbformat(?:_minor)?"\s*:|worksheets")')
_NOTEBOOK_SIGN = re.compile(rb'"cell_type"\s*:\s*"(?:code|markdown|raw|heading)"|"nbformat"\s*:\s*[34]\s*[,}]')
_API_VERSION = rb"""(?:openapi["']?[ \t]*:\s*["']?3\.\d|swagger["']?[ \t]*:\s*["']?2\.0)"""
_API_IN_JSON = re.compile(b'"' + _API_VERSION)
_API_IN_YAML = re.compile(rb"""\n["']?""" + _API_VERSION)
# Writers that sort their keys put the version last.
_API_START = re.compile(
    rb"""(?:#.*\n|---.*\n|%YAML.*\n|\s)*+(\{\s*)?["']?(?:openapi|swagger|info|components|definitions|paths|basePath"""
    rb"""|consumes|produces|host|schemes|servers|tags|externalDocs|security|\$schema|x-[\w-]+)["']?[ \t]*:"""
)


def _whole(data: bytes) -> bytes:
    return _start(data, len(data)) if data.startswith(_WIDE_MARKS) else data


def notebook(data: bytes) -> str:
    return NOTEBOOK if _NOTEBOOK_START.match(_start(data)) and _NOTEBOOK_SIGN.search(_whole(data)) else ""


def openapi(data: bytes) -> str:
    start = _start(data)
    opening = _API_START.match(start)
    version = _API_IN_JSON if opening and opening[1] else _API_IN_YAML
    return OPENAPI if opening and (version.search(b"\n" + start) or version.search(_whole(data))) else ""


# Front matter with a title, a heading that stands alone, a fence or a link.
_MARKDOWN_SIGN = re.compile(
    rb"\A(?:---|\+\+\+)\n(?:.+\n)*?title ?[:=]|(?:\A\s*#|\n\n##)#{0,4} \S.*\n\n|\n```\w*\n|\]\((?:https?://|\./)"
)


def markdown(data: bytes) -> str:
    """For a text whose name says nothing, such as README."""
    start = _start(data).replace(b"\r\n", b"\n")
    return MARKDOWN if not start.startswith(b"#!") and _MARKDOWN_SIGN.search(start) and text(data) else ""


# White space, comments and XML's processing instructions, which may be long. A PHP file is source code.
_PROLOGUE = re.compile(rb"(?:\s+|<!--.*?-->|<\?(?!php|[=\s]).*?>)*+", re.DOTALL)
_PROLOGUE_SIZE = 1 << 18
_HTML_ROOT = re.compile(rb"<(?:!doctype\s+html|html|head|body|frameset)[\s>]", re.IGNORECASE)
_HTML_TAG = (
    rb"<(?:a|address|article|aside|b|base|blockquote|body|br|center|code|div|dl|em|figure|font|footer|form|h[1-6]"
    rb"|header|hr|html|i|iframe|img|li|link|main|meta|nav|noscript|ol|p|pre|script|section|span|strong|style|svg|table"
    rb"|title|tr|tt|u|ul|!doctype\s+html)[\s/>]"
)
_HTML_FRAGMENT = re.compile(_HTML_TAG, re.IGNORECASE)
# A page may open with a server's warning or with its first words. Source code that holds tags opens otherwise.
_HTML_AFTER_WORDS = re.compile(rb"""[^<`"'{#=]{1,1024}""" + _HTML_TAG, re.IGNORECASE)
_HTML_END = re.compile(rb"</(?:html|body|a|p|div)>\Z", re.IGNORECASE)
_XML_ROOT = re.compile(rb"<(?:!DOCTYPE\s+)?([A-Za-z_][\w.:-]*)(?=[\s/>\[])")


def _after_prologue(data: bytes) -> tuple[bytes, int]:
    start = _start(data, _PROLOGUE_SIZE)
    prologue = _PROLOGUE.match(start)
    return start, prologue.end() if prologue else 0


def _end(data: bytes) -> bytes:
    return _start(data[:4] + data[-256:] if data.startswith(_WIDE_MARKS) else data[-256:]).rstrip()


def whole_page(data: bytes) -> str:
    return "text/html" if _HTML_ROOT.match(*_after_prologue(data)) else ""


def html(data: bytes) -> str:
    """A whole page or a fragment."""
    start, at = _after_prologue(data)
    if _HTML_ROOT.match(start, at):
        return "text/html"
    if start.startswith(b"<?xml") or start.startswith(b"<svg", at):
        return ""
    opens = _HTML_FRAGMENT.match(start, at) or (_HTML_AFTER_WORDS.match(start, at) and _HTML_END.search(_end(data)))
    return "text/html" if opens else ""


def xml(data: bytes) -> str:
    start, at = _after_prologue(data)
    root = _XML_ROOT.match(start, at)
    if root and root[1].rpartition(b":")[2] == b"svg":
        return "image/svg+xml"
    if start.lstrip().startswith(b"<?xml") or (root and root[0].startswith(b"<!")):
        return "application/xml"
    closed = root and _end(data).endswith(b"</" + root[1] + b">")
    return "application/xml" if closed and not _HTML_FRAGMENT.match(start, at) else ""


_TROFF_COMMENTS = re.compile(rb"""(?:[.']?[ \t]*\\["#].*\n|[.']{0,3}[ \t\r]*\n|'''.*\n)*+""")
_TROFF_REQUEST = re.compile(rb"[.'][ \t]*[A-Za-z][A-Za-z0-9]{0,3}(?:[ \t\r\n\\]|$)")
_TROFF_MANUAL = re.compile(rb"^\.[ \t]*(?:TH|SH|Dd|Dt|Sh|TL|NH|PP|LP)(?:[ \t]|\r?$)|^\.so[ \t]+\S+\s*$", re.MULTILINE)


def troff(data: bytes) -> str:
    start = _start(data, _PROLOGUE_SIZE)
    comments = _TROFF_COMMENTS.match(start)
    at = comments.end() if comments else 0
    opens = _TROFF_REQUEST.match(start, at) or b'\\"' in start[:at]
    return "text/troff" if opens and _TROFF_MANUAL.search(start, at) else ""
