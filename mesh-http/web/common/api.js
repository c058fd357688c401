// Requests to the server. Addresses are relative to this file, so they hold wherever the router is mounted.

/** A request that the server refused, or that did not reach it (status 0). */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {Record<string, unknown>} details The whole reply.
   */
  constructor(status, message, details = {}) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

/** JSON text that is sent as it is, since parsing it would round its numbers and reorder its keys. */
export class RawJson {
  /** @param {string} text It must be one JSON value. */
  constructor(text) {
    JSON.parse(text);
    this.text = text.trim();
  }
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function encode(value) {
  if (value instanceof RawJson) return value.text;
  if (Array.isArray(value)) return `[${value.map(encode)}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${encode(member)}`)}}`;
}

/**
 * @param {string} path What follows `/api/`.
 * @param {Record<string, string | number | undefined>} query
 */
export function address(path, query = {}) {
  const url = new URL(`../api/${path}`, import.meta.url);
  for (const [key, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(key, String(value));
  }
  return url;
}

/**
 * Sends a request, and throws its refusal. A `Blob` goes as it is, and any other body as JSON.
 * @param {string} method
 * @param {string | URL} path
 * @param {{body?: unknown, revision?: string}} options
 */
export async function send(method, path, { body, revision } = {}) {
  const response = await fetch(path instanceof URL ? path : address(path), {
    method,
    headers: revision ? { "If-Match": `"${revision}"` } : {},
    body: body instanceof Blob ? body : encode(body),
  }).catch(() => {
    throw new ApiError(0, "the server does not answer");
  });
  if (response.ok) return response;
  const details = await response.json().catch(() => ({}));
  throw new ApiError(response.status, details.error ?? response.statusText, details);
}

/**
 * As `send`, for a reply in JSON.
 * @param {Parameters<typeof send>} words
 * @returns {Promise<{value: any, revision: string}>}
 */
export async function request(...words) {
  const response = await send(...words);
  const value = await response.json().catch(() => ({}));
  return { value, revision: response.headers.get("ETag")?.replace(/^W\/|"/g, "") ?? "" };
}

/**
 * @param {string} path
 * @param {Record<string, string | number | undefined>} [query]
 */
export async function get(path, query) {
  return (await request("GET", address(path, query))).value;
}

/**
 * Follows a stream of events while the page is visible. A browser allows a server only six connections, so
 * hidden tabs must not hold one.
 * @param {string} path
 * @param {(event: any) => void} onEvent
 * @param {() => void} onLost
 */
export function follow(path, onEvent, onLost) {
  /** @type {EventSource | undefined} */
  let source;
  const connect = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(address(path));
    source.onmessage = (event) => onEvent(JSON.parse(event.data));
    source.onerror = onLost;
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
