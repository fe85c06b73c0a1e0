"""A scratch installation in which ./rowbot is run and measured."""

import contextlib
import json
import os
import pty
import subprocess
import sys
import threading
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
sys.path.insert(0, str(HERE.parent))
from scripted_model import ScriptedModel, Step  # noqa: E402

DONE = Step("Done.")


@dataclass(frozen=True)
class Cost:
    size: str
    cpu_ms: float
    memory_mib: float | None


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


class Rig:
    """A method that is given a `row` records its cost under that name, with the present `size`."""

    def __init__(self, folder: Path, costs: dict[str, Cost]) -> None:
        self.folder, self.costs, self.size = folder, costs, ""
        self.home, self.workspace = folder / "data", folder / "workspace"
        self.home.mkdir(mode=0o700)
        self.workspace.mkdir()
        self.env = {name: value for name, value in os.environ.items() if name in ("PATH", "JAVA_HOME", "ROWBOT_JAVA_OPTIONS")}
        self.env |= {"HOME": str(folder), "ROWBOT_HOME": str(self.home), "ROWBOT_FILES": str(folder / "files")}
        self.env |= {"TERM": "xterm-256color", "OPENAI_API_KEY": "scripted-only"}

    def write(self, path: str, text: str) -> Path:
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    @contextlib.contextmanager
    def model(self, *steps: Step):
        with ScriptedModel([*steps, DONE]) as model:
            self.env["OPENAI_BASE_URL"] = model.url + "/v1"
            yield model

    @contextlib.contextmanager
    def site(self, path: str):
        """Serves a folder on the loopback address."""
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=self.folder / path)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield f"http://127.0.0.1:{server.server_port}"
            server.shutdown()

    def rowbot(self, row: str | None, *arguments: object, piped: Path | str = os.devnull, status: int = 0) -> str:
        with open(piped) as source, open(self.folder / "out", "w+") as out, open(self.folder / "err", "w") as err:
            self._finish(row, self._start(arguments, source, out, err), status)
        return (self.folder / "out").read_text()

    def command(self, line: str) -> str:
        return self.rowbot(line, *line.split())

    def turn(self, row: str | None, *steps: Step, options: tuple = (), piped: Path | str = os.devnull) -> dict:
        """One `run` in which every step must succeed."""
        if not (self.folder / "accepted").exists():
            self.rowbot(None, "approvals", "enable-hands-off", "--yes")
            self.write("accepted", "")
        with self.model(*steps):
            usual = "run --model=openai:scripted --approvals=hands-off --max-steps=999 --output=json".split()
            result = json.loads(self.rowbot(row, *usual, *options, "Go on.", piped=piped))
        failed = [step for step in result["steps"] if step["status"] != "done"]
        if failed:
            sys.exit(f"{row}: {failed[0]['tool']} is {failed[0]['status']}: {failed[0]['output'][:500]}")
        return result

    def tool(self, name: str, /, note: str = "", **arguments: object) -> dict:
        return self.turn(f"{name} {note}".strip(), Step.call(name, **arguments))

    def session(self, row: str, *arguments: str) -> None:
        """Opens the interactive session, and quits it once its line editor turns bracketed paste on."""
        ours, theirs = pty.openpty()
        with self.model():
            process = self._start(("--model=openai:scripted", *arguments), theirs, theirs, theirs)
            os.close(theirs)
            with contextlib.suppress(OSError):  # Reading fails once rowbot has ended.
                while shown := os.read(ours, 1 << 16):
                    if b"\x1b[?2004h" in shown:
                        os.write(ours, b"/quit\r")
            self._finish(row, process, 0)
        os.close(ours)

    def api(self, scale: int) -> None:
        build = ROOT / ".build" / (ROOT / ".build/latest").read_text().strip()
        java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", f"{build}/lib/*", HERE / "Api.java", str(scale)]
        for line in subprocess.check_output(java, cwd=self.workspace, env=self.env, text=True).splitlines():
            name, size, cpu_ms = line.split("\t")
            self.costs[f"API: {name}"] = Cost(size, float(cpu_ms), None)

    def _start(self, arguments, stdin, stdout, stderr) -> subprocess.Popen:
        command = [ROOT / "rowbot", *map(str, arguments)]
        streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
        return subprocess.Popen(command, cwd=self.workspace, env=self.env, start_new_session=True, **streams)

    def _finish(self, row: str | None, process: subprocess.Popen, expected: int) -> None:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != expected:
            said = "".join(file.read_text()[-500:] for file in (self.folder / "err", self.folder / "out") if file.exists())
            sys.exit(f"{process.args[1:]} ended with {process.returncode}: {said}")
        if row:
            self.costs[row] = Cost(self.size, 1000 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss / 1024)
