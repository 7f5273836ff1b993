"""What can be told from a script without running it."""

import ast
import io
import tokenize
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from typing import Any

SCRIPT = "script.py"
_LAYOUT = (tokenize.NEWLINE, tokenize.NL, tokenize.ENDMARKER)


def read(source: str) -> dict[str, Any]:
    try:
        tree = ast.parse(source, SCRIPT)
        compile(tree, SCRIPT, "exec")
        tokens = _tokens(source)
    except SyntaxError as error:
        return {"syntax_error": f"line {error.lineno}: {error.msg}"}
    except (ValueError, RecursionError, MemoryError):
        return {"syntax_error": "it is not text that Python can parse"}
    return {
        "tokens": tokens,
        "missing_imports": sorted({name for name in _required_imports(tree) if not _exists(name)}),
        "parameters": sorted({name.id for name, _ in _assignments(tree)}),
    }


def with_parameters(source: str, values: Mapping[str, Any]) -> ast.Module:
    """Each top-level assignment of these names gets the new value, unless it builds on the name's own."""
    tree = ast.parse(source, SCRIPT)
    body: list[ast.stmt] = []
    for statement in tree.body:
        body.append(statement)
        for name, value in _assignments(ast.Module([statement], [])):
            builds_on_itself = any(isinstance(node, ast.Name) and node.id == name.id for node in ast.walk(value))
            if name.id in values and not builds_on_itself:
                body.append(ast.copy_location(ast.Assign([name], ast.Constant(values[name.id])), statement))
    return ast.fix_missing_locations(ast.Module(body, []))


def _assignments(tree: ast.Module) -> Iterator[tuple[ast.Name, ast.expr]]:
    for statement in tree.body:
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
            for target in statement.targets if isinstance(statement, ast.Assign) else [statement.target]:
                names = target.elts if isinstance(target, ast.Tuple | ast.List) else [target]
                yield from ((name, statement.value) for name in names if isinstance(name, ast.Name))


def _tokens(source: str) -> list[str]:
    """Of the script written out afresh, with no comments, docstrings or choices of layout."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [s for s in body if not (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))]
    tokens = tokenize.generate_tokens(io.StringIO(ast.unparse(tree)).readline)
    return [token.string for token in tokens if token.type not in _LAYOUT]


def _required_imports(node: ast.AST) -> Iterator[str]:
    """An import under `try` or `if` may be optional; running the script shows whether it is."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield "." * node.level + (node.module or "")
    elif not isinstance(node, ast.Try | ast.If):
        for child in ast.iter_child_nodes(node):
            yield from _required_imports(child)


def _exists(module: str) -> bool:
    try:
        return find_spec(module.partition(".")[0]) is not None
    except ValueError:  # It is loaded already, and was built into FreeCAD.
        return not module.startswith(".")
