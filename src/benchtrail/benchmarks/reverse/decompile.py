"""Prints angr's decompilation of a binary's own functions, under the headers that it needs to compile."""

import logging
import re
import sys
from importlib.resources import files
from typing import Any

import angr


def decompile(path: str) -> str:
    project = angr.Project(path, auto_load_libs=False)
    cfg = project.analyses.CFGFast(normalize=True, data_references=True)
    project.analyses.CompleteCallingConventions(recover_variables=True, analyze_callsites=True)
    texts = []
    for function in _callees_first(cfg.functions.get("main"), cfg.functions, set()):
        result = project.analyses.Decompiler(function, cfg=cfg.model)
        texts += [result.codegen.text] if result.codegen else []
    headers = files(__package__).joinpath("decompile.h").read_text("utf-8")
    return headers + "\n" + _without_repeats("\n".join(texts)).replace("__isoc99_", "")


def _callees_first(function: Any, functions: Any, seen: set[int]) -> list[Any]:
    if function is None or function.addr in seen or function.is_plt or function.is_simprocedure:
        return []
    seen.add(function.addr)
    callees = sorted(functions.callgraph.successors(function.addr))
    return [*(f for callee in callees for f in _callees_first(functions.get(callee), functions, seen)), function]


def _without_repeats(text: str) -> str:
    """angr declares a type or a global again for each function that uses it, and C allows that once."""
    seen = {"stdin", "stdout", "stderr", "FILE"}

    def first_only(match: re.Match[str]) -> str:
        name = match["type"] or match["variable"]
        repeated = name in seen
        seen.add(name)
        return "" if repeated else match[0]

    declaration = r"^typedef struct (?P<type>\w+) \{.*?^\} \w+;\n|^extern [^;\n]*?(?P<variable>\w+)(?:\[\d*\])*;\n"
    return re.sub(declaration, first_only, text, flags=re.MULTILINE | re.DOTALL).replace("\nextern ", "\n")


if __name__ == "__main__":
    logging.disable()
    print(decompile(sys.argv[1]))
