#!/usr/bin/env python3
"""An MCP server with one tool. It misbehaves in the WAY given at the first request whose method is METHOD: unruly_mcp.py WAY METHOD."""

import json
import random
import sys

out = sys.stdout.buffer
NOTE = b'{"jsonrpc": "2.0", "method": "notifications/message", "params": {"level": "info", "data": "busy"}}\n'


def endless_line():
    while True:
        out.write(b"x" * 65536)


WAYS = {
    "hangs": sys.stdin.read,
    "exits": lambda: sys.exit(3),
    "garbage": lambda: out.write(random.Random(1).randbytes(1 << 20) + b'\n{"jsonrpc": 7}\n' + b"[" * 100_000 + b"\n"),
    "endless-line": endless_line,
    "notifications": lambda: out.write(NOTE * 100_000),
    "standard-error": lambda: sys.stderr.write(("noise " * 20 + "\n") * 500_000),
}
RESULTS = {
    "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "unruly", "version": "1"}},
    "tools/list": {"tools": [{"name": "get_time", "description": "Gets the time.", "inputSchema": {"type": "object"}}]},
    "tools/call": {"content": [{"type": "text", "text": "noon"}]},
}

way, method = sys.argv[1:]
for request in map(json.loads, sys.stdin):
    if request.get("method") == method:
        WAYS[way]()
    if "id" in request:
        out.write(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": RESULTS.get(request["method"], {})}).encode() + b"\n")
        out.flush()
