// A real `mesh mcp` on a scratch copy of a world, and the official client.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import Ajv from "ajv/dist/2020.js";

export const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const MESH = process.env.MESH_BIN ?? fromRoot("target/debug/mesh");

/** No reply may be longer, whatever the world. */
const SHORT = 12_000;

export function mesh(...words) {
  return execFileSync(MESH, words, { encoding: "utf8", stdio: "pipe" });
}

/** A path in a folder that is deleted after the test. */
export function scratch(test, name) {
  const folder = mkdtempSync(join(tmpdir(), "mesh-mcp-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}

export function copy(test, source) {
  const path = scratch(test, basename(source));
  cpSync(fromRoot(source), path, { recursive: true, dereference: true });
  return path;
}

export function newWorld(test) {
  const path = scratch(test, "world.json");
  mesh("new", path, "--hub", "GREEN", "--label", "Village Green", "--terrain", "town");
  return path;
}

export async function connect(test, ...words) {
  const client = new Client({ name: "tests", version: "1" });
  await client.connect(new StdioClientTransport({ command: MESH, args: ["mcp", ...words] }));
  test.after(() => client.close());
  const { tools } = await client.listTools();
  const ajv = new Ajv();

  async function reply(name, args, isError) {
    const result = await client.callTool({ name, arguments: args });
    const { text } = result.content[0];
    assert.equal(result.isError ?? false, isError, text);
    assert(text.length < SHORT, `${name} gave ${text.length} characters`);
    return { ...JSON.parse(text), ...(result.content[1] && { image: result.content[1] }) };
  }

  return {
    client,
    tools,
    /** A call that works, which the tool's schema must also admit. */
    call(name, args = {}) {
      assert(ajv.validate(tools.find((tool) => tool.name === name).inputSchema, args), ajv.errorsText());
      return reply(name, args, false);
    },
    async refusal(name, args) {
      const refusal = await reply(name, args, true);
      assert(refusal.error && refusal.next, JSON.stringify(refusal));
      return refusal;
    },
  };
}

export const add = (node, from, dir, label = node) => ({ add: { node, from, dir, fields: { label } } });
