#!/usr/bin/env python3
"""Models and MCP servers that hang, flood or send garbage. rowbot must end in bounded time and memory, and go on afterwards."""

import itertools
import json
import random
import re
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rig import PATIENCE, STREAMING, ScriptedModel, Step, User, finish, options, require, serving

MOST_MIB = 512


def event(delta):
    return b"data: " + json.dumps({"choices": [{"delta": delta}]}).encode() + b"\n\n"


def silence(first=b""):
    yield first
    time.sleep(PATIENCE)


def endless(piece, first=b"", pause=0.0):
    yield STREAMING + first
    while True:
        yield piece
        time.sleep(pause)


def endless_calls():
    yield STREAMING
    for index in itertools.count():
        yield event({"tool_calls": [{"index": index, "id": f"c{index}", "function": {"name": "list_files", "arguments": "{}"}}]})


MODELS = {
    "never answers": silence,
    "falls silent": lambda: silence(STREAMING + event({"content": "Let me"})),
    "only pings": lambda: endless(b": ping\n\n", pause=0.2),
    "endless text": lambda: endless(event({"content": "word " * 2000})),
    "endless line": lambda: endless(b"x" * 65536, first=b"data: "),
    "endless calls": endless_calls,
    "no HTTP": lambda: [random.Random(1).randbytes(100_000)],
    "random bytes": lambda: [STREAMING + random.Random(1).randbytes(1 << 20)],
    "deep JSON": lambda: [STREAMING + b"data: " + b"[" * 100_000 + b"\n\n"],
    "wrong types": lambda: [STREAMING + event({"content": 7, "tool_calls": [None, {"function": []}]})],
}
SERVERS = [("hangs", "initialize"), ("endless-line", "tools/list")]
SERVERS += [(way, "tools/call") for way in ("hangs", "exits", "garbage", "endless-line", "notifications", "standard-error")]


def watched(user, *arguments):
    """Runs a turn, and returns its result and its peak memory in MiB."""
    process, peak = user.start("run", "--conversation=a", "--output=json", *arguments, "Go"), 0
    with ThreadPoolExecutor(1) as reader:
        result = reader.submit(finish, process)
        while not result.done():
            try:
                peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1024
            except (OSError, TypeError):
                break
            time.sleep(0.1)
    require(peak < MOST_MIB, f"it took {peak} MiB")
    return result.result(), peak


def bad_model(name):
    with serving(lambda body: MODELS[name]()) as url, User(chosen.rowbot, url) as user:
        user.configure("model.idle-timeout = 2s")
        result, peak = watched(user, *["--max-time=10s"] * (name == "only pings"))
        turn = result.exits(1, 4).json
        require(not turn["steps"], "a call of a broken reply ran")
        with ScriptedModel([Step("Well again.")]) as healthy:
            user.url = healthy.url
            require("Well again." in user.run("run", "--conversation=a", "Again").exits(0).out, "the conversation is stuck")
        return f"{peak} MiB, {turn['error']['code']}: {turn['error']['message']}"


def bad_server(behaviour):
    script = [Step.call("tool_search", query="get the time"), Step.call("tool_invoke", name="unruly__get_time", arguments={})]
    with ScriptedModel([*script, Step("Went on.")]) as model, User(chosen.rowbot, model.url) as user:
        program = shutil.copy(Path(__file__).with_name("unruly_mcp.py"), user.root)
        (user.data / "mcp.json").write_text(json.dumps({"mcpServers": {"unruly": {"command": sys.executable, "args": [program, *behaviour]}}}))
        result, peak = watched(user)
        turn = result.exits(0).json
        require(turn["reply"] == "Went on.", "the turn did not go on")
        return f"{peak} MiB, {turn['steps'][-1]['status']}: {turn['steps'][-1]['output']}"


def passes(name):
    started = time.monotonic()
    try:
        outcome, passed = cases[name][0](cases[name][1]), True
    except AssertionError as failure:
        outcome, passed = f"FAILED: {failure}", False
    print(f"{name}: {time.monotonic() - started:.0f} s, {outcome[:700]!r}", flush=True)
    return passed


chosen = options(__doc__, jobs=3, only="")
cases = {f"server {way} at {method}": (bad_server, (way, method)) for way, method in SERVERS}
cases |= {f"model {name}": (bad_model, name) for name in MODELS}
with ThreadPoolExecutor(chosen.jobs) as pool:
    sys.exit(not all(list(pool.map(passes, (name for name in cases if re.search(chosen.only, name))))))
