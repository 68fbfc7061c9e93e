"""PostScript: converted to PDF by Ghostscript if that is installed, and otherwise read from its strings."""

import os
import re
import shutil
import subprocess
import tempfile

from wfind_index.extract.model import Extracted
from wfind_index.extract.pdf import reader as pdf
from wfind_index.extract.source import MAX_UNPACKED, Source, Unreadable

GHOSTSCRIPT_SECONDS = 60
TYPE = "application/postscript"

_COMMENT = re.compile(r"^%%(Title|Creator|For|CreationDate):[ \t]*(.*\S)", re.MULTILINE)
_DEFINITIONS = re.compile(
    r"^%%Begin(Prolog|Setup|Resource|Font|ProcSet|Data|Binary)\b.*?(?:^%%End\1|(?=^%%Page:)|\Z)",
    re.MULTILINE | re.DOTALL,
)
# A page, a comment, or a string with the numbers and the operator after it.
_TOKEN = re.compile(
    r"(^%%Page:)|%.*|\(((?:[^()\\]|\\[\s\S]|\((?:[^()\\]|\\[\s\S])*+\))*+)\)((?:\s*-?[\d.]+)*+)\s*([A-Za-z]*)",
    re.MULTILINE,
)
_ESCAPE = re.compile(r"\\([0-7]{1,3}|.)", re.DOTALL)
_ESCAPED = {"\n": "", "n": "\n", "r": "\n", "t": "\t", "b": " ", "f": " "}
# Where TeX's fonts, then groff's, keep their ligatures and their minus sign.
_GLYPHS = {0o13: "ff", 0o14: "fi", 0o15: "fl", 0o16: "ffi", 0o17: "ffl"}
_GLYPHS |= {0o213: "ff", 0o214: "fi", 0o215: "fl", 0o216: "ffi", 0o217: "ffl", 0o255: "-"}


def ghostscript() -> str | None:
    return shutil.which("gs") or shutil.which("gswin64c")


def read(source: Source) -> Extracted:
    program = source.data.decode("latin-1").replace("\r\n", "\n").replace("\r", "\n")
    try:
        document = pdf.read(source._replace(data=_to_pdf(source.data)))
    except Unreadable as error:
        text = _strings(program)
        problem = f"read from its strings alone: {error}"
        document = Extracted(TYPE, 0, text, paged=True, readable=bool(text.strip()), problem=problem)
    # The converter's own name and dates are not the document's.
    headers = {key: value for key, value in document.headers if key in ("title", "author", "subject", "keywords")}
    for key, value in reversed(_COMMENT.findall(program, 0, 8192)):  # later ones belong to embedded figures
        value = _unescape(value[1:-1]) if value[0] + value[-1] == "()" else value
        headers[key.lower()] = value
    return document._replace(type=TYPE, title=headers.get("title", ""), headers=list(headers.items()))


def _to_pdf(data: bytes) -> bytes:
    executable = ghostscript()
    if not executable:
        raise Unreadable("Ghostscript is not installed")
    with tempfile.TemporaryDirectory(prefix="wfind-") as folder:
        with open(os.path.join(folder, "in.ps"), "wb") as file:
            file.write(data)
        options = ["-dSAFER", "-dBATCH", "-dNOPAUSE", "-q", "-sDEVICE=pdfwrite", "-dAutoRotatePages=/PageByPage"]
        try:
            subprocess.run(
                [executable, *options, "-sOutputFile=out.pdf", "in.ps"],
                cwd=folder,
                # -dSAFER leaves the temporary folder open to the document, and GS_OPTIONS could undo -dSAFER.
                env={**os.environ, "TMPDIR": folder, "TEMP": folder, "GS_OPTIONS": ""},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=GHOSTSCRIPT_SECONDS,
                preexec_fn=_limit_child if os.name == "posix" else None,
                check=True,
            )
            with open(os.path.join(folder, "out.pdf"), "rb") as converted:
                return converted.read()
        except subprocess.TimeoutExpired:
            raise Unreadable(f"Ghostscript ran past the limit of {GHOSTSCRIPT_SECONDS} s") from None
        except (subprocess.SubprocessError, OSError) as error:
            raise Unreadable("Ghostscript could not run it") from error


def _limit_child() -> None:
    """These hold even if the process that waits for Ghostscript is killed."""
    import resource

    for kind, limit in ((resource.RLIMIT_CPU, int(GHOSTSCRIPT_SECONDS) + 2), (resource.RLIMIT_FSIZE, MAX_UNPACKED)):
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (limit, limit) if hard == resource.RLIM_INFINITY or limit < hard else (hard, hard))


def _unescape(string: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[1][0] not in "01234567":
            return _ESCAPED.get(escape[1], escape[1])
        code = int(escape[1], 8) % 256
        return _GLYPHS.get(code, chr(code) if code >= 32 else " ")

    return _ESCAPE.sub(character, string)


def _strings(program: str) -> str:
    """The strings in order. groff and dvips split words to kern them, so their short operators are understood."""
    by_groff, by_dvips = "grops" in program, "TeXDict" in program
    pages: list[list[str]] = [[]]
    seen_page = False
    for token in _TOKEN.finditer(_DEFINITIONS.sub("", program)):
        page, string, numbers, operator = token.groups()
        if page:
            pages = [*pages, []] if seen_page else [[]]
            seen_page = True
        elif string is not None:
            text = _unescape(string).replace("\f", " ")
            if by_groff:  # its operators move first, and then show
                shift = re.search(r"(?:^|[\s-])0?\.\d+$", numbers)
                kerned = operator in ("A", "B", "C", "D") or (operator in ("E", "F", "G", "H") and shift)
                pages[-1].append(("" if kerned else "\n" if operator in ("Q", "R", "S", "T") else " ") + text)
            elif by_dvips:  # and these show first
                kerned = len(operator) == 1 and "l" <= operator <= "t" and not numbers
                pages[-1].append(text + ("" if kerned else "\n" if operator in ("y", "a") else " "))
            else:
                pages[-1].append(text + "\n")
    return "\f".join("".join(page).strip() + "\n\n" for page in pages)
