// The functions, which are handed out only once the module runs.

import init from "../generated/mesh_wasm.js";
import { applyReply, prompt, regions } from "./game.js";
import { check, operate, render, repair } from "./world.js";

const functions = Object.freeze({ check, repair, operate, render, regions, prompt, applyReply });

/** @typedef {typeof functions} Mesh */
/** @typedef {string | URL | Response | BufferSource | WebAssembly.Module} Source */

let isStarted = false;

/**
 * @param {() => Source | Promise<Source>} source
 * @returns {Promise<Mesh>}
 */
export async function start(source) {
  if (!isStarted) await init({ module_or_path: await source() });
  isStarted = true;
  return functions;
}
