// A program as a user would write it. `api.ts` is generated beside it by the test.

import createClient from "openapi-fetch";
import type { components, operations, paths } from "./api.js";

type Step = components["schemas"]["OperationInput"];
type Move = operations["runMove"]["requestBody"]["content"]["application/json"];

export const connect = (baseUrl: string) => createClient<paths>({ baseUrl });
export type Api = ReturnType<typeof connect>;

/** Moves a node twice from one revision. */
export async function edit(api: Api) {
  const { response } = await api.GET("/api/world");
  const params = { header: { "If-Match": response.headers.get("ETag") ?? "" } };
  const body: Move = { node: "MILL", cell: { r: 0, c: 2 } };
  const first = await api.POST("/api/world/operations/move", { params, body });
  const second = await api.POST("/api/world/operations/move", { params, body });
  await api.POST("/api/world/operations/set", { body: { node: "MILL", fields: { sacks: [1, 2] } } });
  const mill = await api.GET("/api/world/nodes/{code}", { params: { path: { code: "MILL" } } });
  return {
    written: first.data?.written,
    stale: [second.response.status, `"${second.error?.revision}"` === first.response.headers.get("ETag")],
    column: mill.data?.cell?.c,
    sacks: mill.data?.fields.sacks,
  };
}

/** Sends a wing with a bad last step, and then without it. */
export async function batch(api: Api) {
  const wing: Step[] = [
    { add: { node: "YARD", from: "INN", dir: "S" } },
    { add: { node: "WELL", from: "YARD", dir: "S", fields: { label: "The Well" } } },
  ];
  const steps = [...wing, { pin: { node: "NOWHERE" } }];
  const { error, response } = await api.POST("/api/world/operations/batch", { body: { steps } });
  const { data } = await api.POST("/api/world/operations/batch", {
    body: { steps: wing, noNewFaults: true },
  });
  return { status: response.status, step: error?.step, error: error?.error, written: data?.written };
}

/** Calls the routes whose bodies are no JSON, and one that needs none. */
export async function files(api: Api) {
  const query = { title: "The valley", hide: ["YARD", "WELL"] };
  const svg = await api.GET("/api/world/map.svg", { params: { query }, parseAs: "text" });
  const png = await api.GET("/api/world/map.png", { parseAs: "blob" });
  const table = new Blob(["from,to\nINN,MILL"]);
  const routes = await api.POST("/api/tables/routes", { body: table, bodySerializer: (file) => file });
  const repair = await api.POST("/api/world/operations/repair", { params: { query: { dryRun: true } } });
  return {
    drawn: ["The valley", "The Well"].map((words) => svg.data?.includes(words)),
    png: png.data?.type,
    to: routes.data?.map((route) => route.to),
    written: repair.data?.written,
  };
}
