"""Prints the public names of some modules, as Python itself sees them. Run by the environment that has them."""

import importlib
import inspect
import json
import re
import sys


def describe(name: str, thing: object) -> None:
    thing = getattr(thing, "fget", None) or getattr(thing, "__func__", thing)
    if not (inspect.isclass(thing) or inspect.isfunction(thing)):
        return
    if thing.__module__.partition(".")[0] in sys.stdlib_module_names:
        return
    try:
        source = inspect.getsource(thing)
    except (OSError, TypeError):  # it is made at run time, or compiled
        source = ""
    head = re.search(r"\b(?:def|class) \w+[^\n]*", source)
    signature = head[0].partition("#")[0] if head else name.rpartition(".")[2]
    print(json.dumps({"name": name, "signature": signature, "doc": inspect.cleandoc(thing.__doc__ or "")}))


for module_name in sys.argv[1:]:
    module = importlib.import_module(module_name)
    for name in getattr(module, "__all__", None) or dir(module):
        if not name.startswith("_") and (thing := getattr(module, name, None)):
            describe(f"{module_name}.{name}", thing)
            for member in dir(thing) if inspect.isclass(thing) else ():
                if not member.startswith("_"):
                    describe(f"{module_name}.{name}.{member}", inspect.getattr_static(thing, member, None))
