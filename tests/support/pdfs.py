"""Small PDF files, written by hand so that each holds exactly what a test is about."""

import hashlib

_PADDING = bytes.fromhex("28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A")
PICTURE = "q 100 0 0 100 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def lines(*texts, top=700):
    """A content stream with a line for each text. An empty text leaves a gap."""
    return f"BT /F1 12 Tf 14 TL 72 {top} Td " + " ".join(f"({text}) Tj T*" if text else "T*" for text in texts) + " ET"


def make_pdf(*contents, annotations="", information="", locked=False, font="/BaseFont /Helvetica", bookmarks=()):
    """One page for each content stream. A locked file has a password that nobody knows.

    A bookmark is a title, a page from 0 and a height. Each but the first is a child of the first.
    """
    kids = " ".join(f"{6 + 2 * number} 0 R" for number in range(len(contents)))
    secret = hashlib.sha256(_PADDING).hexdigest()
    outline = 6 + 2 * len(contents)
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {f'/Outlines {outline} 0 R' if bookmarks else ''} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(contents)} >>",
        f"<< /Type /Font /Subtype /Type1 {font} >>",
        f"<< {information} >>",
        f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{secret}> /U <{secret}> >>",
    ]
    for content in contents:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R"
            f" /Resources << /Font << /F1 3 0 R >> >> /Annots [{annotations}] >>"
        )
        objects.append(f"<< /Length {len(content)} >>\nstream\n{content}\nendstream")
    if bookmarks:
        objects.append(f"<< /First {outline + 1} 0 R /Last {outline + 1} 0 R >>")
    for number, (title, page, top) in enumerate(bookmarks, 1):
        following = f"{outline + number + 1} 0 R"
        onward = f"/First {following} /Last {outline + len(bookmarks)} 0 R" if number == 1 else f"/Next {following}"
        place = f"/Dest [{6 + 2 * page} 0 R /XYZ 0 {top} 0]"
        objects.append(f"<< /Title ({title}) {place} {onward if number < len(bookmarks) else ''} >>")
    pieces, table, offset = ["%PDF-1.4\n"], ["0000000000 65535 f \n"], len("%PDF-1.4\n")
    for number, body in enumerate(objects, 1):
        table.append(f"{offset:010} 00000 n \n")
        pieces.append(f"{number} 0 obj\n{body}\nendobj\n")
        offset += len(pieces[-1])
    encryption = "/Encrypt 5 0 R /ID [<00> <00>]" if locked else ""
    trailer = f"trailer\n<< /Size {len(table)} /Root 1 0 R /Info 4 0 R {encryption} >>\nstartxref\n{offset}\n%%EOF\n"
    return "".join([*pieces, f"xref\n0 {len(table)}\n", *table, trailer]).encode("latin-1")
