// What the module throws, as an Error.

/** Bad input, or an operation that does not fit the world. */
export class MeshError extends Error {
  /** @param {{ message: string, line?: number | null, column?: number | null }} failure */
  constructor({ message, line, column }) {
    super(message);
    this.name = "MeshError";
    /** The line of the text that is at fault, from 1. An error in an object has none. */
    this.line = line ?? undefined;
    /** The column, from 1. */
    this.column = column ?? undefined;
  }
}

/**
 * Calls into the module, which throws its errors as JSON.
 * @template T
 * @param {() => T} call
 */
export function translated(call) {
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === "string" ? new MeshError(JSON.parse(thrown)) : thrown;
  }
}
