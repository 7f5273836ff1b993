"""One script from the own code of a part and its fittings, and the shared functions of `parts/shop.py`."""

import ast
import re
from collections.abc import Sequence
from functools import lru_cache
from symtable import symtable

_IMPORTS = ("import math\n\n", "import FreeCAD as App\n", "import Part\n", "import Sketcher\n")
_SECTIONS = re.compile(
    r"# Parameters\n((?:.+\n)+)\n(?:# Fixed sizes\n((?:.+\n)+)\n)?(doc = .+\n)((?s:.+))doc\.recompute\(\)\n"
)


def whole_script(sources: Sequence[str], shop: str) -> str:
    """The functions that the sources call, and those that they call, stand between the sizes and the document.

    No other does: a function that nothing calls would point at the fault that removed its call.
    """
    constants, functions = _pieces(shop)
    own = _merged(sources)
    called: set[str] = set()
    waiting = _names_in(own)
    while fresh := (waiting & functions.keys()) - called:
        called |= fresh
        waiting = {name for function in fresh for name in functions[function][1]}
    sizes, document = re.split(r"(?m)^(?=doc = )", own)
    definitions = [text for name, (text, _) in functions.items() if name in called]
    body = "\n\n".join([f"{sizes.rstrip()}\n\n{constants}", *definitions, document])
    imports = "".join(line for line in _IMPORTS if f"{line.split()[-1]}." in body)
    return f"{imports}from FreeCAD import Vector\n\n{body}"


def _merged(sources: Sequence[str]) -> str:
    """All the parameters, then all the fixed sizes, then all the code in the first source's document."""
    parameters, sizes, documents, codes = zip(*(_SECTIONS.findall(source)[0] for source in sources), strict=True)
    fixed = "".join(sizes) and f"# Fixed sizes\n{''.join(sizes)}\n"
    code = "\n".join(codes)
    return f"# Parameters\n{''.join(parameters)}\n{fixed}{documents[0]}{code}doc.recompute()\n"


@lru_cache(maxsize=64)
def _pieces(shop: str) -> tuple[str, dict[str, tuple[str, set[str]]]]:
    """The constants; and each function's text, with the names that it uses."""
    statements, lines = ast.parse(shop).body, shop.splitlines(keepends=True)

    def text(node: ast.stmt) -> str:
        return "".join(lines[node.lineno - 1 : node.end_lineno])

    constants = "".join(text(node) for node in statements if isinstance(node, ast.Assign))
    return constants, {
        node.name: (text(node), _names_in(text(node))) for node in statements if isinstance(node, ast.FunctionDef)
    }


def _names_in(source: str) -> set[str]:
    """Those that it uses and does not define."""
    scopes = [symtable(source, "script", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
    used = {symbol.get_name() for scope in scopes for symbol in scope.get_symbols() if symbol.is_global()}
    return used - {symbol.get_name() for symbol in scopes[0].get_symbols() if symbol.is_assigned()}
