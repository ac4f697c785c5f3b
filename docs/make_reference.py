"""Makes the API reference from the docstrings: `python docs/make_reference.py [FOLDER]`."""

import inspect
import re
import sys
from pathlib import Path
from typing import Annotated, get_args, get_origin

import pdoc.doc
import pdoc.render

import arcade_primeperf as pp
from arcade_primeperf.rules.fog import FogOfWar
from arcade_primeperf.settings import SWITCHES
from arcade_primeperf.ui.install import Installed
from arcade_primeperf.ui.panel import Panel

PACKAGE = pp.__name__
HANDED_OUT = FogOfWar, Installed, Panel, pp.Reach  # a game gets these from others, and never makes one
ARGS = re.compile(r"^Args:\n((?: {4}.*\n?)+)", re.MULTILINE)


def ours(kind):
    return [base for base in kind.__mro__ if base.__module__.startswith(PACKAGE)]


def without_check(parameter):
    hint = parameter.annotation
    return parameter.replace(annotation=get_args(hint)[0]) if get_origin(hint) is Annotated else parameter


def arguments(kind):
    """The lines under `Args:`, by name, of a class and then of its bases."""
    found = {}
    for base in ours(kind):
        if block := ARGS.search(inspect.cleandoc(base.__doc__ or "")):
            for line in re.findall(r"^ {4}\S.*(?:\n {8}.*)*", block[1], re.MULTILINE):
                found.setdefault(line.split(":")[0].strip(" *"), line)
    return found


def is_documented(kind, member):
    """By words of our own. A checked attribute would otherwise show those of its descriptor's class."""
    if member.kind == "function":
        return any(vars(base)[member.name].__doc__ for base in ours(kind) if member.name in vars(base))
    is_borrowed = member.docstring == inspect.getdoc(type(inspect.getattr_static(kind, member.name, None)))
    return member.docstring and not is_borrowed and member.taken_from[0].startswith(PACKAGE)


def describe(entry, can_be_made):
    """Give a class the members and the arguments that it has from our base classes, which have no entry."""
    kind, constructor = entry.obj, entry.members.get("__init__")
    public = [each for name, each in entry.members.items() if name[0] != "_" and is_documented(kind, each)]
    entry.own_members, entry.docstring = public, ARGS.sub("", entry.docstring).strip()
    named = (base for base in kind.__mro__[1:] if base.__name__ in ("Sprite", "SpriteList", *dir(pp)))
    entry.bases = [(PACKAGE if base in ours(kind) else "arcade", *[base.__name__] * 2) for base in named][:1]
    if can_be_made and constructor and constructor.taken_from[0].startswith(PACKAGE):
        signature, known = constructor.signature_without_self, arguments(kind)
        names = signature.parameters
        constructor.signature_without_self = signature.replace(parameters=map(without_check, names.values()))
        lines = [known[name] for name in names if name in known]
        constructor.docstring = "\n".join(["Args:", *lines]) if lines else ""
        entry.own_members.insert(0, constructor)


def reference():
    """The package as pdoc describes it, with only what a game uses."""
    public = {name: getattr(pp, name) for name in dir(pp)}  # which loads them, for pdoc to find
    module = pdoc.doc.Module(pp)
    module.submodules, entries = [], module.members
    objects = {name: type(public[name]) for name, entry in entries.items() if entry.kind == "variable"}
    for name, kind in (given := objects | {kind.__name__: kind for kind in HANDED_OUT}).items():
        entries[name] = pdoc.doc.Class(PACKAGE, name, kind, (kind.__module__, kind.__name__))
    for name, meaning in SWITCHES.items():
        entries["settings"].members[name].docstring = f"On: {meaning}."
    for name, entry in entries.items():
        if entry.kind == "class":
            describe(entry, name not in given)
    module.members = dict(sorted(entries.items(), key=lambda item: item[0].lower()))
    return module


def write(folder):
    pdoc.render.configure(docformat="google", search=False, show_source=False)
    module = reference()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "index.html").write_text(pdoc.render.html_module(module, {PACKAGE: module}), "utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "reference"))
