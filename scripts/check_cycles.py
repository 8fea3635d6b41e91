"""Fail if the modules of any crate import each other in a circle.

A module depends on the one that defines what it names, whichever re-export it goes through. Dependencies are then
compared among siblings, so that two folders cannot use each other even through different files. Tests do not count.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# A path from the crate's root, such as ("study", "case").
Route = tuple[str, ...]

NOT_CODE = re.compile(r'//[^\n]*|r#".*?"#|"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])\'', re.DOTALL)
USE = re.compile(r"\b(pub(?:\([\w ]+\))? )?use ([^;]+);")
DECLARATION = re.compile(r"\bmod \w+;")
QUALIFIED = re.compile(r"(?<![\w:.])\w+(?:::\w+)+")


@dataclass
class Module:
    # The paths that it names, as they are written.
    named: list[Route] = field(default_factory=list)
    # The path behind each name that it imports.
    imports: dict[str, Route] = field(default_factory=dict)


def leaves(tree: str) -> Iterator[Route]:
    """Each path in a tree such as ``a::{b, c::{d, e}}``."""
    prefixes: list[Route] = [()]
    current: Route = ()
    for token in [*re.findall(r"\w+|[{},]", re.sub(r"\bas \w+", "", tree)), ","]:
        if token == "{":
            prefixes.append(prefixes[-1] + current)
        elif token not in ",}":
            current += (token,)
            continue
        elif current:
            yield prefixes[-1] + (() if current == ("self",) else current)
        if token == "}":
            prefixes.pop()
        current = ()


def parse(source: str) -> Module:
    code = NOT_CODE.sub("", source.split("#[cfg(test)]")[0])
    rest = DECLARATION.sub("", USE.sub("", code))
    module = Module(named=[tuple(path.split("::")) for path in QUALIFIED.findall(rest)])
    for visibility, tree in USE.findall(code):
        for path in leaves(tree):
            module.imports[path[-1]] = path
            # Only passing a name on is no dependency.
            if not visibility or re.search(rf"\b{path[-1]}\b", rest):
                module.named.append(path)
    return module


def defined_in(modules: dict[Route, Module], start: Route, path: Route) -> Route | None:
    """The module that defines what a path names from ``start``, unless it is outside the crate."""
    here = start
    for at, step in enumerate(path):
        imported = modules[here].imports.get(step)
        if step == "crate":
            here = ()
        elif step == "super":
            here = here[:-1]
        elif (*here, step) in modules:
            here = (*here, step)
        elif imported is not None and imported[0] != step:
            return defined_in(modules, here, imported + path[at + 1 :])
        else:
            return here if at > 0 else None
    return here


def cycles(root: Path) -> Iterator[str]:
    routes = {file: file.relative_to(root).with_suffix("").parts for file in root.rglob("*.rs")}
    modules = {
        route[:-1] if route[-1] in ("mod", "lib") else route: parse(file.read_text(encoding="utf-8"))
        for file, route in routes.items()
    }
    graph: dict[Route, dict[Route, str]] = defaultdict(dict)
    for user, module in modules.items():
        for path in module.named:
            used = defined_in(modules, user, path)
            if used is not None and used != user:
                source, target = siblings(user, used)
                graph[source][target] = f"{'::'.join(user) or 'lib'} uses {'::'.join(path)}"
    while cycle := find_cycle(graph):
        steps = list(zip(cycle[1:], cycle, strict=False))
        yield "; ".join(graph[source][target] for source, target in reversed(steps))
        del graph[steps[0][0]][steps[0][1]]


def siblings(first: Route, second: Route) -> tuple[Route, Route]:
    """Where two modules' routes part. A folder's own file counts as a sibling of the modules in it."""
    first, second = (*first, ""), (*second, "")
    shared = next(at for at, steps in enumerate(zip(first, second, strict=False)) if steps[0] != steps[1])
    return first[: shared + 1], second[: shared + 1]


def find_cycle(graph: dict[Route, dict[Route, str]]) -> list[Route]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


if __name__ == "__main__":
    roots = [Path(name) for name in sys.argv[1:]]
    found = [f"{root}: {cycle}" for root in roots for cycle in cycles(root)]
    print(*found, f"{len(found)} import cycles in {len(roots)} crates", sep="\n")
    sys.exit(bool(found) or not roots)
