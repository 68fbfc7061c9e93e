"""The command that adds a missing extra to this very installation.

It names the extra's own packages and never ours: we are on no registry, where our name could be a stranger's, and the
folder that we were installed from may be gone.
"""

import os
import re
import shlex
import sys
from importlib import metadata


def needs_extra(what: str, extra: str) -> str:
    """The message for a command or an option that cannot work without it."""
    return f"{what} needs the extra `{extra}`: {shlex.join(_command(extra))}"


def _command(extra: str) -> list[str]:
    pip = [sys.executable, "-m", "pip", "install"]
    try:
        installed = metadata.distribution("wfind-index")
    except metadata.PackageNotFoundError:  # run from a checkout, through PYTHONPATH
        return [*pip, "-e", f"{os.path.dirname(os.path.dirname(os.path.abspath(__file__)))}[{extra}]"]
    marker = re.compile(rf"""extra\s*==\s*['"]{extra}['"]""")
    packages = [one.partition(";")[0].strip() for one in installed.requires or () if marker.search(one)]
    if os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")):
        return ["pipx", "inject", os.path.basename(sys.prefix), *packages]
    if (installed.read_text("INSTALLER") or "").strip() == "uv":  # whose environments have no pip
        return ["uv", "pip", "install", "--python", sys.executable, *packages]
    return [*pip, *packages]
