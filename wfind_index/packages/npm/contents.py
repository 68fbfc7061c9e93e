"""An installed npm package's docs, its own code, and its modules as an import would find them."""

import os
import re

from wfind_index.packages.files import MAX_FILE, Files, is_doc, own
from wfind_index.packages.model import Contents, Package
from wfind_index.packages.npm.resolving import TYPES, Resolver
from wfind_index.packages.npm.scopes import DEFAULT, Scope
from wfind_index.packages.reference.code import Code
from wfind_index.packages.reference.symbols import Symbol

_REFERENCE = re.compile(r"""^///\s*<reference\s+path=["']([^"']+)""", re.MULTILINE)
_RELATIVE = re.compile(rb"""\b(?:require\(|import\(?|from)\s*["']([.#][^"'\n]*)["']""")
_BUNDLE_NAME = re.compile(r"[./-](?:min|bundled?|umd|iife|prod|production)[./]")
_BUNDLER = re.compile(
    rb"__webpack_require__|^// (?:\S*/)?node_modules/|^//#region \S*node_modules/|\bgetDefaultExportFromCjs\b",
    re.MULTILINE,
)
_MINIFIED = 250  # bytes in an average line


def contents(package: Package, files: Files) -> Contents:
    folder = package.folders[0]
    names = own(path.removeprefix(f"{folder}/") for path in package.files if path.startswith(f"{folder}/"))
    modules = Modules(package, files)
    subpaths = modules.resolver.subpaths(folder, names)
    if modules.is_typed("."):  # what then has no types is another build, or a way into its insides
        subpaths = list(filter(modules.is_typed, subpaths))
    exported = [
        pair for subpath in subpaths for pair in _exported(_import_name(package) + subpath[1:], modules.entry(subpath))
    ]
    exported += [pair for name, scope in list(modules.declared.items()) for pair in _exported(name, scope)]
    docs = [os.path.join(folder, name) for name in names if is_doc(name) and not name.endswith("html")]
    return Contents(exported, [*docs, *_scripts(folder, subpaths, set(names), files)])


def _import_name(package: Package) -> str:
    name = package.name.removeprefix("@types/")
    return "@" + name.replace("__", "/") if name != package.name and "__" in name else name


def _exported(name: str, scope: Scope | None) -> list[tuple[str, Symbol]]:
    """A default export goes by the module's name, as it does in most programs; a class keeps its own."""
    if not scope:
        return []
    module = scope.value()
    if not (default := module.is_module and module.member(DEFAULT)) or default is module:
        return [(name, module)]
    is_class = any(re.match(r"(?:abstract )?class \w", one) for one in default.signatures)
    return [(name, module), (f"{name}.{default.name}" if is_class else name, default)]


def _scripts(folder: str, subpaths: list[str], own_names: set[str], files: Files) -> list[str]:
    """The code that an import runs. Other builds of it, examples and tools are never reached."""
    resolver = Resolver(typed=False)
    reached = dict.fromkeys(resolver.entry(folder, subpath) for subpath in subpaths)
    waiting, taken = list(reached), []
    for path in waiting:
        name = path.removeprefix(f"{folder}/")
        if name not in own_names or _BUNDLE_NAME.search(name) or os.path.getsize(path) > MAX_FILE:
            continue
        if (data := files.read(path)) is None or _is_bundle(data):
            continue
        taken.append(path)
        for specifier in _RELATIVE.findall(data):
            if (other := resolver.imported(os.fsdecode(specifier), path, folder)[0]) not in reached:
                reached[other] = None
                waiting.append(other)
    return taken


def _is_bundle(data: bytes) -> bool:
    return len(data) > _MINIFIED * (data.count(b"\n") + 4) or bool(_BUNDLER.search(data))


class Modules:
    """Each is read when it is first asked for."""

    def __init__(self, package: Package, files: Files) -> None:
        self._package, self._files = package, files
        self.resolver = Resolver(typed=True)
        self._scopes: dict[str, Scope] = {}
        self._homes: dict[str, str] = {}  # the folder of each file's package
        self._ambient: dict[str, Scope] = {}
        self.declared: dict[str, Scope] = {}  # by the package's own `declare module "name"`

    def _entry(self, subpath: str) -> tuple[str, str]:
        found = [(path, home) for home in self._package.folders if (path := self.resolver.entry(home, subpath))]
        return min(found, key=lambda one: not one[0].endswith(TYPES), default=("", ""))

    def is_typed(self, subpath: str) -> bool:
        return self._entry(subpath)[0].endswith(TYPES)

    def entry(self, subpath: str) -> Scope | None:
        path, home = self._entry(subpath)
        return self._scope(path, home) if path else None

    def imported(self, specifier: str, importer: str) -> Scope | None:
        if scope := self.declared.get(specifier.removeprefix("node:")):
            return scope
        path, home = self.resolver.imported(specifier, importer, self._homes[importer])
        return self._scope(path, home) if path else None

    def ambient(self, specifier: str, importer: str) -> Scope:
        """The scope that `declare module` adds to. What is added to another package is not this one's API."""
        if specifier.startswith(".") and (scope := self.imported(specifier, importer)):
            return Scope(scope.value(), self, scope)
        name = specifier.removeprefix("node:")
        scope = self._ambient.setdefault(name, Scope(Symbol(name, importer, is_module=True), self))
        is_own = self._package.name.startswith("@types/") or f"{name}/".startswith(f"{self._package.name}/")
        if is_own and self._homes[importer] in self._package.folders and "*" not in name:
            self.declared[name] = scope
        return scope

    def _scope(self, path: str, home: str) -> Scope | None:
        if path in self._scopes:
            return self._scopes[path]
        data = self._files.read(path)
        if data is None or (not path.endswith(TYPES) and _is_bundle(data)):
            if data and home in self._package.folders:
                self._files.note(path, "a bundle with no types, so its names are missing")
            return None
        self._homes[path] = home
        if home not in self._package.folders:
            self._files.lenders[path] = home
        self._scopes[path] = scope = Scope(Symbol("", path, is_module=True), self)
        with self._files.reading(path):
            code = Code(path, self._files)
            scope.read(code, code.root, code.definitions)
            for reference in _REFERENCE.findall(code.text):
                self.imported(f"./{reference}", path)
        return scope
