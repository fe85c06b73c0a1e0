#!/usr/bin/env python3
"""Lets the data folder's disk fill up at different points of a turn. The disk is a tmpfs in a mount namespace of its own."""

import os
import shutil
import subprocess
import sys

from rig import ALLOW, ScriptedModel, Step, User, options, record, require

STEPS = 30
chosen = options(__doc__, rounds=8)
if os.environ.get("OWN_MOUNTS") != str(os.getpid()):
    as_root = ["--map-root-user"] if os.geteuid() else []
    os.execvpe("unshare", ["unshare", "--mount", *as_root, sys.executable, *sys.argv], os.environ | {"OWN_MOUNTS": str(os.getpid())})


def fill_up(user, free):
    user.data.mkdir()
    user.configure("model = openai:scripted")
    card = user.run("run", "--conversation=a", "--output=json", *ALLOW, "Count").exits(3).json["approvals"][0]
    filler = user.disk / "filler"
    filler.write_bytes(bytes(shutil.disk_usage(user.disk).free - free))

    user.run("config", "set", "tools.loading", "all").exits(0, 1)
    answer = user.run("approvals", "approve", card["id"]).exits(0, 1)
    stopped = user.run("resume", "a").exits(1) if answer.status == 0 else answer
    ran = len(user.recorded())

    filler.unlink()
    require("openai:scripted" in (user.data / "settings.conf").read_text(), "the settings were lost")
    user.run("approvals", "approve", card["id"]).exits(*([1] if answer.status == 0 else [0, 1]))
    steps = user.run("resume", "a", "--output=json").exits(0).json["steps"]
    done = {number for number, step in enumerate(steps) if step["status"] == "done"}
    require(len(steps) == STEPS and len(done) >= STEPS - 1 and done <= user.recorded(), f"work was lost: {steps}")
    user.check_store()
    print(f"{free // 1024:4} KiB free: {ran:2} actions ran, then: {stopped.err.splitlines()[-1]}", flush=True)


for attempt in range(chosen.rounds):
    script = [record(number, asks=number == 0) for number in range(STEPS)] + [Step("Counted.")]
    with ScriptedModel(script) as model, User(chosen.rowbot, model.url) as user:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "small", user.disk], check=True)
        try:
            fill_up(user, attempt * 100 // chosen.rounds * 4096)
        finally:
            subprocess.run(["umount", user.disk], check=True)
print("After each, with room again, the turn ended and no action had run twice.")
