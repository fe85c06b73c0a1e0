#!/usr/bin/env python3
"""Makes a data folder with every kind of step, and saves it in --to for StoredDataFolderTest. Run it once for each release."""

import contextlib
import os
import sqlite3
import time
from pathlib import Path

from rig import ScriptedModel, Step, User, finish, options

chosen = options(__doc__, to="saved")
os.environ["ROWBOT_JAVA_OPTIONS"] = "-Duser.name=owner"


def command(text):
    return Step.call("run_command", command=text)


def write(name):
    return Step.call("write_file", path=name, content="Grüße\n")


@contextlib.contextmanager
def playing(*steps):
    with ScriptedModel([*steps, Step("Finished.")], side_text='{"decision": "approve", "reason": "It was asked for."}') as model:
        user.url = model.url
        yield


def save(name, text):
    Path(chosen.to, name).parent.mkdir(parents=True, exist_ok=True)
    Path(chosen.to, name).write_text(text.replace(str(user.root), "{root}"), encoding="utf-8")


with User(chosen.rowbot, "") as user:
    for line in ("config set model openai:scripted", "rules allow sleep", "rules allow write:started", "rules deny curl"):
        user.run(*line.split()).exits(0)
    user.run("approvals", "enable-hands-off", "--yes").exits(0)

    with playing(command("echo hi"), Step.call("read_file", path="missing"), command("curl x"), write("a"), command("touch b")):
        turn = user.run("run", "--conversation=asked", "--output=json", "Work").exits(3).json
        for answer in (["approve"], ["deny", "--reason=Not that."]):
            user.run("approvals", *answer, turn["approvals"][0]["id"]).exits(0)
            turn = user.run("resume", "asked", "--output=json").exits(0, 3).json
    for level in ("auto", "hands-off"):
        with playing(write(level)):
            user.run("run", f"--conversation={level}", f"--approvals={level}", "Write").exits(0)
    with playing(Step.call("delegate", task="Look around", profile="read-only")):
        user.run("run", "--conversation=delegated", "Delegate").exits(0)
    with playing(write("approved-later")):
        user.run("run", "--conversation=waiting", "Write").exits(3)
    with playing(command("echo > started; sleep 5")):
        process = user.start("run", "--conversation=crashed", "Sleep")
        while process.poll() is None and not (user.workspace / "started").exists():
            time.sleep(0.01)
        process.kill()
        finish(process)
        user.run("resume", "crashed").exits(0)

    for name in ("asked", "auto", "hands-off", "delegated", "waiting", "crashed"):
        save(f"shown/{name}.json", user.run("conversations", "show", name, "--output=json").exits(0).out)
    with contextlib.closing(sqlite3.connect(user.data / "rowbot.db")) as database:
        save("rowbot.sql", "\n".join(database.iterdump()) + "\n")
    for file in user.data.iterdir():
        if file.is_file() and not file.name.startswith("rowbot.db") and file.suffix != ".lock":
            save(f"data/{file.name}", file.read_text(encoding="utf-8"))
