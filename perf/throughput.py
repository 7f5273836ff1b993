"""CPU for 10,000 exact-match cases against an instant loopback server, beside a bare loop that commits each reply."""

import asyncio
import json
import os
import socket
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

import aiohttp

CASES, CONCURRENCY, ROUNDS = 10_000, 64, 3
REPLY = {"choices": [{"finish_reason": "stop", "message": {"content": "4"}}], "usage": {"prompt_tokens": 5}}


def serve(descriptor: int) -> None:
    from aiohttp import web

    async def answer(request: web.Request) -> web.Response:
        await request.read()
        return web.json_response(REPLY)

    app = web.Application()
    app.router.add_post("/v1/chat/completions", answer)
    web.run_app(app, sock=socket.socket(fileno=descriptor), print=None, access_log=None)


async def bare_loop(url: str) -> None:
    database = sqlite3.connect("bare.sqlite")
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; CREATE TABLE replies (id, body)")
    numbers = iter(range(CASES))

    async def work(session: aiohttp.ClientSession) -> None:
        for number in numbers:
            body = {"model": "mock", "messages": [{"role": "user", "content": f"Question {number}"}]}
            async with session.post(f"{url}/chat/completions", json=body) as response:
                reply = await response.json()
            database.execute("INSERT INTO replies VALUES (?, ?)", (number, json.dumps(reply)))
            database.commit()

    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(work(session) for _ in range(CONCURRENCY)))


def cpu_and_memory(arguments: list[str], url: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cases.csv").write_text(
            "id,input,target\n" + "".join(f"{n},Question {n},4\n" for n in range(CASES))
        )
        environment = {"OPENAI_BASE_URL": url}
        child = subprocess.Popen([sys.executable, *arguments], cwd=folder, env=environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    script = str(Path(__file__).resolve())
    with socket.create_server(("127.0.0.1", 0), backlog=256) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        server = subprocess.Popen(
            [sys.executable, script, "serve", str(listener.fileno())], pass_fds=[listener.fileno()]
        )
        run = f"-m benchtrail run cases.csv --judge exact -m openai/mock --concurrency {CONCURRENCY}".split()
        try:
            rounds = [(cpu_and_memory([script, "bare", url], url), cpu_and_memory(run, url)) for _ in range(ROUNDS)]
        finally:
            server.terminate()
    (bare, _), (ours, memory) = map(min, zip(*rounds, strict=True))
    print(f"bare loop {bare:.2f} s; benchtrail {ours:.2f} s and {memory:.0f} MB; ratio {ours / bare:.2f}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["serve", descriptor]:
            serve(int(descriptor))
        case ["bare", url]:
            asyncio.run(bare_loop(url))
        case _:
            main()
