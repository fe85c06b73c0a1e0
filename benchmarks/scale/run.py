#!/usr/bin/env python3
"""Prints the CPU time and peak memory of rowbot's commands and tools, at a usual size and at ten times that.

Each figure is one whole run of ./rowbot, start-up included, or one use of the library. Linux only.
Left out: what needs a browser, ffmpeg or an account, and what runs until it is stopped (serve, buddy).
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from rig import HERE, ROOT, Rig, Step

WORDS = "invoice release parser ticket schedule backup network report budget contract deploy sensor".split()


def prose(lines: int, seed: int = 0) -> str:
    return "".join(f"Line {n} is about the {WORDS[(n + seed) % 12]} and its {WORDS[n * seed % 11]}.\n" for n in range(lines))


def fixed(rig: Rig, scale: int) -> None:
    """What has no size is run once."""
    if scale > 1:
        return
    rig.rowbot(None, "config", "set", "model", "openai:scripted")
    for line in "--version,--help,config,secrets,profiles,workflows,channels,devices,files,ps,completion,demo".split(","):
        rig.command(line)
    rig.command("trust --list")
    rig.session("the session, opened and quit")
    rig.turn("run, no tool")
    rig.tool("rowbot_status")
    rig.tool("process", action="list")
    rig.tool("delegate", task="Say done.")
    rig.tool("custom_tool_builder", action="guide")


def history(rig: Rig, scale: int) -> None:
    rig.write("workspace/notes.txt", prose(3))
    rig.api(scale)
    rig.size = f"{100 * scale} conversations"
    rig.command("conversations")
    rig.turn("run, beside others")
    rig.size = f"{20 * scale} approvals"
    rig.command("approvals")
    waiting = json.loads(rig.rowbot(None, "approvals", "--output=json"))[0]
    rig.rowbot("approvals approve", "approvals", "approve", waiting["id"])
    with rig.model():
        rig.rowbot("resume", "resume", waiting["conversation"], "--model=openai:scripted")
    rig.size = f"{620 * scale} records"
    rig.command("audit")
    rig.command("audit export")
    rig.rowbot("backup", "backup", rig.folder / "backup.zip")
    rig.size = f"{500 * scale} steps"
    rig.rowbot("conversations show", "conversations", "show", "long-0")
    rig.rowbot("conversations show, JSON", "conversations", "show", "long-0", "--output=json")
    rig.session("the session, reopened", "--conversation=long-0")
    rig.turn("run, in a long conversation", options=("--conversation=long-0",))
    rig.rowbot("conversations delete", "conversations", "delete", "long-0")
    rig.size = f"{620 * scale} records"
    rig.rowbot("restore", "restore", "--force", rig.folder / "backup.zip")


def commands(rig: Rig, scale: int) -> None:
    rig.size = f"{30 * scale} steps"
    rig.turn("run_command echo", *(Step.call("run_command", command=f"echo {n}") for n in range(30 * scale)))
    rig.size = f"{7 * scale} MB of output"
    rig.tool("run_command", "seq", command=f"seq {1_000_000 * scale}")
    rig.size = f"{100 * scale} commands"
    lines = (json.dumps({"id": n, "command": f"git log -{n} | grep fix > out{n}.txt"}) for n in range(100 * scale))
    rig.rowbot("policy check --batch", "policy", "check", "--batch", rig.write("batch.jsonl", "\n".join(lines)))
    rig.size = f"{60 * scale} rules"
    rig.write("data/rules", "".join(f"allow make t{n}\ndeny path:private{n}/**\nask tool{n} push\n" for n in range(20 * scale)))
    rig.command("rules")
    rig.rowbot("policy check", "policy", "check", "make t1")
    rig.turn("30 commands, under rules", *(Step.call("run_command", command=f"echo {n}") for n in range(30)))


def files(rig: Rig, scale: int) -> None:
    rig.size = f"{1000 * scale} files"
    for n in range(1000 * scale):
        rig.write(f"workspace/src/part{n // 50}/file{n}.txt", prose(40, n))
    rig.tool("list_files", glob="**/file7*.txt")
    rig.tool("search_files", pattern="no such (word|phrase)")
    rig.tool("run_command", "grep -r", command="grep -rc absent src | wc -l")
    git = "git init -q && git add . && git -c user.name=Scale -c user.email=scale@example.org commit -qm Start"
    subprocess.run(git, shell=True, cwd=rig.workspace, env=rig.env, check=True)
    rig.turn("5 changing commands, in git", *(Step.call("run_command", command=f"touch new{n}") for n in range(5)))
    rig.turn("write_file, --sandbox", Step.call("write_file", path="a.txt", content="a"), options=("--sandbox",))


def changes(rig: Rig, scale: int) -> None:
    subprocess.run(["git", "init", "-q"], cwd=rig.workspace, env=rig.env, check=True)
    rig.size = f"{20 * scale} changes"
    rig.turn("write_file", *(Step.call("write_file", path=f"new{n}.txt", content=prose(2, n)) for n in range(20 * scale)))
    for line in ("changes", "changes diff", "changes undo"):
        rig.command(line)
    rig.size = f"{scale} MB file"
    rig.write("workspace/large.txt", prose(20_000 * scale))
    read = Step.call("read_file", path="large.txt", offset=19_000 * scale)
    rig.turn("read_file", read)
    edits = (Step.call("edit_file", path="large.txt", old_text=f"Line {n} is", new_text=f"Line {n} was") for n in range(5))
    rig.turn("edit_file, 5 times", read, *edits)
    rig.turn("edit_file, all", read, Step.call("edit_file", path="large.txt", old_text="sensor", new_text="probe", replace_all=True))


def material(rig: Rig, scale: int) -> None:
    rig.size = f"{scale} MB"
    large = rig.write("workspace/large.txt", prose(20_000 * scale))
    rig.turn("run --attach", options=("--attach", large))
    rig.turn("run, piped input", piped=large)
    rig.tool("send_files", files=["large.txt"], to="devices")


def apps(rig: Rig, scale: int) -> None:
    rig.size = f"{100 * scale} tools"
    server = {"command": sys.executable, "args": [str(HERE.parent / "many_tools_mcp.py"), str(100 * scale)]}
    rig.write("data/mcp.json", json.dumps({"mcpServers": {"many": server}}))
    rig.command("apps")
    rig.turn("run, with a cached app")
    rig.tool("tool_search", "(first)", query="list the invoices")
    rig.tool("tool_search", "(later)", query="list the invoices")
    rig.turn("tool_invoke", Step.call("tool_invoke", name="many__echo", arguments={"text": "Hello"}))
    rig.rowbot("mcp serve, opened and closed", "mcp", "serve")
    rig.command("tools")
    rig.command("tools search invoices")


def skills(rig: Rig, scale: int) -> None:
    rig.size = f"{30 * scale} skills"
    for n in range(30 * scale):
        rig.write(f"data/skills/s{n}/SKILL.md", f"---\nname: s{n}\ndescription: Handles {WORDS[n % 12]} {n}\n---\n{prose(80, n)}")
    rig.command("skills")
    rig.turn("run, with skills")
    rig.tool("skill_search", query="invoice")
    rig.tool("skill_load", name="s1")


def documents(rig: Rig, scale: int) -> None:
    rig.size = f"{100 * scale} documents"
    for n in range(100 * scale):
        rig.write(f"manuals/{n}.md", prose(50, n))
    rig.rowbot("documents add", "documents", "add", rig.folder / "manuals")
    rig.command("documents search invoice")
    rig.tool("search_documents", query="invoice")
    rig.size = f"{10 * scale} notes"
    rig.turn("knowledge add", *(Step.call("knowledge", action="add", text=prose(3, n) + str(n)) for n in range(10 * scale)))
    rig.command("knowledge search invoice")


def web(rig: Rig, scale: int) -> None:
    rig.size = f"{100 * scale} KB page"
    rig.write("site/page.html", "<html><body><p>" + prose(2000 * scale).replace("\n", "</p><p>"))
    results = [{"url": f"https://example.org/{n}", "title": "A page", "content": prose(2, n)} for n in range(20)]
    rig.write("site/search", json.dumps({"results": results}))
    with rig.site("site") as address:
        rig.tool("fetch_page", url=f"{address}/page.html")
        if scale == 1:
            rig.size = ""
            rig.rowbot(None, "config", "set", "search.searxng-url", address)
            rig.tool("web_search", query="invoice")


GROUPS = {group.__name__: group for group in (fixed, history, commands, files, changes, material, apps, skills, documents, web)}


def measure(group, scale: int) -> dict:
    costs: dict = {}
    with tempfile.TemporaryDirectory(prefix="rowbot-scale-") as folder:
        group(Rig(Path(folder), costs), scale)
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    groups = parser.parse_args().only
    subprocess.run([ROOT / "rowbot", "--version"], check=True, stdout=subprocess.DEVNULL)
    print("| What | Usual size | CPU ms | at 10x | Peak MiB | at 10x |\n|---|---|--:|--:|--:|--:|")
    for name in groups:
        usual, large = (measure(GROUPS[name], scale) for scale in (1, 10))
        for row, cost in usual.items():
            both = (cost, large.get(row))
            figures = [c and c.cpu_ms for c in both] + [c and c.memory_mib for c in both]
            print("|", " | ".join([row, cost.size, *("" if f is None else f"{f:.0f}" for f in figures)]), "|", flush=True)


if __name__ == "__main__":
    main()
