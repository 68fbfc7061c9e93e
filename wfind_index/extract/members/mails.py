"""The attachments of a mail, and the mails of an mbox file."""

import io
import mimetypes
import re
import time
from collections.abc import Iterator
from email.generator import BytesGenerator
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from itertools import pairwise
from typing import IO

from wfind_index.extract import mail
from wfind_index.extract.members.model import PackedFile, packed_file

_HEADER = re.compile(rb"[!-9;-~]+:")
# These two look back for the start of their line: re finds a literal many times as fast as it does ^.
_ENVELOPE = re.compile(rb"From (?<![^\n]From ).*\n?")
_QUOTED_FROM = re.compile(rb">(?<![^\n]>)(>*From )")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_LAST_BLANK_LINE = re.compile(rb"\n\r?\n\Z")
_NAME_LENGTH = 60


def attachments(file: IO[bytes]) -> Iterator[PackedFile]:
    message = mail.parse(file.read())
    sent = _date(message)
    for part in mail.leaves(message):
        if mail.is_body(part):
            continue
        name = (part.get_filename() or "").replace("\\", "/").rpartition("/")[2]
        if part.is_multipart():  # a mail that was forwarded whole, or a report on one
            inner = [one for one in part.get_payload() if isinstance(one, Message)]
            yield packed_file(name or _mail_name(inner[0] if inner else part), b"".join(map(_as_bytes, inner)), sent)
        else:
            name = name or "attachment" + (mimetypes.guess_extension(part.get_content_type()) or "")
            yield packed_file(name, mail.payload(part), sent, part.get_content_charset(""))


def mbox_entries(file: IO[bytes]) -> Iterator[PackedFile]:
    """Split as by Python's mailbox, which wants a path: at each line that begins with "From "."""
    data = file.read().removeprefix(b"\xef\xbb\xbf")
    envelopes = [found.span() for found in _ENVELOPE.finditer(data)]
    for (envelope, start), (end, _) in pairwise([*envelopes, (len(data), 0)]):
        # If no header follows it, the line was a sentence that its sender did not quote, and its words are kept.
        whole = data[start:end] if _HEADER.match(data, start) else b"\n" + data[envelope:end]
        text = _QUOTED_FROM.sub(rb"\1", _LAST_BLANK_LINE.sub(b"\n", whole))
        head = mail.parse(_BLANK_LINE.split(text, 1)[0])
        if not mail.is_deleted(head):
            yield packed_file(_mail_name(head), text, _date(head))


def _mail_name(message: Message) -> str:
    """By date and subject. A number would change whenever an earlier mail is deleted."""
    sent = _date(message)
    day = [] if sent is None else [time.strftime("%Y-%m-%d-%H%M%S", time.gmtime(sent))]
    subject = "-".join(re.findall(r"\w+", message.get("subject", "")))[:_NAME_LENGTH].rstrip("-")
    return ("-".join(filter(None, [*day, subject])) or "mail") + ".eml"


def _date(message: Message) -> float | None:
    parts = parsedate_tz(message.get("date", ""))
    return float(mktime_tz((*parts[:9], parts[9] or 0))) if parts and 1970 <= parts[0] <= 9999 else None


def _as_bytes(message: Message) -> bytes:
    output = io.BytesIO()
    BytesGenerator(output, mangle_from_=False, maxheaderlen=0).flatten(message)
    return output.getvalue()
