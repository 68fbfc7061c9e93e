"""A file in which an editor can open a document's text."""

import os
import re

from wfind_index.config.folder import copies_folder, make_private
from wfind_index.store.records.documents import Record
from wfind_index.store.upkeep.removing import TEXT_FOLDER
from wfind_index.urls.files import file_path, url_name


def text_file(index_folder: str, record: Record, text: str) -> str:
    """The document's own file if that holds this very text, line for line. Otherwise a copy."""
    if record.url.startswith("file:///") and _holds(own := file_path(record.url), record, text):
        return own
    name = re.sub(r"[^A-Za-z0-9_.-]+", "_", url_name(record.url))[-80:] or "index"
    folder = _folder_of_copies(os.path.abspath(index_folder))
    path = os.path.join(folder, f"{record.url_id}-{name.removesuffix('.txt')}.txt")
    make_private(folder)
    unfinished = f"{path}.{os.getpid()}"
    with open(unfinished, "wb") as file:
        file.write(text.encode())
    os.replace(unfinished, path)
    return path


def _folder_of_copies(index_folder: str) -> str:
    if os.access(index_folder, os.W_OK):
        return os.path.join(index_folder, TEXT_FOLDER)
    return copies_folder(TEXT_FOLDER, index_folder)


def _holds(path: str, record: Record, text: str) -> bool:
    # A name that cannot be printed as it is would send the editor to a file that does not exist.
    if not path.isprintable() or not record.charset or not os.path.isfile(path):
        return False
    try:
        with open(path, "rb") as file:
            present = file.read(record.size + 1).decode(record.charset, "replace")
    except (OSError, LookupError):
        return False
    return present.removeprefix("\ufeff").replace("\r\n", "\n") == text
