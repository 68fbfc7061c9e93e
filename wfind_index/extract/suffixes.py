"""What a document's name says of its kind."""

import re
from fnmatch import translate
from functools import cache

from wfind_index.urls.files import url_name

_PACKED = re.compile(r"(?:\.(?:gz|bz2|xz|zst|z))+\Z")
# Sphinx publishes its sources with .txt after their own suffix, and llms.txt is Markdown by its standard.
_WRAPPED = re.compile(r"(\.(?:rst|md|adoc))\.txt\Z|\A(llms[\w-]*)\.txt\Z")
# A server runs these, and answers with anything.
_SERVER_PAGES = (".php", ".asp", ".aspx", ".jsp", ".cfm", ".cgi", ".pl")
# Files of projects that Pygments does not know, or whose suffix alone would make them documents.
_PROJECT_SUFFIXES = frozenset(
    ".astro .svelte .vue .razor .cshtml .erb .ejs .hbs .njk .jinja .j2 .csproj .fsproj .vbproj .vcxproj .props "  # noqa: SIM905
    ".targets .nuspec .resx .xaml .config .plist .storyboard .iml .conf .lock .log .csv .tsv".split()
)
_PROJECT_NAMES = ("pom.xml", "build.xml", "androidmanifest.xml", "web.xml")


def file_name(url: str) -> str:
    """In lower case, and as it would be once unpacked. "" if it says nothing of the content."""
    name = _PACKED.sub("", url_name(url).lower())
    if url.startswith("http") and "!/" not in url and name.endswith(_SERVER_PAGES):
        return ""
    return _WRAPPED.sub(lambda found: found[1] or f"{found[2]}.md", name)


def suffix_of(name: str) -> str:
    return name[name.rfind(".") :] if "." in name else ""


def is_project_file(name: str) -> bool:
    return suffix_of(name) in _PROJECT_SUFFIXES or name in _PROJECT_NAMES


def is_source(name: str) -> bool:
    """A dotfile, or a file of any language that Pygments knows."""
    return bool(name) and (name.startswith(".") or bool(_source_names().match(name)))


@cache
def _source_names() -> re.Pattern[str]:
    from pygments.lexers import get_all_lexers

    patterns = {pattern.lower() for _, _, patterns, _ in get_all_lexers(plugins=False) for pattern in patterns}
    return re.compile("|".join(map(translate, patterns)))
