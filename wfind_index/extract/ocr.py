"""Reading the text in a picture with the program Tesseract."""

import os
import shutil
import subprocess
from collections.abc import Callable

from wfind_index.extract.source import Unreadable

PAGE_SECONDS = 300
DOTS_PER_INCH = 300
MOST_PIXELS = 40_000_000  # a larger page is drawn with fewer dots to the inch
IMAGE_TYPES = ("image/jpeg", "image/png", "image/gif", "image/tiff", "image/webp")

# A worker sets this to start its limit on time anew, since a long scan takes hours where other documents take seconds.
after_page: Callable[[], None] = lambda: None  # noqa: E731


def tesseract() -> str | None:
    return shutil.which("tesseract")


def what_is_missing(languages: str) -> str:
    """What stands in the way of reading these languages, with the command that mends it; "" if nothing does."""
    wanted = languages.split("+")
    if not tesseract():
        return f"-ocr needs the program Tesseract. {_install(['tesseract-ocr', *_packages(wanted)], wanted != ['eng'])}"
    installed = [name for name in _run("--list-langs").splitlines()[1:] if name != "osd"]
    if missing := [name for name in wanted if name not in installed]:
        has = ", ".join(installed) or "none"
        return (
            f"Tesseract lacks the language {' and '.join(missing)}; it has {has}. {_install(_packages(missing), True)}"
        )
    return ""


def _packages(languages: list[str]) -> list[str]:
    return ["tesseract-ocr-" + name.lower().replace("_", "-").replace("/", "-") for name in languages]


def _install(packages: list[str], with_languages: bool) -> str:
    brew = "tesseract-lang" if with_languages else "tesseract"
    return f"Install it with `sudo apt install {' '.join(packages)}`, or on macOS `brew install {brew}`"


def recognise(picture: bytes, languages: str, dots_per_inch: int = 0) -> list[str]:
    """The text of each page. Tesseract would take what is no picture for a list of files to read."""
    density = ["--dpi", str(dots_per_inch)] if dots_per_inch else []
    # Mode 1 also turns a page that lies on its side.
    text = _run("stdin", "stdout", "-l", languages, "--psm", "1", *density, given=picture)
    after_page()
    return text.removesuffix("\f").split("\f")


def _run(*arguments: str, given: bytes = b"") -> str:
    program = tesseract()
    if not program:
        raise Unreadable(what_is_missing("eng"))
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}  # each core has a worker already
    try:
        done = subprocess.run(
            [program, *arguments], input=given, capture_output=True, env=environment, timeout=PAGE_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Unreadable(f"Tesseract ran past the limit of {PAGE_SECONDS} s for one picture") from None
    except OSError as error:
        raise Unreadable(f"Tesseract does not start: {error.strerror}") from error
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise Unreadable(f"Tesseract failed: {complaint or f'exit status {done.returncode}'}")
    return done.stdout.decode(errors="replace")
