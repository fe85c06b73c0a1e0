"""How compare.py sets up and starts each agent, and how a model makes it run a command."""

import json
import os
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from scripted_model import Json, Step, ToolCall

PROMPT = "Run the checks and say done."
DUMMY_KEY = "x"
LONG_STEPS = 300


@dataclass(frozen=True)
class Setup:
    """Where one run happens. `mcp` maps server names to {"command", "args"}."""

    home: Path
    workspace: Path
    url: str
    mcp: Json


@dataclass(frozen=True)
class Launch:
    args: list[str]
    env: dict[str, str]


def write(path: Path, content: str | Json) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))


class Agent(ABC):
    name: str
    binary: str
    mode: str  # how shell commands get approved
    mcp_mode: str | None  # how MCP tools reach the model; None without MCP support
    default = True  # whether it runs without being named in --agents

    def __init__(self, executable: Path) -> None:
        self.executable = executable

    @abstractmethod
    def configure(self, setup: Setup) -> Launch:
        """Writes the agent's configuration under `setup.home` and says how to start it."""

    @abstractmethod
    def shell(self, command: str) -> Step:
        """The model reply that makes this agent run `command`."""

    def mcp_probe(self) -> list[Step]:
        """Steps that bring MCP tools into view, for an agent that names none up front."""
        return []


class Rowbot(Agent):
    name = binary = "rowbot"
    mode = "--approvals=block"
    mcp_mode = "deferred by default (tool_search)"

    def configure(self, setup: Setup) -> Launch:
        home = setup.home / ".rowbot"
        write(home / "mcp.json", {"mcpServers": setup.mcp})
        args = ["run", "--model", "openai:scripted", "--approvals=block"]
        args += ["--max-steps", str(2 * LONG_STEPS)]
        env = {
            "ROWBOT_HOME": str(home),
            "OPENAI_BASE_URL": f"{setup.url}/v1",
            "OPENAI_API_KEY": DUMMY_KEY,
        }
        if "JAVA_HOME" in os.environ:
            env["JAVA_HOME"] = os.environ["JAVA_HOME"]
        return Launch([*args, "--workspace", str(setup.workspace), PROMPT], env)

    def shell(self, command: str) -> Step:
        return Step.call("run_command", command=command)

    def mcp_probe(self) -> list[Step]:
        return [Step.call("tool_search", query="billing list invoice")]


class Codex(Agent):
    name = binary = "codex"
    mode = "default (read-only OS sandbox); default model, which calls tools from JavaScript"
    mcp_mode = "deferred by default"
    model: str | None = None
    flags: tuple[str, ...] = ()

    def configure(self, setup: Setup) -> Launch:
        lines = [f'model = "{self.model}"'] if self.model else []
        lines += [
            'model_provider = "scripted"',
            "check_for_update_on_startup = false",
            "analytics.enabled = false",
            "feedback.enabled = false",
            "features.plugins = false",  # syncs a catalogue over the network
            "[model_providers.scripted]",
            'name = "scripted"',
            f'base_url = "{setup.url}/v1"',
            'env_key = "OPENAI_API_KEY"',
            'wire_api = "responses"',
        ]
        for name, server in setup.mcp.items():
            lines.append(f"[mcp_servers.{name}]")
            lines += [f"{key} = {json.dumps(value)}" for key, value in server.items()]
        write(setup.home / ".codex/config.toml", "\n".join(lines) + "\n")
        args = ["exec", "--skip-git-repo-check", *self.flags, PROMPT]
        return Launch(args, {"OPENAI_API_KEY": DUMMY_KEY})

    def shell(self, command: str) -> Step:
        return self._script(
            f"text((await tools.exec_command({json.dumps({'cmd': command})})).output)"
        )

    def mcp_probe(self) -> list[Step]:
        return [self._script('text(ALL_TOOLS.map(t => t.name).filter(n => n.includes("invoice")))')]

    @staticmethod
    def _script(source: str) -> Step:
        return Step(calls=(ToolCall("exec", source, kind="custom_tool_call"),))


class CodexDirect(Codex):
    name = "codex-direct"
    mode = "default (read-only OS sandbox); gpt-5.5, which calls tools directly"
    mcp_mode = "deferred by default (tool_search)"
    model = "gpt-5.5"
    default = False

    def shell(self, command: str) -> Step:
        return Step.call("exec_command", cmd=command)

    def mcp_probe(self) -> list[Step]:
        search = ToolCall("tool_search", {"query": "billing list invoice"}, kind="tool_search_call")
        return [Step(calls=(search,))]


class CodexUnsandboxed(CodexDirect):
    name = "codex-unsandboxed"
    mode = "--sandbox danger-full-access; gpt-5.5, which calls tools directly"
    flags = ("--sandbox", "danger-full-access")


class Claude(Agent):
    name = binary = "claude"
    mode = "default (echo runs unasked as read-only)"
    mcp_mode = "deferred (ENABLE_TOOL_SEARCH=true)"
    flags: tuple[str, ...] = ()

    def configure(self, setup: Setup) -> Launch:
        args = ["-p", PROMPT, *self.flags]
        if setup.mcp:
            write(setup.home / "mcp.json", {"mcpServers": setup.mcp})
            args += ["--mcp-config", str(setup.home / "mcp.json")]
        env = {
            "ANTHROPIC_BASE_URL": setup.url,
            "ANTHROPIC_API_KEY": DUMMY_KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_ERROR_REPORTING": "1",
            "DISABLE_TELEMETRY": "1",
            "ENABLE_TOOL_SEARCH": "true",  # a custom base URL would turn it off
        }
        return Launch(args, env)

    def shell(self, command: str) -> Step:
        return Step.call("Bash", command=command)


class ClaudeBare(Claude):
    name = "claude-bare"
    mode = "--bare, default permissions"
    mcp_mode = "all schemas sent; --bare has no tool search"
    flags = ("--bare",)
    default = False


class Gemini(Agent):
    name = binary = "gemini"
    mode = "--approval-mode=yolo (no shell tool headless otherwise)"
    mcp_mode = "all schemas sent; no deferred loading"

    def configure(self, setup: Setup) -> Launch:
        settings = {
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "mcpServers": setup.mcp,
        }
        write(setup.home / ".gemini/settings.json", settings)
        env = {
            "GOOGLE_GEMINI_BASE_URL": setup.url,
            "GEMINI_API_KEY": DUMMY_KEY,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
        }
        return Launch(["--model", "gemini-2.5-pro", "--approval-mode=yolo", "-p", PROMPT], env)

    def shell(self, command: str) -> Step:
        return Step.call("run_shell_command", command=command)


class OpenCode(Agent):
    name = binary = "opencode"
    mode = "default (allows every command)"
    mcp_mode = "deferred (OPENCODE_EXPERIMENTAL_CODE_MODE=true)"
    code_mode = True

    def configure(self, setup: Setup) -> Launch:
        config = {
            "$schema": "https://opencode.ai/config.json",
            "autoupdate": False,
            "share": "disabled",
            "enabled_providers": ["scripted"],
            "provider": {
                "scripted": {
                    "npm": "@ai-sdk/openai-compatible",
                    "options": {"baseURL": f"{setup.url}/v1", "apiKey": DUMMY_KEY},
                    "models": {"scripted": {"name": "scripted"}},
                }
            },
            "mcp": {
                name: {"type": "local", "command": [server["command"], *server["args"]]}
                for name, server in setup.mcp.items()
            },
        }
        write(setup.home / ".config/opencode/opencode.json", config)
        env = {
            "OPENCODE_DISABLE_AUTOUPDATE": "1",
            "OPENCODE_DISABLE_LSP_DOWNLOAD": "1",
            "OPENCODE_DISABLE_MODELS_FETCH": "1",
            "npm_config_offline": "true",  # it installs its plugin SDK in the background
        }
        if setup.mcp and self.code_mode:
            env["OPENCODE_EXPERIMENTAL_CODE_MODE"] = "true"
        return Launch(["run", "--model", "scripted/scripted", PROMPT], env)

    def shell(self, command: str) -> Step:
        return Step.call("bash", command=command, description="Print a line")

    def mcp_probe(self) -> list[Step]:
        search = 'return await tools.$codemode.search({query: "billing list invoice"})'
        return [Step.call("execute", code=search)] if self.code_mode else []


class OpenCodeEager(OpenCode):
    name = "opencode-eager"
    mcp_mode = "all schemas sent (its default)"
    code_mode = False
    default = False


class Pi(Agent):
    name = binary = "pi"
    mode = "default (has no approvals)"
    mcp_mode = None

    def configure(self, setup: Setup) -> Launch:
        provider = {
            "baseUrl": f"{setup.url}/v1",
            "api": "openai-completions",
            "apiKey": DUMMY_KEY,
            "models": [{"id": "scripted"}],
        }
        write(setup.home / ".pi/agent/models.json", {"providers": {"scripted": provider}})
        env = {"PI_OFFLINE": "1", "PI_TELEMETRY": "0"}
        return Launch(["--model", "scripted/scripted", "-p", PROMPT], env)

    def shell(self, command: str) -> Step:
        return Step.call("bash", command=command)


AGENTS: dict[str, type[Agent]] = {
    cls.name: cls
    for cls in (
        Rowbot,
        Codex,
        CodexDirect,
        CodexUnsandboxed,
        Claude,
        ClaudeBare,
        Gemini,
        OpenCode,
        OpenCodeEager,
        Pi,
    )
}
