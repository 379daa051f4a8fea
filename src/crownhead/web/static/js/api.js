/** Talking to the server. */
import { byId, pause } from "./dom.js";

/** The server said no, or could not be reached (status 0). */
export class Refusal extends Error {
  name = "Refusal";

  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error @returns {never} */
function lost(error) {
  if (error instanceof Error && error.name === "AbortError") throw error;
  throw new Refusal("The server cannot be reached.", 0);
}

/** @param {string} path @param {RequestInit} options */
async function request(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(lost);
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(error ?? `The server could not do that (error ${response.status}).`, response.status);
}

/** @param {unknown} body */
const posting = (body) => ({ method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) });

/** @param {string} path @param {RequestInit} options */
const json = async (path, options) => (await request(path, options)).json().catch(lost);

/** @param {string} path @param {Record<string, string>} query */
export const get = (path, query = {}) => json(`${path}?${new URLSearchParams(query)}`, {});

/** @param {string} path @param {unknown} body */
export const post = (path, body = {}) => json(path, posting(body));

/** @param {string} path */
export const remove = (path) => json(path, { method: "DELETE" });

/**
 * Each message of a long answer, as it arrives.
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 */
export async function* stream(path, body, signal) {
  const response = await request(path, { ...posting(body), signal });
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(lost);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      signal?.throwIfAborted();
      if (message.error) throw new Refusal(message.error, 400);
      yield message;
    }
  }
}

/** Keep the notice up for as long as the engine is being compiled. */
export async function showCompiling() {
  for (;;) {
    const { compiling } = await get("status").catch(() => ({ compiling: false }));
    byId("compiling").hidden = !compiling;
    if (!compiling) return;
    await pause(1000);
  }
}
