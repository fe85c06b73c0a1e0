"""Keeps the processes below this one off the network, measures them and ends them. Linux only."""

import contextlib
import ctypes
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36


def isolate() -> bool:
    """Restarts this script in a loopback-only network namespace; False if that is impossible."""
    if [name for _, name in socket.if_nameindex()] == ["lo"]:
        return True
    search_path = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin", "/sbin"])
    unshare, ip = shutil.which("unshare"), shutil.which("ip", path=search_path)
    if not unshare or not ip:
        return False
    flags = ["--net"] if os.geteuid() == 0 else ["--net", "--map-root-user"]
    enter = [unshare, *flags, "sh", "-c", '"$0" link set lo up && exec "$@"', ip]
    if subprocess.run([*enter, "true"], capture_output=True, check=False).returncode != 0:
        return False
    os.execv(unshare, [*enter, sys.executable, *sys.argv])


def adopt_orphans() -> None:
    """Keeps an agent's detached children below this process, to be measured and cleaned up."""
    if ctypes.CDLL(None, use_errno=True).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
        raise OSError(ctypes.get_errno(), "prctl(PR_SET_CHILD_SUBREAPER) failed")


def descendants() -> list[int]:
    """Every process below this one."""
    children: dict[int, list[int]] = defaultdict(list)
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError):
            stat = Path(f"/proc/{pid}/stat").read_bytes()
            children[int(stat.rpartition(b")")[2].split()[1])].append(int(pid))
    found = [os.getpid()]
    for parent in found:
        found += children[parent]
    return found[1:]


def tree_pss_kib() -> int:
    total = 0
    for pid in descendants():
        with contextlib.suppress(OSError):
            match = re.search(r"^Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)
            total += int(match[1]) if match else 0
    return total


def end_leftovers() -> None:
    while pids := descendants():
        for pid in pids:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        for pid in pids:
            with contextlib.suppress(ChildProcessError):
                os.waitpid(pid, 0)
