// Writes the types of the arguments and the results, from the JSON Schemas of the Rust types.
// Usage: node build/types.js FOLDER, which holds the module that was built with the feature `schemas`.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { compile } from "json-schema-to-typescript";

/**
 * Says in the generator's terms what a schema leaves open, and takes Rust's examples and links out of its words.
 * @param {string} _
 * @param {Record<string, unknown> | null} schema
 */
function adapt(_, schema) {
  // A default beside a reference would be taken for a second type.
  if (schema?.allOf) delete schema.default;
  if (typeof schema?.description !== "string") return schema;
  const description = schema.description
    .split("```")[0]
    .replace(/\[(`[^`]+`|[a-z ]+(?=\]\())\](\([^)]*\))?/g, "$1")
    .trim();
  if (Object.keys(schema).length === 1) return { description, tsType: "unknown" };
  const isOpen = schema.type === "object" && !schema.properties && !("additionalProperties" in schema);
  return { ...schema, description, ...(isOpen && { additionalProperties: true }) };
}

const folder = process.argv[2];
writeFileSync(join(folder, "package.json"), '{"type": "module"}');
const module = await import(pathToFileURL(join(folder, "mesh_wasm.js")).href);
module.initSync({ module: readFileSync(join(folder, "mesh_wasm_bg.wasm")) });

for (const [name, definitions] of Object.entries(JSON.parse(module.schemas(), adapt))) {
  const anyOf = Object.keys(definitions).map((key) => ({ $ref: `#/definitions/${key}` }));
  const types = await compile({ definitions, anyOf }, name, {
    additionalProperties: false,
    bannerComment: "// Generated from the Rust types.",
  });
  writeFileSync(`generated/${name}.d.ts`, types);
}
