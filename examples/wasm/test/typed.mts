// Compiled against the installed package, and never run.

import { type GameState, load, MeshError, type Operation } from "worldmesh";

const mesh = await load();
const steps: Operation[] = [
  { add: { node: "WELL", from: "INN", dir: "S", fields: { label: "The Well" } } },
  { move: { node: "WELL", cell: { r: 3, c: 4 } } },
];
const built = mesh.operate("{}", { batch: { steps, noNewFaults: true } });
export const text: string = mesh.repair(built, { effort: "fast", keep: ["INN"] }).content;
export const bytes: Uint8Array = mesh.repair({ name: "30.wld", content: new Uint8Array() }).content;
export const causes: string[] = mesh.check(text).faults.map((fault) => fault.cause);
export const junctions: number | undefined = built.report.repair?.junctionsAdded;
export const fields: unknown[] = built.changes.map((change) => ("field" in change ? change.field.to : null));
export const svg: string = mesh.render(built, { title: "The Inn", hide: ["WELL"] });
export const line = (error: unknown): number | undefined => (error instanceof MeshError ? error.line : 0);

const { manifest, keys } = mesh.regions("{}", { planar: true });
const state = { version: 0, turn: 0, nations: { mercia: { name: "Mercia", color: "teal" } }, owners: {} };
export const asked: string = mesh.prompt(state, keys, { orders: "Hold", rules: { cap: 50 } }).user;
export const next: GameState = mesh.applyReply(state, manifest, "{}", { strict: true });

// @ts-expect-error: there is no such effort.
mesh.repair(text, { effort: "most" });
// @ts-expect-error: there is no such operation.
mesh.operate(text, { teleport: {} });
// @ts-expect-error: a step's cell needs a column.
mesh.operate(text, { batch: { steps: [{ move: { node: "WELL", cell: { r: 3 } } }] } });
// @ts-expect-error: a count is no text.
export const nodes: string = mesh.check(text).summary.nodes;
// @ts-expect-error: a marker has no such member.
export const height = next.markers[0].height;
