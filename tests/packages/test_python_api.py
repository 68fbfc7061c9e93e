from textwrap import dedent

import pytest

from tests.support.projects import SITE, python_project, wheel
from wfind_index import Index
from wfind_index.packages import files
from wfind_index.packages.python import definitions


def kettle(project, modules, *others):
    modules = {f"kettle/{name}": dedent(text) if isinstance(text, str) else text for name, text in modules.items()}
    [package] = project.index(python_project("kettle"), wheel("kettle", "1.0", modules), *others).packages
    return package


def test_names_are_those_that_users_import(project):
    kettle(project, {
        "__init__.py": """
            open("imported", "w")
            import os
            from typing import TYPE_CHECKING
            from ._core import *
            from ._core import _heat as heat
            from . import parts
            if TYPE_CHECKING:
                from .parts.lid import Lid
            try:
                from ._speedups import pour
            except ImportError:
                def pour(cups): ...
            """,
        "_core.py": """
            __all__ = ["boil"]
            __all__ += ["simmer"]
            def boil(litres): "Until it bubbles."
            def _heat(): ...
            def unlisted(): ...
            simmer = boil
            """,
        "parts/__init__.py": "",
        "parts/lid.py": "from .._core import boil\nT = TypeVar('T')\nclass Lid[T]: ...\nclass Hinge: ...",
    })  # fmt: skip
    sections = project.sections()
    names = {"kettle.boil", "kettle.heat", "kettle.pour", "kettle.Lid", "kettle.parts.lid.Hinge"}
    assert sections.keys() - {"kettle", "kettle.parts.lid"} == names
    assert "def boil(litres)\n```\n\nUntil it bubbles.\n\nAlso `kettle.simmer`" in sections["kettle.boil"]
    assert "`kettle.parts.lid.Lid`" in sections["kettle.Lid"]
    assert not (project.folder / "imported").exists()


def test_a_class_has_its_constructor_and_its_members(project):
    kettle(project, {"__init__.py": '''
        class _Base:
            def empty(self): "Down the sink."
        class Kettle(_Base, Generic[T]):
            "Holds water."
            volume: float = 1.5
            "In litres."
            def __init__(
                self,
                colour="red  ",  # of the handle
            ):
                #: Whether it sings.
                self.whistles: bool = True
                self._secret = 1
            @property
            def level(self) -> int: "How full."
            @level.setter
            def level(self, value): ...
            @overload
            def fill(self, amount: int): ...
            def fill(self, amount: Annotated[int, Doc("How much.")]): "From the tap."
            def _rust(self): ...
        class Urn(Kettle):
            def fill(self): ...
        '''})  # fmt: skip
    sections = project.sections()
    members = {name.removeprefix("kettle.Kettle.") for name in sections if name.startswith("kettle.Kettle.")}
    assert members == {"volume", "level", "fill", "whistles", "empty"}
    assert (
        'class Kettle(_Base, Generic[T])\ndef __init__(self, colour="red  ")\n```\n\nHolds' in sections["kettle.Kettle"]
    )
    assert "In litres." in sections["kettle.Kettle.volume"]
    assert "whistles: bool\n```\n\nWhether it sings." in sections["kettle.Kettle.whistles"]
    assert "@property\ndef level(self) -> int\n```" in sections["kettle.Kettle.level"]
    fill = sections["kettle.Kettle.fill"]
    assert fill.index("Annotated[int, …]") < fill.index("param amount: How much.") < fill.index("amount: int)")
    assert "From the tap." in sections["kettle.Urn.fill"]
    assert "Down the sink." in Index().passages("kettle.Urn.empty")[0].text


def test_a_name_gives_the_current_edition_before_an_old_one_and_before_the_code(project):
    current = 'def boil(litres):\n    """Heat the water until it bubbles, and then switch off."""'
    kettle(project, {"__init__.py": current, "v1/__init__.py": f"def boil(pints): '{'Boil it. ' * 40}'"})
    assert Index().passages("boil")[0].link.endswith("#kettle.boil")
    assert Index().passages("v1 boil")[0].link.endswith("#kettle.v1.boil")


def test_a_stub_gives_the_types_and_the_source_the_text(project):
    kettle(project, {
        "__init__.pyi": "def boil(litres: float) -> None: ...\n",
        "__init__.py": "from ._core import boil",
        "_core.py": "def boil(litres): 'Until it bubbles.'",
        "fast.pyi": "def flash(watts: int) -> None: ...",
        "fast.cpython-312-x86_64-linux-gnu.so": b"\x7fELF",
    })  # fmt: skip
    sections = project.sections()
    assert "def boil(litres: float) -> None\n```\n\nUntil it bubbles." in sections["kettle.boil"]
    assert "watts: int" in sections["kettle.fast.flash"]


def test_a_name_from_another_package_brings_its_source(project):
    gasket = wheel("gasket", "3", {"gasket/__init__.py": "class Ring: 'Of rubber.'", "gasket/other.py": "unused = 1"})
    kettle(project, {"__init__.py": "from gasket import Ring as Ring"}, gasket)
    source = project.folder / SITE / "gasket/__init__.py"
    assert (
        f"Of rubber.\n\nDefined in [gasket/\\_\\_init\\_\\_.py]({source.as_uri()}), line 1"
        in project.sections()["kettle.Ring"]
    )
    assert "class Ring" in Index().show(source).text
    assert not list(Index().grep("unused"))
    source.write_text("class Ring: 'Of silicone.'")
    assert "Of silicone." in project.sections()["kettle.Ring"]


def test_tests_and_vendored_code_stay_out(project):
    names = (
        "__init__.py testing.py docs/use.md tests/a.py _vendor/six.py test_it.py test/b.py test/test_b.py LICENSE.md"
    )
    kettle(project, dict.fromkeys(names.split(), "x = 1\n"))
    assert project.files() == ["__init__.py", "testing.py", "use.md"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_gives_the_same(project, encoding):
    kettle(project, {"__init__.py": 'def boil():\r\n    """Für\r\n    Tee."""\r\n'.encode(encoding)})
    assert "def boil()\n```\n\nFür Tee." in project.sections()["kettle.boil"]


def test_what_cannot_be_read_is_named_and_the_rest_is_indexed(project, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE", 1000)
    modules = {"__init__.py": "def boil(): ...", "bad.py": "def broken(:\n", "huge.py": "#" * 2000, "c.so": b""}
    problems = "\n".join(kettle(project, modules).problems)
    assert "bad.py: line 1 does not parse" in problems
    assert "huge.py: larger than the limit" in problems
    assert "kettle.c" in problems
    assert "kettle.boil" in project.sections()


def test_a_package_past_the_limit_is_named_and_keeps_its_readme(project, monkeypatch):
    monkeypatch.setattr(files, "MAX_PACKAGE", 100)
    project.write(python_project("kettle"), wheel("kettle", "1", {"kettle.py": "x = 1\n" * 50}, "Use vinegar."))
    assert "larger than the limit" in project.cli("deps").err
    assert [hit.source for hit in Index().grep("vinegar")] == ["kettle"]


def test_a_fault_of_ours_costs_only_one_file(project, monkeypatch):
    monkeypatch.setattr(definitions, "_described_parameters", None)
    package = kettle(project, {"__init__.py": "LITRE = 1000", "odd.py": "def boil(): ..."})
    assert ["odd.py" in problem for problem in package.problems] == [True]
    assert "kettle.LITRE" in project.sections()


def test_imports_in_a_circle_end(project):
    kettle(project, {
        "__init__.py": "from .a import *\nfrom .b import lost",
        "a.py": "from .b import *\nclass A(B): ...",
        "b.py": "from .a import *\nfrom . import lost\nclass B(A): ...",
    })  # fmt: skip
    assert project.sections().keys() >= {"kettle.A", "kettle.B"}
