"""From the user's options and arguments to what the fetcher needs."""

import os
from collections.abc import Iterable, Mapping, Sequence

from wfind_index.arguments.option import Settings
from wfind_index.errors import UsageError
from wfind_index.fetch.policy import SCHEMES, Policy
from wfind_index.language import options
from wfind_index.urls.files import file_url
from wfind_index.urls.normalize import normalize, origin, split_login, without_bare_password
from wfind_index.urls.ranges import expand
from wfind_index.urls.tokens import token_needed, tokens_in, without_secrets, without_tokens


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
    """The normalised URLs that one start stands for, each with its typed form, which may hold secrets."""
    if "://" not in argument and os.path.lexists(argument):
        typed: Sequence[str] = [argument]  # a real name wins, even one with brackets or braces
    elif (shown := without_bare_password(argument)) != argument:  # taken for a path, it would be stored as typed
        raise UsageError(f"{shown}: no such file or folder; a site's URL begins with http:// or https://")
    else:
        typed = [name for one in expand(argument) for name in _wildcard_matches(one) or [one]]
    return _by_url(typed)


def expand_starts(arguments: Iterable[str]) -> dict[str, str]:
    return _by_url(typed for argument in arguments for typed in expand_start(argument).values())


def _by_url(starts: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for typed in starts:
        if tokens_in(found.setdefault(url := _start_url(typed), typed)) != tokens_in(typed):
            raise UsageError(f"two starts differ only in a secret, and would both be stored as {url}")
        found[url] = typed
    return found


def logins_needed(starts: Mapping[str, str]) -> set[str]:
    """What a saved crawl says of the secrets in its starts, each as `refresh -login` would take it."""
    needs = {f"login {origin(url)}" for url, typed in starts.items() if any((split_login(typed)[1] or ())[1:])}
    return needs | {
        token_needed(url, name) for url, typed in starts.items() for name in tokens_in(normalize(typed) or "")
    }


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
        raise UsageError(f"'{without_secrets(typed)}' is not a well-formed http, https, ftp, ftps or file URL")
    return without_tokens(normalised)
