"""A mail: its chief headers and its bodies. Attachments are documents of their own."""

import email
import re
from collections.abc import Iterator
from email.headerregistry import UnstructuredHeader
from email.message import Message
from email.policy import Compat32

from wfind_index.extract import plain, sniff
from wfind_index.extract.html import reader as html
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source, decode

_SHOWN = ("From", "To", "Cc", "Bcc", "Date", "Subject")
_NEW_WORDS = 0.2  # a second form of a body, with this share of words that the first lacks, says something else
_WORD = re.compile(r"\w+")


class _Policy(Compat32):
    """Every header as decoded text. The newer policies raise on malformed addresses, and are several times slower."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        line = "".join(value.splitlines())
        if not line.isascii():
            line = decode(Source(line.encode("ascii", "surrogateescape")))[1]
        if "=?" not in line:
            return line
        parsed: dict[str, str] = {}
        UnstructuredHeader.parse(line, parsed)
        return parsed["decoded"].encode("utf-8", "replace").decode()


def parse(data: bytes) -> Message:
    return email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=_Policy())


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
    return textual and part.get_content_disposition() != "attachment" and not part.get_filename()


def read(source: Source) -> Extracted:
    if sniff.mail(source.data) == sniff.MBOX:  # left closed by -noarchives
        return plain.read(source)._replace(type=sniff.MBOX)
    message = parse(source.data)
    headers = [(name.lower(), " ".join(value.split())) for name, value in message.items()]
    shown = "\n".join(f"{name}: {value}" for name in _SHOWN for key, value in headers if key == name.lower())
    also = {"subject": "title", "from": "author"}
    bodies = list(_bodies(message, source))
    return Extracted(
        sniff.MAIL,
        len(source.data),
        text="\n\n".join(filter(None, [shown, *(body.text.strip("\n") for body in bodies)])),
        title=dict(headers).get("subject", ""),
        charset=bodies[0].charset if bodies else "",
        headers=headers + [(also[name], value) for name, value in headers if name in also],
        links=[link for body in bodies for link in body.links],
    )


def _bodies(part: Message, source: Source) -> Iterator[Extracted]:
    if is_body(part) and not _holds_parts(part):
        inner = source._replace(data=payload(part), charset=part.get_content_charset(""), structured=False)
        if part.get_content_type() == "text/html":
            yield html.read(inner)
        else:
            charset, text = decode(inner)
            yield Extracted("text/plain", len(inner.data), text.replace("\r\n", "\n"), charset=charset)
    elif _holds_parts(part):
        said: set[str] = set()
        for body in (body for inner_part in _parts(part) for body in _bodies(inner_part, source)):
            words = set(_WORD.findall(body.text.lower()))
            if part.get_content_subtype() == "alternative" and len(words - said) <= _NEW_WORDS * len(words):
                yield body._replace(text="")
            else:
                said |= words
                yield body


def _holds_parts(part: Message) -> bool:
    return part.is_multipart() and part.get_content_maintype() == "multipart"


def _parts(part: Message) -> list[Message]:
    return [inner for inner in part.get_payload() if isinstance(inner, Message)]
