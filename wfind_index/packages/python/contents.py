"""An installed Python package's docs, and its modules as an import would find them."""

import os
import re

from wfind_index.packages.files import Files, is_doc, own
from wfind_index.packages.model import Contents, Package
from wfind_index.packages.python.definitions import Reader
from wfind_index.packages.python.installed import metadata
from wfind_index.packages.reference.code import Code
from wfind_index.packages.reference.symbols import Link, Symbol

_CODE = (".py", ".pyi")
_COMPILED = (".so", ".pyd")
_STUBS = "-stubs"
_README_SUFFIXES = {"text/markdown": ".md", "text/plain": ".txt"}  # with no type, it is reStructuredText


def contents(package: Package, files: Files) -> Contents:
    site = os.path.dirname(os.path.dirname(package.manifest))
    base = os.path.dirname(package.folders[0]) if package.live and package.folders else site
    names = own(path.removeprefix(f"{base}/") for path in package.files)
    taken = [os.path.join(base, name) for name in names if name.endswith(_CODE) or is_doc(name)]
    files.expect(taken)
    importer = Modules(list(dict.fromkeys([base, site])), set(package.files), files)
    public = sorted(filter(_is_public, {_module_name(name) for name in names if name.endswith(_CODE + _COMPILED)}))
    public.sort(key=lambda name: name.partition(".")[0] != package.name.lower())  # attrs before attr
    modules = [(name, module) for name in public if (module := importer.module(name))]
    compiled = [name for name in public if not importer.module(name)]
    if compiled and not any(name.endswith(".pyi") for name in names):
        files.problems.append(f"compiled, with no .pyi to give their names: {', '.join(compiled)}")
    return Contents(modules, taken)


def texts(package: Package) -> list[tuple[str, str]]:
    """The README, which is installed as a part of the metadata."""
    fields = metadata(package.manifest)
    text = str(fields.get_payload()).strip() or re.sub(r"\n(?: {7}\|| {8})", "\n", fields.get("Description", ""))
    kind = fields.get("Description-Content-Type", "").partition(";")[0].strip().lower()
    suffix = _README_SUFFIXES.get(kind, ".rst") if kind or not re.search(r"^(?:#+ |```)", text, re.M) else ".md"
    return [(f"README{suffix}", f"{text}\n")] if (text := text or fields.get("Summary", "")) else []


def _module_name(path: str) -> str:
    folder, name = os.path.split(path)
    parts = [*folder.replace(_STUBS, "").split("/"), name.partition(".")[0]]
    return ".".join(part for part in parts if part not in ("", "__init__"))


def _is_public(module: str) -> bool:
    return all(part.isidentifier() and not part.startswith("_") for part in module.split("."))


class Modules:
    """Those of an environment, each read when it is first asked for. The standard library is not among them."""

    def __init__(self, folders: list[str], own_files: set[str], files: Files) -> None:
        self._folders, self._own_files, self._files = folders, own_files, files
        self._read: dict[str, Symbol | None] = {}

    def module(self, name: str) -> Symbol | None:
        if name not in self._read:
            stub, source = self._file(name, ".pyi"), self._file(name, ".py")
            self._read[name] = module = self._parsed(name, stub or source) if stub or source else None
            if module and stub and source:
                _complete(module, self._parsed(name, source))
        return self._read[name]

    def within(self, holder: Symbol | None, dotted: str) -> Symbol | None:
        for name in filter(None, dotted.split(".")):
            if holder:
                holder = holder.member(name) or (self.module(f"{holder.name}.{name}") if holder.is_module else None)
        return holder

    def _file(self, name: str, suffix: str) -> str:
        top, _, rest = name.partition(".")
        for folder in self._folders:
            for outermost in (top + _STUBS, top) if suffix == ".pyi" else (top,):
                stem = os.path.join(folder, outermost, *rest.split(".")).rstrip("/")
                for path in (f"{stem}/__init__{suffix}", stem + suffix):
                    if os.path.isfile(path):
                        if path not in self._own_files:
                            self._files.lenders[path] = (
                                os.path.join(folder, outermost) if rest or "/__init__" in path else path
                            )
                        return path
        return ""

    def _parsed(self, name: str, path: str) -> Symbol:
        module = Symbol(name, path, language="python", is_module=True)
        with self._files.reading(path):
            Reader(Code(path, self._files), module, self).read()
        return module


def _complete(stub: Symbol, source: Symbol) -> None:
    """A stub has the types, and the source the docstrings."""
    if source.doc and not stub.doc:
        stub.doc, stub.path, stub.line = source.doc, source.path, source.line
    for name, targets in stub.members.items():
        if (declared := stub.own(name)) and name in source.members:
            targets[targets.index(declared)] = _completed(declared, source, name)


def _completed(declared: Symbol, source: Symbol, name: str) -> Link:
    """Later, since the source may import it from a module that is still being read."""

    def follow() -> Symbol:
        if (defined := source.member(name)) and defined is not declared:
            _complete(declared, defined)
        return declared

    return Link(follow)
