"""Makes the API reference from the docstrings: `python docs/make_reference.py [FOLDER]`."""

import sys
from pathlib import Path

import pdoc.doc
import pdoc.render

import arcade_primeperf as pp

PACKAGE = pp.__name__


def members_of(kind):
    """Its own, and those from our base classes. What it has from arcade is in arcade's reference."""
    others = [base for base in kind.obj.__mro__ if not base.__module__.startswith(PACKAGE)]

    def is_ours(member):
        is_inherited = any(hasattr(base, member.name) for base in others)
        has_own_words = member.kind == "function" and getattr(kind.obj, member.name).__doc__
        return member.taken_from[0].startswith(PACKAGE) and (has_own_words or not is_inherited)

    public = (member for name, member in kind.members.items() if not name.startswith("_"))
    constructor = kind.members.get("__init__")
    has_constructor = constructor and constructor.taken_from[0].startswith(PACKAGE)
    return [constructor] * bool(has_constructor) + list(filter(is_ours, public))


def reference():
    """The package as pdoc describes it, with only the public names."""
    public = {name: getattr(pp, name) for name in dir(pp)}  # which loads them, for pdoc to find
    module = pdoc.doc.Module(pp)
    module.submodules = []
    for name, member in module.members.items():
        if member.kind == "variable":  # one object, such as `settings`, is described by its class
            kind = type(public[name])
            member = pdoc.doc.Class(PACKAGE, name, kind, (kind.__module__, kind.__name__))
            module.members[name] = member
            del member.members["__init__"]
        if member.kind == "class":
            member.own_members = members_of(member)
    return module


if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "reference")
    folder.mkdir(parents=True, exist_ok=True)
    pdoc.render.configure(docformat="google", search=False, show_source=False)
    module = reference()
    (folder / "index.html").write_text(pdoc.render.html_module(module, {PACKAGE: module}), "utf-8")
