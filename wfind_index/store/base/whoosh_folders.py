"""The Whoosh folders beside a database. This module does not import Whoosh."""

import os
import re
import shutil

_NAME = re.compile(r"whoosh-[0-9a-f]{16}")


def delete_whoosh_folders(folder: str) -> None:
    """Goes by the names that are there, never by one from the database, which may be someone else's."""
    with os.scandir(folder) as listing:
        found = [entry.path for entry in listing if _NAME.fullmatch(entry.name) and entry.is_dir(follow_symlinks=False)]
    for path in found:
        shutil.rmtree(path)
