"""From the user's options and arguments to what the fetcher needs."""

import os
from collections.abc import Iterable, Sequence

from wfind_index.arguments.option import Settings
from wfind_index.errors import UsageError
from wfind_index.fetch.policy import SCHEMES, Policy
from wfind_index.language import options
from wfind_index.urls.files import file_url
from wfind_index.urls.normalize import normalize, without_bare_password, without_password
from wfind_index.urls.ranges import expand


def fetch_policy(settings: Settings) -> Policy:
    holdoff = settings[options.HOLDOFF]
    return Policy(
        jobs=settings[options.SLAVES],
        timeout=settings[options.TIMEOUT],
        tries=settings[options.TRIES],
        holdoff=holdoff.seconds,
        holdoff_given=settings.given(options.HOLDOFF),
        holdoff_sign=holdoff.sign,
        uagent=settings[options.UAGENT],
        robots=settings[options.ROBOTS],
        maxsize=settings[options.MAXSIZE],
        headers=settings[options.ADDHEADER],
        cookies=settings[options.COOKIES] or "",
        cacert=settings[options.CACERT] or "",
        endvalidate=settings[options.ENDVALIDATE],
        private=settings[options.ALLOWPRIVATE],
        public_only=settings[options.PUBLICONLY],
        netrc=settings[options.NETRC],
    )


def charset_of(headers: Iterable[tuple[str, str]]) -> str:
    for name, value in headers:
        if name.lower() == "content-type" and ";" in value:
            from email.message import Message

            message = Message()
            message["content-type"] = value
            return message.get_content_charset("")
    return ""


def expand_start(argument: str) -> dict[str, str]:
    """The normalised URLs that one start stands for, each with its typed form, which may hold a login."""
    if "://" not in argument and os.path.lexists(argument):
        typed: Sequence[str] = [argument]  # a real name wins, even one with brackets or braces
    elif (shown := without_bare_password(argument)) != argument:  # taken for a path, it would be stored as typed
        raise UsageError(f"{shown}: no such file or folder; a site's URL begins with http:// or https://")
    else:
        typed = [name for one in expand(argument) for name in _wildcard_matches(one) or [one]]
    return {_start_url(one): one for one in typed}


def expand_starts(arguments: Iterable[str]) -> dict[str, str]:
    return {url: typed for argument in arguments for url, typed in expand_start(argument).items()}


def _wildcard_matches(path: str) -> list[str]:
    if "://" in path or not ("*" in path or "?" in path):
        return []
    import glob

    return sorted(glob.glob(path))


def _start_url(typed: str) -> str:
    if not typed or "\0" in typed:
        raise UsageError("a start is empty or holds a NUL; give a URL, a file or a folder")
    if "://" not in typed and not typed.startswith("file:/"):
        url = file_url(typed)
        return url + "/" if os.path.isdir(typed) and not url.endswith("/") else url
    normalised = normalize(typed)
    if normalised is None or not normalised.startswith((*SCHEMES, "file:")):
        raise UsageError(f"'{without_password(typed)}' is not a well-formed http, https, ftp, ftps or file URL")
    return normalised
