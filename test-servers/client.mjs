// The official TypeScript SDK's client, driven by lines. Usage: node client.mjs COMMAND ARGS...
// It prints the server's instructions and tools, then the result of each {"name", "arguments"} that it reads.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));
console.log(JSON.stringify({ instructions: client.getInstructions(), ...(await client.listTools()) }));
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await client.callTool(JSON.parse(line)).catch((error) => ({ error: error.message }))));
}
await client.close();
