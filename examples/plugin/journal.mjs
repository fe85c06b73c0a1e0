// A whole rowbot plugin: an MCP server with no dependencies. It keeps one file in its private home.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const journal = join(homedir(), "journal.txt");

const tools = [
  {
    name: "add_entry",
    description: "Adds a dated line to the journal.",
    inputSchema: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
    annotations: { readOnlyHint: false, destructiveHint: false },
    run: ({ text }) => {
      appendFileSync(journal, `${new Date().toISOString().slice(0, 10)} ${text}\n`);
      return "Added.";
    },
  },
  {
    name: "list_entries",
    description: "Returns the journal, oldest line first.",
    inputSchema: { type: "object", properties: {} },
    annotations: { readOnlyHint: true },
    run: () => (existsSync(journal) ? readFileSync(journal, "utf8") : "The journal is empty."),
  },
];

const methods = {
  initialize: () => ({
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "journal", version: "1.0.0" },
  }),
  "tools/list": () => ({ tools }),
  "tools/call": (call) => ({
    content: [{ type: "text", text: tools.find((tool) => tool.name === call.name).run(call.arguments) }],
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const answer = method in methods ? { result: methods[method](params) } : { error: { code: -32601, message: method } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
