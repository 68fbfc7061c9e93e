"""A mail: its chief headers and its bodies. Attachments are documents of their own."""

import email
import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32

from wfind_index.extract import registry, sniff
from wfind_index.extract.html import reader as html
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source, Unreadable, decode
from wfind_index.extract.text import plain
from wfind_index.structure.fallback import fallback_blocks
from wfind_index.urls.files import url_name

_SHOWN = ("From", "To", "Cc", "Bcc", "Date", "Subject")
_NEW_WORDS = 0.2  # a second form of a body, with this share of words that the first lacks, says something else
_WORD = re.compile(r"\w+")
_ENCODED_WORD = r"=\?[!->@-~]+\?[bBqQ]\?[ ->@-~]*\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s*{_ENCODED_WORD})*")
_EXPUNGED = 8  # in Thunderbird's flags
_TRASHED = re.compile(r"[:;!]2,[A-S]*T[A-Za-z]*\Z")  # the end of a name in a Maildir


class _Policy(Compat32):
    """Every header as decoded text. The newer policies raise on malformed addresses, and are several times slower."""

    charset = ""  # of the body, in which older programs also wrote the headers

    def header_fetch_parse(self, name: str, value: str) -> str:
        line = "".join(value.splitlines())
        if not line.isascii():
            raw = line.encode("ascii", "surrogateescape")
            is_utf8 = raw.decode(errors="ignore").encode() == raw  # as the standard has it
            line = decode(Source(raw, "" if is_utf8 else self.charset))[1]
        return _ENCODED_WORDS.sub(_decoded, line) if "=?" in line else line


def _decoded(words: re.Match[str]) -> str:
    """As a body is, since Python's codecs take a label such as iso-8859-1 or gb2312 more narrowly than senders do."""
    try:
        pieces = decode_header(words[0].replace("?==?", "?= =?"))
    except HeaderParseError:
        return words[0]
    return "".join(
        data if isinstance(data, str) else decode(Source(data, (label or "").partition("*")[0]))[1]
        for data, label in pieces
    )


def parse(data: bytes, default_charset: str = "") -> Message:
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=_Policy())
    charset = next(filter(None, message.get_charsets()), default_charset)
    message.policy = _Policy(charset=charset)  # type: ignore[call-arg]
    return message


def is_deleted(message: Message | dict[str, str]) -> bool:
    """Mail programs flag a mail, and leave it in its box until they compact that."""
    flags = re.fullmatch("[0-9a-fA-F]{4}", message.get("x-mozilla-status", "").strip())
    return bool(flags and int(flags[0], 16) & _EXPUNGED) or "D" in message.get("x-status", "")


def payload(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def leaves(part: Message) -> Iterator[Message]:
    """The bodies and attachments. A mail within the mail is one attachment."""
    if _holds_parts(part):
        for inner in _parts(part):
            yield from leaves(inner)
    else:
        yield part


def is_body(part: Message) -> bool:
    # A multipart whose boundary never comes is left as one text.
    textual = part.get_content_type() in ("text/plain", "text/html") or part.get_content_maintype() == "multipart"
    textual |= part.get_content_maintype() == "text" and "subject" in part  # the mail is nothing but this
    return textual and part.get_content_disposition() != "attachment" and not part.get_filename()


def read(source: Source) -> Extracted:
    if registry.identify(source.data, source.url)[0] == sniff.MBOX:  # left closed by -noarchives
        return plain.read(source)._replace(type=sniff.MBOX)
    if _TRASHED.search(url_name(source.url)):
        raise Unreadable("left out: it is flagged as deleted")
    message = parse(source.data, source.default_charset)
    headers = [(name.lower(), " ".join(value.split())) for name, value in message.items()]
    bodies = list(_bodies(message, source))
    links = [link for body in bodies for link in body.links]
    if bodies and bodies[0].type == "text/html" and not any("@" in message.get(name, "") for name in ("from", "to")):
        return _saved_page(bodies, headers)._replace(links=links)
    shown = "\n".join(f"{name}: {value}" for name in _SHOWN for key, value in headers if key == name.lower())
    also = {"subject": "title", "from": "author"}
    return Extracted(
        sniff.MAIL,
        len(source.data),
        text="\n\n".join(filter(None, [shown, *(body.text.strip("\n") for body in bodies)])),
        title=dict(headers).get("subject", ""),
        charset=bodies[0].charset if bodies else "",
        headers=headers + [(also[name], value) for name, value in headers if name in also],
        links=links,
    )


def _saved_page(bodies: list[Extracted], headers: list[tuple[str, str]]) -> Extracted:
    """From nobody to nobody: a page that was saved in one file. Its frames and its subject follow it."""
    page, subject = bodies[0], dict(headers).get("subject", "")
    rest = [*(body.text.strip() for body in bodies[1:]), "" if subject in page.text else f"Subject: {subject}"]
    text = page.text + "\n\n".join(filter(None, rest))
    blocks = page.blocks and [*page.blocks, *fallback_blocks(text, page, start=len(page.text))]
    return page._replace(
        type=sniff.MAIL, text=text, title=page.title or subject, headers=[*page.headers, *headers], blocks=blocks
    )


def _bodies(part: Message, source: Source) -> Iterator[Extracted]:
    if is_body(part) and not _holds_parts(part):
        inner = source._replace(data=payload(part), charset=part.get_content_charset(""))
        if part.get_content_type() == "text/html":
            yield html.read(inner)
        else:
            charset, text = decode(inner)
            yield Extracted("text/plain", 0, _joined(text.replace("\r\n", "\n"), part), charset=charset)
    elif _holds_parts(part):
        said: set[str] = set()
        for body in (body for inner_part in _parts(part) for body in _bodies(inner_part, source)):
            words = set(_WORD.findall(body.text.lower()))
            if part.get_content_subtype() == "alternative" and len(words - said) <= _NEW_WORDS * len(words):
                yield body._replace(text="")
            else:
                said |= words
                yield body


def _joined(text: str, part: Message) -> str:
    """In flowed text (RFC 3676) a line that ends in a space goes on in the next, if that is quoted as deeply."""
    if str(part.get_param("format", "")).lower() != "flowed":
        return text
    is_space_added = str(part.get_param("delsp", "")).lower() == "yes"
    pieces, open_depth = [], None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if depth != open_depth or words == "-- ":
            pieces.append("\n" + ">" * depth + " " * bool(depth and words))
        open_depth = depth if words.endswith(" ") and words != "-- " else None
        pieces.append(words[:-1] if is_space_added and open_depth is not None else words)
    return "".join(pieces)[1:]


def _holds_parts(part: Message) -> bool:
    return part.is_multipart() and part.get_content_maintype() == "multipart"


def _parts(part: Message) -> list[Message]:
    return [inner for inner in part.get_payload() if isinstance(inner, Message)]
