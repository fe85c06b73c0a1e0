#!/usr/bin/env python3
"""One turn of many commands, writes and reads, with compaction. Memory, threads and handles must stay level."""

import itertools
import os
from pathlib import Path

import rig
from rig import STREAMING, Step, User, finish, options, require, serving, stream

chosen = options(__doc__, steps=10_000, window=32_000)
rig.PATIENCE += chosen.steps
numbers, summaries, samples = itertools.count(), itertools.count(), []


def sample(number):
    folder = Path(f"/proc/{process.pid}")
    status = dict(line.split(":", 1) for line in (folder / "status").read_text().splitlines())
    seconds = sum(map(int, (folder / "stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")
    samples.append((int(status["VmRSS"].split()[0]) // 1024, int(status["Threads"]), len(os.listdir(folder / "fd"))))
    print("step {:6}: {:4} MiB, {:3} threads, {:3} handles, {:6.1f} s of CPU".format(number, *samples[-1], seconds), flush=True)


def answer(body):
    if b'"tools"' not in body:
        yield STREAMING + stream(Step("The work goes on."), f"summary{next(summaries)}")
        return
    number = next(numbers)
    if number and number % (chosen.steps // 10) == 0:
        sample(number)
    step = [
        Step.call("write_file", path="note.txt", content=f"Note {number}\n"),
        Step.call("read_file", path="note.txt"),
        Step.call("run_command", command=f"echo {number}"),
    ][number % 3]
    yield STREAMING + stream(step if number < chosen.steps else Step("Finished."), str(number), len(body) // 4)


with serving(answer) as url, User(chosen.rowbot, url) as user:
    user.configure(f"model.context-window = {chosen.window}")
    process = user.start("run", "--conversation=a", "--allow=write:note.txt", f"--max-steps={2 * chosen.steps}", "Work")
    finish(process).exits(0)
    steps = user.run("conversations", "show", "a", "--output=json").exits(0).json["steps"]
    require([step["status"] for step in steps] == ["done"] * chosen.steps, "not every step was done")
    print(f"{next(summaries)} compactions; the store holds {(user.data / 'rowbot.db').stat().st_size >> 20} MiB")

# By the second sample Java has compiled the loop. It may not yet have touched all of its heap.
for name, values, slack in zip(("memory", "threads", "handles"), zip(*samples), (12, 4, 4)):
    require(values[-1] <= values[1] + slack, f"{name} grew: {values}")
