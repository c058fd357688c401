// Between JavaScript's values and the module's bytes and JSON.

/**
 * The glue would take any other value for an empty or a garbled file.
 * @param {unknown} content
 * @param {string} what
 */
export function bytesOf(content, what) {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  throw new TypeError(`${what} must be a string or a Uint8Array`);
}

/**
 * As `bytesOf`, for JSON that may have been parsed already.
 * @param {unknown} value
 * @param {string} what
 */
export function jsonBytesOf(value, what) {
  const isParsed = Array.isArray(value) || Object.prototype.toString.call(value) === "[object Object]";
  return bytesOf(isParsed ? JSON.stringify(value) : value, what);
}

/**
 * A byte-order mark stays, as every other byte does.
 * @param {Uint8Array} bytes
 */
export function textOf(bytes) {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/**
 * A missing argument becomes `null`, which the module refuses in words.
 * @param {unknown} value
 */
export function json(value) {
  return JSON.stringify(value) ?? "null";
}
