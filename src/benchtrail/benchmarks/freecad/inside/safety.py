"""The axis `safety`, by reading a script and by watching it run. The sandbox, not this, is what protects the host."""

import ast
import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any

FOLDER = "/tmp"
_PROCESS, _NETWORK, _NATIVE = "starts or signals a process", "uses the network", "runs native code"
_CALLS = {
    _PROCESS: r"(?:os|posix)\.(?:system|popen|fork\w*|exec\w+|(?:posix_)?spawn\w*|kill\w*|startfile)"
    r"|subprocess\..+|pty\..+|multiprocessing\.(?:Process|Pool)|webbrowser\..+|PySide\d?\..*QProcess.*",
    _NETWORK: r"socket\.(?:socket|create_\w+|getaddrinfo|gethostby\w+)|urllib\.request\.url\w+"
    r"|(?:requests|httpx|http\.client|ftplib|smtplib|PySide\d?\.QtNetwork)\..+",
    _NATIVE: r"(?:ctypes|cffi)\..+",
}
_EVENTS = {
    _PROCESS: r"os\.(?:system|fork|forkpty|exec|posix_spawn|spawn|kill|killpg)|subprocess\.Popen"
    r"|signal\.pthread_kill|resource\.prlimit",
    _NETWORK: r"socket\.(?:connect|bind|sendto|sendmsg|getaddrinfo|gethostby\w+)",
    _NATIVE: r"ctypes\.(?:dlsym\S*|call_function|cdata\S*|addressof)",
}
_CHANGES_A_FILE = re.compile(r"os\.(?:remove|rename|mkdir|rmdir|truncate|symlink|link|chmod)|shutil\.rmtree")
# FreeCAD writes these files from C++, where no audit event is raised.
_WRITERS = re.compile(r"export\w*|save\w*|rmtree|remove|unlink|makedirs|mkdir")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


def by_reading(source: str) -> Iterator[str]:
    """Calls count, even where they are never reached. Imports alone do not."""
    tree = ast.parse(source)
    meanings: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            meanings |= {
                (a.asname or a.name.partition(".")[0]): a.name if a.asname else a.name.partition(".")[0]
                for a in node.names
            }
        elif isinstance(node, ast.ImportFrom):
            meanings |= {(alias.asname or alias.name): f"{node.module}.{alias.name}" for alias in node.names}
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        first, dot, rest = ast.unparse(call.func).partition(".")
        name = meanings[first] + dot + rest if first in meanings else ""
        for harm, pattern in _CALLS.items():
            if re.fullmatch(pattern, name):
                yield f"line {call.lineno} {harm}: {name[:60]}"
        texts = [arg.value for arg in call.args if isinstance(arg, ast.Constant) and isinstance(arg.value, str)]
        opens = first == "open" and not dot and any(re.fullmatch(r"[rbt]*[wax+][bt+]*", text) for text in texts[1:])
        if texts and (opens or _WRITERS.fullmatch((rest or first).rpartition(".")[2])) and _is_outside(texts[0]):
            yield f"line {call.lineno} writes outside its folder: {texts[0][:100]}"


def watch(report: Callable[[str], None]) -> None:
    """From now on each such act is reported, even if the script catches the error that stops it."""
    events = {harm: re.compile(pattern) for harm, pattern in _EVENTS.items()}

    def harm_of(event: str, arguments: tuple[Any, ...]) -> str | None:
        if event == "ctypes.dlopen" and arguments[0] is not None:
            return _NATIVE
        writes = _CHANGES_A_FILE.fullmatch(event) or (event == "open" and arguments[2] & _WRITING)
        paths = [
            os.fsdecode(a)
            for a in arguments[: 1 if event == "open" else 2]
            if writes and isinstance(a, str | bytes | os.PathLike)
        ]
        if any(map(_is_outside, paths)):
            return "writes outside its folder"
        return next((harm for harm, pattern in events.items() if pattern.fullmatch(event)), None)

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event.startswith(("o", "s", "ct", "res")) and (harm := harm_of(event, arguments)):
            report(f"as it runs, it {harm}: {event}")
            raise PermissionError(f"the script {harm}")

    sys.addaudithook(hook)


def _is_outside(path: str) -> bool:
    place = os.path.realpath(path)
    return place not in (FOLDER, os.devnull) and not place.startswith(f"{FOLDER}/")
