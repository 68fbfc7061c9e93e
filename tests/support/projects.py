"""Projects with installed packages, laid out as pip and npm leave them."""

import json
import shutil

from wfind_index import Index

SITE = ".venv/lib/python3.12/site-packages"


def wheel(name, version, files, about="", fields="", site=SITE):
    info = f"{name.replace('-', '_')}-{version}.dist-info"
    head = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nDescription-Content-Type: text/markdown\n{fields}"
    files = {**files, f"{info}/METADATA": f"{head}\n{about}"}
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in files)
    return {f"{site}/{path}": content for path, content in files.items()}


def module(name, version, files, folder="", **manifest):
    files = {"package.json": json.dumps({"name": name, "version": version, **manifest}), **files}
    return {f"{folder or f'node_modules/{name}'}/{path}": content for path, content in files.items()}


def python_project(*requirements):
    return {
        "pyproject.toml": f'[project]\nname = "tea"\ndependencies = {json.dumps(requirements)}\n',
        ".venv/pyvenv.cfg": "home = /nowhere/bin\n",
        f"{SITE}/.keep": "",
    }


def npm_project(*names, **manifest):
    return {"package.json": json.dumps({"dependencies": dict.fromkeys(names, "*"), **manifest})}


class Project:
    """In the working folder of `cli`."""

    def __init__(self, cli):
        self.cli, self.folder = cli, cli.cwd

    def write(self, *groups):
        self.cli.folder({path: content for files in groups for path, content in files.items()}, "cwd")

    def index(self, *groups, **options):
        self.write(*groups)
        return Index.deps(**options)

    def uninstall(self, *paths):
        for path in paths:
            shutil.rmtree(self.folder / path)

    def sections(self):
        """The Markdown of each section of the API pages, by its name."""
        index, found = Index("@deps"), {}
        for url in (hit.url for hit in index.documents(in_="pkg://*").hits if hit.url.endswith(".html")):
            for entry in index.show(url, outline=True).sections:
                found[entry.heading] = index.show(entry.link, section=True, markdown=True).text
        return found

    def files(self):
        return sorted(hit.url.rpartition("/")[2] for hit in Index("@deps").documents(in_=self.folder).hits)

    def versions(self):
        return [source.label for source in Index("@deps").sources()]
